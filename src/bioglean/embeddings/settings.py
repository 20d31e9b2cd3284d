from bioglean.settings import Settings


class Embeddings(Settings):
    pass
