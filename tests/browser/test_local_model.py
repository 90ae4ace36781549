"""The card of the local model, with a real llama.cpp and a model that loads at once."""

import re
from contextlib import closing

from playwright.sync_api import expect

from runtime.local_model.hub import RECOMMENDED
from tests.browser.newcomer import Newcomer
from tests.support.clients import Author
from tests.support.hub_server import HubServer
from tests.support.model_files import write_tiny_model

LANGUAGE = "de"  # whose words are the longer ones


def with_ballast(writer):
    """Makes the file long enough to be uploaded in three pieces."""
    writer.add_string("general.description", "x" * 9_000_000)


def test_a_model_is_downloaded_and_another_uploaded(start_server, open_studio, tmp_path):
    own = write_tiny_model(tmp_path / "own.gguf", change=with_ballast)
    with closing(HubServer()) as hub:
        hub.add(f"{RECOMMENDED.repository}/{RECOMMENDED.path}", own.read_bytes())
        server = start_server(HF_ENDPOINT=hub.url, TALKLOOM_LOCAL_THREADS="1")
        me = Newcomer(open_studio(server, Author(server).browser_cookies(), locale=LANGUAGE), LANGUAGE)
        me.page.goto("/model")
        download(me, hub)
    upload(me, own)
    stop_and_delete(me)
    assert not me.findings, "\n".join(me.findings)


def row(me, name):
    return me.find("region", "localModel.title").get_by_role("listitem", name=name)


def look(me, screen):
    me.find("button", "localModel.upload").scroll_into_view_if_needed()
    me.look(f"local-{screen}")


def download(me, hub):
    me.fill("localModel.another", "acme/absent/model.gguf")
    me.page.keyboard.press("Enter")
    expect(me.page.get_by_role("alert")).to_contain_text("acme/absent")
    look(me, "new")

    hub.hold_at = 3_000_000
    me.press("localModel.downloadAndStart")
    expect(me.page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "33")
    me.press("common.cancel")
    me.press("localModel.downloadAndStart")
    expect(row(me, RECOMMENDED.name)).to_be_visible()
    me.page.reload()
    expect(row(me, RECOMMENDED.name)).to_contain_text(re.compile(r"3\sMB \w+ 9\sMB"))
    look(me, "downloading")
    hub.release()
    me.sees("localModel.phase.running")
    expect(me.find("list", "model.connections")).to_contain_text(RECOMMENDED.name.removesuffix(".gguf"))


def upload(me, own):
    def choose(button, file):
        with me.page.expect_file_chooser() as chooser:
            me.press(button)
        chooser.value.set_files(file)

    (cut := own.with_name("cut.gguf")).write_bytes(own.read_bytes()[:-8])
    choose("localModel.upload", cut)
    expect(row(me, "cut.gguf")).to_contain_text(me.word("localModel.phase.failed"))
    row(me, "cut.gguf").get_by_text(me.word("localModel.log"), exact=True).click()
    expect(row(me, "cut.gguf").get_by_text("not within the file bounds")).to_be_visible()
    look(me, "failed")

    last_piece = re.compile(r"/upload/\w+\?offset=8388608")
    me.page.route(last_piece, lambda route: route.abort(), times=1)
    choose("localModel.upload", own)
    me.sees("localModel.transfer.interrupted")
    look(me, "interrupted")
    with me.page.expect_request(re.compile(r"/upload/")) as first_piece:
        choose("localModel.chooseAgain", own)
    assert last_piece.search(first_piece.value.url)
    expect(row(me, "own.gguf")).to_contain_text(me.word("localModel.phase.running"))
    look(me, "running")


def stop_and_delete(me):
    me.press("localModel.stop")
    me.sees("model.none")
    me.press("common.deleteNamed", name="own.gguf")
    me.sees("localModel.deleteTitle")
    me.look("local-delete")
    me.press("localModel.delete")
    expect(row(me, "own.gguf")).to_be_hidden()
