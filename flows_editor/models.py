from scripts_store.models import ScriptVersion
from talkloom.history.models import FileVersion


class FlowVersion(FileVersion):
    """A version of any file of a bot but a script."""


TABLES = (FlowVersion, ScriptVersion)
