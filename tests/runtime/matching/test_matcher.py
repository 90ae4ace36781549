import asyncio
import logging
import subprocess
import sys
import threading

import pytest

from runtime.matching import loader, sources
from runtime.matching.catalogue import Catalogue
from runtime.matching.encoder import Encoder
from runtime.matching.matcher import LocalMatcher, matcher_from_environment
from runtime.matching.sources import DEFAULTS, model_for
from runtime.matching.thresholds import Thresholds

EXAMPLES = (
    ("track", ("Where is my order?", "Track my parcel")),
    ("refund", ("I want my money back", "How do I get a refund?")),
    ("password", ("I forgot my password", "Reset my password")),
    ("greet", ("Hello", "Good morning")),
    ("unfinished", ()),
)
ALL = set(dict(EXAMPLES))
NO_REQUESTS = [
    *("", "asdfghjkl", "banana", "4", "yes", "John Smith", "refund@example.com", "👍", "\ud800 x"),
    *("Where is the Eiffel Tower?", "I want a pizza", "la " * 6666),
]


@pytest.fixture
def ngrams():
    return LocalMatcher("off")


@pytest.fixture(scope="module")
async def embeddings():
    matcher = LocalMatcher(wait_seconds=300)
    if not await matcher.encoder("en"):
        pytest.skip("The embedding model cannot be downloaded.")
    return matcher


async def test_ngrams_forgive_typos_and_inflection(ngrams):
    assert await ngrams.match("pls reset my pasword", EXAMPLES, ALL, "en") == ["password"]
    german = (("absagen", ("Termin absagen",)), ("preise", ("Was kostet das?",)))
    assert await ngrams.match("ich möchte meine Termine absagen", german, {"absagen", "preise"}, "de") == ["absagen"]


@pytest.mark.parametrize("text", NO_REQUESTS, ids=lambda text: ascii(text[:20]))
async def test_ngrams_match_nothing_to_what_asks_for_nothing(ngrams, text):
    assert await ngrams.match(text, EXAMPLES, ALL, "en") == []


async def test_a_close_call_gives_at_most_three(ngrams):
    examples = tuple((kind, (f"cancel subscription {kind}",)) for kind in ("premium", "c", "d", "e", "f"))
    found = await ngrams.match("cancel subscription", examples, set(dict(examples)), "en")
    assert len(found) == 3
    assert "premium" not in found


def test_suggestions_are_the_close_ones_with_the_best_first():
    assert Thresholds(0.5, 0.6, margin=0.1).choose({"a": 0.7, "b": 0.75, "c": 0.6}, {"a", "b", "c"}, 2) == ["b", "a"]


async def test_a_message_for_a_label_out_of_reach_does_not_start_its_neighbour(ngrams):
    examples = (("book", ("book appointment",)), ("cancel", ("cancel appointment",)), ("twin", ("cancel appointment",)))
    assert await ngrams.match("cancel my appointment", examples, {"book"}, "en") == []
    assert await ngrams.match("cancel my appointment", examples, {"book", "twin"}, "en") == ["twin"]


async def test_an_edited_example_works_at_once(ngrams):
    assert await ngrams.match("my invoice", EXAMPLES, {"invoice"}, "en") == []
    assert await ngrams.match("my invoice", (*EXAMPLES, ("invoice", ("The invoice",))), {"invoice"}, "en") == [
        "invoice"
    ]


def test_the_setting_chooses_the_model_but_never_an_english_one_for_german():
    assert model_for("de", "") == model_for("de", DEFAULTS["en"]) == DEFAULTS["de"]
    assert model_for("de", "some/model") == "some/model"
    assert model_for("en", "OFF") is None


async def test_a_folder_without_a_model_is_reported(monkeypatch, tmp_path, caplog):
    monkeypatch.setenv("TALKLOOM_EMBEDDING_MODEL", str(tmp_path))
    assert await matcher_from_environment().match("track parcel", EXAMPLES, ALL, "en") == ["track"]
    assert "the folder holds none of" in caplog.text


