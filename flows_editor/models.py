from talkloom.history.models import FileVersion


class FlowVersion(FileVersion):
    """A version of a file under flows/, or of bot.yaml."""
