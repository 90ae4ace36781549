from talkloom.history.models import FileVersion


class ScriptVersion(FileVersion):
    """A version of a file under scripts/."""
