preset: cpu
encoders:
  minilm: sentence-transformers/all-MiniLM-L6-v2
