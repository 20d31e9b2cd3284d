from bioglean.settings import Settings


class Literature(Settings):
    pass
