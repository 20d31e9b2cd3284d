"""Prediction on a CPU without PyTorch: networks exported to ONNX, with 8-bit weights."""
