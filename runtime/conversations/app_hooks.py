"""An app connects to `turns_stored`, and names its chores, in its module `hooks`.

In its `ready`, that would have every command import the engine.
"""

from functools import cache

from django.utils.module_loading import autodiscover_modules


@cache
def load_hooks() -> None:
    autodiscover_modules("hooks")
