from bioglean.settings import Settings


class Events(Settings):
    pass
