"""What models share: the encoder, the training loop, calibration, and the 8-bit runtime."""
