import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runtime.sdk.values import clean_text, decode, encode, json_object

scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(allow_nan=False, allow_infinity=False),
    st.text().map(clean_text) | st.just("$"),
    st.dates(),
    st.times().map(lambda at: at.replace(fold=0)),
    st.datetimes().map(lambda at: at.replace(fold=0)),
    st.timedeltas(),
    st.decimals(allow_nan=False, allow_infinity=False),
    st.uuids(),
)
values = st.recursive(scalars, lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(scalars, inner))


@given(values)
def test_a_value_keeps_its_type_through_json(value):
    assert repr(decode(json.loads(json.dumps(encode(value))))) == repr(value)


def test_a_moment_keeps_its_zone():
    moment = datetime(2031, 3, 29, 12, tzinfo=ZoneInfo("Europe/Berlin"))
    assert decode(encode({moment})).pop().tzinfo == moment.tzinfo


@pytest.mark.parametrize("value", [float("nan"), object(), b"bytes", 10**400], ids=type)
def test_what_a_slot_cannot_hold_is_refused(value):
    with pytest.raises(TypeError, match="a slot cannot hold"):
        encode([value])


def test_json_from_outside_loses_what_no_database_takes():
    assert json_object(r'{"a": ["x\u0000y \ud83d \ud83d\ude00"]}') == {"a": ["xy \ufffd 😀"]}
