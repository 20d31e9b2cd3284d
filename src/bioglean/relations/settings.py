from bioglean.settings import Settings


class Relations(Settings):
    pass
