from contextlib import suppress

import gguf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from runtime.local_model.header import trained_context
from runtime.local_model.problems import Problem
from tests.support.model_files import WIDTH, write_tiny_model


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("header") / "model.gguf"


def test_a_chat_model_tells_its_context(file):
    assert trained_context(write_tiny_model(file, context=4321), "m") == 4321


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"template": None}, "no chat template"),
        ({"change": lambda out: out.add_pooling_type(gguf.PoolingType.LAST)}, "embedding"),
        (
            {"architecture": "bert", "template": None, "change": lambda out: out.add_causal_attention(False)},
            "embedding",
        ),
        ({"architecture": "clip", "template": None}, "add-on"),
        ({"change": lambda out: out.add_type("adapter")}, "add-on"),
        ({"change": lambda out: out.add_uint16("split.count", 3)}, "one part of a split model"),
    ],
)
def test_what_cannot_chat_is_named(file, options, cause):
    with pytest.raises(Problem, match=cause):
        trained_context(write_tiny_model(file, **options), "m")


@pytest.mark.parametrize("content", [b"", b"GG", b"<!doctype html>", b"version https://git-lfs"])
def test_another_kind_of_file(file, content):
    file.write_bytes(content)
    with pytest.raises(Problem, match="m is not a GGUF file"):
        trained_context(file, "m")


@given(data=st.data())
def test_a_cut_before_the_last_tensor_is_noticed(file, tiny, data):
    file.write_bytes(tiny[: data.draw(st.integers(4, len(tiny) - 4 * WIDTH - 32))])
    with pytest.raises(Problem, match="cut short"):
        trained_context(file, "m")


@given(place=st.integers(4, 7000), noise=st.binary(min_size=1, max_size=8))
def test_a_damaged_header_raises_nothing_but_a_problem(file, tiny, place, noise):
    file.write_bytes(tiny[:place] + noise + tiny[place + len(noise) :])
    with suppress(Problem):
        assert isinstance(trained_context(file, "m"), int | None)
