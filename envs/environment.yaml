# bioglean's direct dependencies, at the versions of requirements.txt.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - filelock==4.7.0
      - flair==0.15.1
      - gensim==4.4.0
      - h5py==3.16.0
      - huggingface_hub==0.36.2
      - Jinja2==3.1.6
      - lxml==6.2.1
      - matplotlib==3.11.2
      - numpy==2.4.6
      - onnx==1.24.0
      - onnxruntime==1.32.0
      - pooch==1.9.0
      - pydantic==2.14.4
      - PyYAML==6.0.5
      - requests==2.34.2
      - safetensors==0.8.0
      - scikit-learn==1.9.1
      - snakemake==9.27.2
      - snakemake-executor-plugin-slurm==2.8.0
      - tokenizers==0.22.2
      - torch==2.13.0
      - transformers==4.57.6
      - typer==0.31.1
