from hypothesis import given, settings
from hypothesis import strategies as st

from runtime.bot import yaml_writing

PIECES = ["a", "ü", "名", "😀", " ", "\n", ":", "#", "'", '"', "-", "{", ",", "1", "true", "Null", "no", "e", "\u2028"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)
KEYS = st.sampled_from(["x", "y", "id", "next", "text"]) | TEXTS
VALUES = st.recursive(
    TEXTS | st.integers(-9, 9) | st.sampled_from([True, None, 1.5]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=60)
@given(VALUES, VALUES)
def test_a_new_file_is_written_as_its_next_edit_would_write_it(one, other):
    data = {"nodes": [{"first": one, "position": {"x": 0, "y": -4}}], "last": other}
    assert yaml_writing.dump(data) == yaml_writing._write(yaml_writing._styled(data))
