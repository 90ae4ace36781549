import shutil

import pytest

from runtime.local_model import hub, transfers
from runtime.local_model.folder import SPARE_BYTES
from runtime.local_model.problems import Problem
from runtime.local_model.transfers import Transfers
from tests.support.hub_server import COMMIT
from tests.support.model_files import write_tiny_model
from tests.support.product import eventually

SOURCE = "acme/tiny/q4/tiny.gguf"


@pytest.fixture
def arrived():
    return []


@pytest.fixture
def moving(folder, arrived, mock_hub, tiny, monkeypatch):
    monkeypatch.setattr(transfers, "RETRY_SECONDS", (0, 0))
    mock_hub.add(SOURCE, tiny)
    return Transfers(folder, arrived.append)


def download(moving, source=SOURCE):
    moving.download(hub.parse(source))
    return settle(moving)


def settle(moving):
    eventually(lambda: not (progress := moving.progress()) or progress.state == "interrupted")
    return str(moving.problem or "")


def leftovers(folder):
    return list(folder.own.iterdir())


@pytest.mark.parametrize(
    ("typed", "revision"),
    [
        (" acme/tiny/q4/tiny.gguf\n", None),
        ("https://huggingface.co/acme/tiny/blob/main/q4/tiny.gguf", "main"),
        ("https://huggingface.co/acme/tiny/resolve/v2/q4/tiny.gguf?download=true", "v2"),
        ("huggingface.co/acme/tiny/blob/main/q4/tiny.gguf", "main"),
        ("hf://acme/tiny/q4/tiny.gguf", None),
    ],
)
def test_ways_to_name_a_file(typed, revision):
    assert hub.parse(typed) == hub.HubFile("acme/tiny", "q4/tiny.gguf", revision)


@pytest.mark.parametrize(
    "typed", ["", "tiny.gguf", "/srv/tiny.gguf", "a/b/../../c.gguf", "https://example.com/a/b/resolve/main/c.gguf"]
)
def test_what_names_no_file_on_the_hub(typed):
    with pytest.raises(Problem, match="Name a file as"):
        hub.parse(typed)


def test_a_download_shows_its_bytes_and_arrives_whole(moving, mock_hub, folder, tiny, arrived):
    mock_hub.hold_at = 1000
    moving.download(hub.parse(SOURCE))
    eventually(lambda: moving.progress().received == 1000)
    assert (moving.progress().state, moving.progress().size, folder.sizes()) == ("moving", len(tiny), {})
    with pytest.raises(Problem, match=r"tiny\.gguf is still on its way"):
        moving.begin_upload("other.gguf", 10, 0)
    mock_hub.release()
    assert settle(moving) == ""
    assert (folder.file("tiny.gguf").read_bytes(), arrived, leftovers(folder)) == (tiny, ["tiny.gguf"], [])
    [(path, headers)] = mock_hub.downloads
    assert (path, headers["Authorization"]) == (f"/acme/tiny/resolve/{COMMIT}/q4/tiny.gguf", "Bearer hf_test")
    with pytest.raises(Problem, match="already there"):
        download(moving)


@pytest.mark.parametrize("ignores_ranges", [False, True])
def test_an_interrupted_download_goes_on_after_a_restart(moving, mock_hub, folder, tiny, arrived, ignores_ranges):
    mock_hub.cut_at, mock_hub.ignores_ranges = 1000, ignores_ranges
    assert "cannot be reached" in download(moving)
    assert [headers["Range"] for _, headers in mock_hub.downloads] == ["bytes=0-", "bytes=1000-", "bytes=1000-"]

    mock_hub.cut_at = None
    later = Transfers(folder, arrived.append)
    assert (later.progress().state, later.progress().received) == ("interrupted", 1000)
    later.resume_download()
    assert settle(later) == ""
    assert (folder.file("tiny.gguf").read_bytes(), mock_hub.downloads[-1][1]["Range"]) == (tiny, "bytes=1000-")


