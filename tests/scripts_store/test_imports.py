import pytest

from scripts_store.imports import imports_of


@pytest.mark.parametrize(
    ("code", "moved_to", "becomes"),
    [
        ("from scripts import helpers", "tools.py", "from scripts import tools as helpers"),
        ("from scripts import helpers", "lib/helpers.py", "from scripts.lib import helpers"),
        ("from scripts import helpers as tools", "tools.py", "from scripts import tools"),
        ("from scripts import a, helpers", "b.py", "from scripts import a\n    from scripts import b as helpers"),
        ("from scripts.helpers import (\n    x, y as z)", "lib/b.py", "from scripts.lib.b import x, y as z"),
        ("import os, scripts.helpers as h", "b.py", "import os, scripts.b as h"),
        ("import scripts.helpers", "b.py", None),
        ("from scripts import helpers", "my-tools.py", None),
        ("from scripts import helpers", "class.py", None),
        ("from scripts import (  # why\n    helpers)", "b.py", None),
        ("from scripts import helpers as", "b.py", None),
    ],
)
def test_an_import_follows_a_move_or_says_that_it_cannot(code, moved_to, becomes):
    (found,) = imports_of({"user.py": f"def f():\n    {code}\n"}, "helpers.py", moved_to)
    assert (found.script, found.line, found.code, found.becomes) == ("user.py", 2, code, becomes)


def test_other_mentions_are_no_imports():
    source = (
        "import helpers\nfrom scripts import helpers_2\nfrom scripts.lib import helpers\n# from scripts import helpers"
    )
    assert imports_of({"user.py": source}, "helpers.py") == []
    assert [found.line for found in imports_of({"user.py": source}, "lib/helpers.py")] == [3]
