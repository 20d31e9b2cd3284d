from bioglean.settings import Settings


class Report(Settings):
    pass
