"""The addresses of the pretraining text and the published embeddings."""

# The defaults of literature.<source>.url.
PUBMED = "https://ftp.ncbi.nlm.nih.gov/pubmed/baseline/"
PMC = "https://pmc-oa-opendata.s3.amazonaws.com/"
CHEMRXIV = "https://api.crossref.org/prefixes/10.26434/works"

# The defaults of embeddings.glove and embeddings.elmo.
GLOVE = "https://huggingface.co/stanfordnlp/glove/resolve/main/glove.6B.zip"
ELMO = "https://s3-us-west-2.amazonaws.com/allennlp/models/elmo/contributed/pubmed/elmo_2x4096_512_2048cnn_2xhighway_"
