"""The editor's German catalogues match its English ones. The compiler sees neither placeholders nor twin keys."""

import re
from collections import Counter

from tests.support.wording import FRONTEND, load, wording


def placeholders(key, text):
    """The wording for none or one may spell its count out."""
    return set(re.findall(r"%\{\s*(\w+)", text)) - ({"count"} if key.endswith(("_zero", "_one")) else set())


def test_german_has_the_same_keys():
    english, german = wording("en"), wording("de")
    assert english
    assert sorted(english.keys() ^ german.keys()) == []


def test_german_has_the_same_placeholders():
    english, german = wording("en"), wording("de")
    shared = english.keys() & german.keys()
    assert [key for key in shared if placeholders(key, english[key]) != placeholders(key, german[key])] == []


def test_no_catalogue_hides_a_key_of_another():
    modules = load(*(file for file in (FRONTEND / "src/i18n/en").glob("*.ts") if file.stem != "index"))
    keys = Counter(key for module in modules for catalogue in module.values() for key in catalogue)
    assert keys
    assert [key for key, count in keys.items() if count > 1] == []