def test_cancelling_leaves_nothing_and_spoils_no_later_download(moving, mock_hub, folder, tiny, arrived):
    mock_hub.hold_at = 1000
    moving.download(hub.parse(SOURCE))
    eventually(lambda: moving.progress().received)
    moving.cancel()
    assert (moving.progress(), leftovers(folder)) == (None, [])
    moving.download(hub.parse(SOURCE))
    eventually(lambda: moving.progress().received)
    mock_hub.release()
    assert settle(moving) == ""
    assert (folder.file("tiny.gguf").read_bytes(), arrived, leftovers(folder)) == (tiny, ["tiny.gguf"], [])


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("acme/tiny/other.gguf", "acme/tiny has no file other.gguf"),
        ("acme/nothing/tiny.gguf", "no repository acme/nothing"),
        ("acme/secret/tiny.gguf", "acme/secret is gated"),
        ("acme/tiny", "a whole repository"),
        ("acme/tiny/model.safetensors", "not a GGUF file"),
    ],
)
def test_what_the_hub_does_not_give(moving, mock_hub, source, cause):
    mock_hub.gated.add("acme/secret")
    with pytest.raises(Problem, match=cause):
        download(moving, source)
    assert moving.progress() is None


def test_with_no_network_it_says_so(moving, mock_hub):
    mock_hub.close()
    with pytest.raises(Problem, match="The model hub cannot be reached"):
        download(moving)


def test_another_kind_of_file_is_given_up_at_its_first_bytes(moving, mock_hub, folder):
    mock_hub.hold_at = 100
    assert download(moving, mock_hub.add("acme/tiny/page.gguf", b"<html>" * 1000)) == "page.gguf is not a GGUF file."
    assert (folder.sizes(), leftovers(folder)) == ({}, [])


def test_a_wrong_checksum_or_an_unfit_model_is_not_kept(moving, mock_hub, folder, tiny, tmp_path, arrived):
    mock_hub.files[SOURCE] = tiny[:-1] + b"!"
    assert "cut short or damaged" in download(moving)
    base = write_tiny_model(tmp_path / "base.gguf", template=None).read_bytes()
    assert "no chat template" in download(moving, mock_hub.add("acme/tiny/base.gguf", base))
    assert (folder.sizes(), leftovers(folder), arrived) == ({}, [], [])


def test_a_file_that_would_fill_the_disk_is_refused(moving, folder):
    with pytest.raises(Problem, match=r"needs [\d,.]+ GB of disk space, and [\d,.]+ GB are free"):
        moving.begin_upload("huge.gguf", shutil.disk_usage(folder.path).total - SPARE_BYTES + 1, 0)


def test_an_upload_bears_repeats_and_a_restart(moving, folder, tiny, arrived):
    moving.begin_upload("Mein Modell (2).gguf", len(tiny), 7)
    for offset in (0, 0, 2000):
        moving.add_piece(moving.progress().id, offset, tiny[offset : offset + 1000])

    later = Transfers(folder, arrived.append)
    later.begin_upload("Mein Modell (2).gguf", len(tiny), 7)
    assert later.progress().received == 1000
    later.add_piece(later.progress().id, 1000, tiny[1000:])
    assert ([folder.file(name).read_bytes() for name in arrived], leftovers(folder)) == ([tiny], [])


def test_a_changed_file_of_the_same_name_starts_afresh(moving, folder, tiny):
    moving.begin_upload("tiny.gguf", len(tiny), 7)
    moving.add_piece(first := moving.progress().id, 0, tiny[:1000])
    later = Transfers(folder, print)
    later.begin_upload("tiny.gguf", len(tiny), 8)
    with pytest.raises(Problem, match="cancelled"):
        later.add_piece(first, 0, tiny)
    assert later.progress().received == 0


@pytest.mark.parametrize(("size", "length", "cause"), [(0, 0, "not a GGUF"), (9, 10, "longer"), (99, 99, "cut short")])
def test_a_bad_upload_is_not_kept(moving, folder, tiny, size, length, cause):
    moving.begin_upload("tiny.gguf", size, 0)
    with pytest.raises(Problem, match=cause):
        moving.add_piece(moving.progress().id, 0, tiny[:length])
    assert (moving.progress(), folder.sizes(), leftovers(folder)) == (None, {}, [])


@pytest.mark.parametrize("name", ["../up.gguf", "a/b.gguf", ".hidden.gguf", "a\0.gguf", "x" * 300 + ".gguf"])
def test_a_name_cannot_lead_out_of_the_folder(moving, name):
    with pytest.raises(Problem, match="short name"):
        moving.begin_upload(name, 10, 0)