async def test_a_failed_download_is_reported_once_and_tried_again_only_much_later(monkeypatch, tmp_path, caplog):
    tries = threading.Semaphore(0)

    def download(*_):
        tries.release()
        raise OSError("no network")

    monkeypatch.setattr(sources, "download", download)
    matcher = LocalMatcher(cache=tmp_path, wait_seconds=300)
    for _ in range(3):
        assert await matcher.match("track parcel", EXAMPLES, ALL, "en") == ["track"]
    assert [tries.acquire(blocking=False) for _ in range(2)] == [True, False]
    [warning] = [record.getMessage() for record in caplog.records if record.levelno == logging.WARNING]
    assert "spelling alone" in warning
    assert "no network" in warning

    monkeypatch.setattr(loader, "RETRY_SECONDS", -1)
    impatient = LocalMatcher(cache=tmp_path, wait_seconds=300)
    for _ in range(2):
        assert not await impatient.encoder("en")
        assert await asyncio.to_thread(tries.acquire, timeout=60)


def test_imports_wait_and_a_download_that_hangs_holds_up_neither_a_message_nor_the_exit(tmp_path):
    program = f"""
import asyncio, pathlib, sys, threading
from runtime.matching import matcher, sources
assert not {{"numpy", "fastembed", "onnxruntime", "django"}} & set(sys.modules)
sources.download = lambda *_: threading.Event().wait()
local = matcher.LocalMatcher(cache=pathlib.Path(sys.argv[1]), wait_seconds=0.1)
assert asyncio.run(local.match("track parcel", {EXAMPLES!r}, ["track"], "en")) == ["track"]
"""
    ended = subprocess.run([sys.executable, "-c", program, tmp_path], capture_output=True, text=True, timeout=120)
    assert (ended.returncode, ended.stdout) == (0, "")
    assert "still downloading" in ended.stderr
    assert "Traceback" not in ended.stderr


async def test_a_real_model_finds_paraphrases_and_nothing_else(embeddings):
    assert await embeddings.match("where is the package I bought", EXAMPLES, ALL, "en") == ["track"]
    assert await embeddings.match("please reimburse me", EXAMPLES, ALL, "en") == ["refund"]
    assert [text for text in NO_REQUESTS if await embeddings.match(text, EXAMPLES, ALL, "en")] == []


async def test_yes_is_not_taken_for_its_opposite(embeddings):
    examples = (("deny", ("nope",)), ("affirm", ("Yes!",)))
    assert await embeddings.match("yes", examples[:1], {"deny"}, "en") == []
    assert await embeddings.match("yes please", examples, {"deny", "affirm"}, "en") == ["affirm"]


@pytest.mark.usefixtures("embeddings")
async def test_a_cached_model_needs_no_download_and_embeds_only_new_texts(monkeypatch):
    monkeypatch.delattr(sources, "download")
    matcher = LocalMatcher(wait_seconds=300)
    await matcher.match("hello", EXAMPLES, ALL, "en")
    embedded, embed = [], Encoder.embed
    monkeypatch.setattr(Encoder, "embed", lambda self, texts: embedded.extend(texts) or embed(self, texts))
    edited = (*EXAMPLES, ("human", ("Talk to a human",)))
    assert await matcher.match("speak with a person", edited, {"human"}, "en") == ["human"]
    assert embedded == ["Talk to a human", "speak with a person"]


async def test_what_many_examples_share_outweighs_the_nearest_one(ngrams):
    examples = (
        ("payees", ("who can I pay", "who can I wire money to", "who can I transfer cash to")),
        ("transfer", ("transfer money", "pay Bob")),
    )
    assert await ngrams.match("who can I transfer money to", examples, {"payees", "transfer"}, "en") == ["payees"]


async def test_a_message_does_not_wait_for_the_vectors_of_all_examples(embeddings, monkeypatch):
    done = threading.Event()
    monkeypatch.setattr(Catalogue, "_embed", lambda *_: done.wait(60) and None)
    monkeypatch.setattr(embeddings, "_wait_seconds", 0)
    examples = (*EXAMPLES, ("late", ("Something new",)))
    assert await embeddings.match("please reimburse me", examples, ALL, "en") == ["refund"]
    done.set()


async def test_without_the_extra_spelling_decides_and_the_log_gives_the_command_once(monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "fastembed", None)
    matcher = LocalMatcher()
    for _ in range(2):
        assert await matcher.match("pls reset my pasword", EXAMPLES, ALL, "en") == ["password"]
    assert matcher.model_name("en") is None
    assert caplog.text.count("talkloom[embeddings]") == 1
