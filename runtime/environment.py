"""What every command needs of its environment, before anything heavy is imported."""

import os
from pathlib import Path

from platformdirs import user_data_path


class BadSetting(Exception):
    pass


def data_folder() -> Path:
    return Path(os.environ.get("TALKLOOM_HOME") or user_data_path("talkloom")).expanduser().absolute()
