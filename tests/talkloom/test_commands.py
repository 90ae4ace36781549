import shutil
import socket
import stat
from pathlib import Path

import psutil
import pytest

from tests.support.bots import action, bot_files, flow, run, text, write_files
from tests.support.clients import ApiConversation, Author, import_bot
from tests.support.product import Installation, eventually, has_ended

EXAMPLE = Path(__file__).parents[2] / "examples/guesthouse"


@pytest.fixture
def talkloom(tmp_path):
    return Installation(tmp_path)


def content(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def refusal(installation, *arguments):
    done = installation.run(*arguments, check=False)
    assert done.returncode
    assert "Traceback" not in done.stderr
    return done.stderr


def test_import_then_export_changes_no_byte(talkloom, tmp_path):
    talkloom.run("import", EXAMPLE, "--deploy")
    import_bot(talkloom, "guesthouse", newer := bot_files({"go": flow(text("x"))}))
    talkloom.run("export", "guesthouse", "out", "--deployment", 1)
    assert content(tmp_path / "out") == content(EXAMPLE)
    talkloom.run("export", "guesthouse", "out")
    assert content(tmp_path / "out") == {path: text.encode() for path, text in newer.items()}
    assert "no deployment 7" in refusal(talkloom, "export", "guesthouse", "out", "--deployment", 7)
    assert "The bots are: guesthouse" in refusal(talkloom, "export", "other", "out")


def test_export_overwrites_no_work_that_was_never_imported(talkloom, tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "guesthouse")
    talkloom.run("import", folder)
    write_files(folder, {"scripts/new.py": "mine = 1"})
    assert "never imported: scripts/new.py" in refusal(talkloom, "export", "guesthouse", folder)
    assert (folder / "scripts/new.py").exists()
    talkloom.run("export", "guesthouse", folder, "--force")
    assert content(folder) == content(EXAMPLE)


def test_a_faulty_bot_can_be_a_draft_but_a_refused_deploy_changes_nothing(talkloom, tmp_path):
    folder = write_files(tmp_path / "bot", bot_files({"go": flow(text("x", next="gone"))}) | {"notes.txt": ""})
    for arguments in (["check", folder], ["chat", folder], ["import", folder, "--deploy"]):
        assert "flows/go.yaml: node 'step0': next: there is no node 'gone'" in refusal(talkloom, *arguments)
    assert "There is no bot 'bot'" in refusal(talkloom, "export", "bot", "out")
    warnings = talkloom.run("import", folder).stderr
    assert ("'gone'" in warnings, "notes.txt" in warnings) == (True, True)


def test_check_and_chat_need_no_data_folder(talkloom, tmp_path):
    assert talkloom.run("check", EXAMPLE).stdout == "guesthouse: no problems found.\n"
    typed = "\ufeffbook a room\r\n\r\nAda\x1b[2J\r\n2031-06-01\r\n2031-06-02\r\n2\r\ngarden\r\n"
    done = talkloom.run("chat", EXAMPLE, stdin=typed)
    assert done.stdout.startswith("Welcome to the Heron Guesthouse!")
    assert "Thank you, Ada[2J. I have noted the Garden room for 2" in done.stdout
    assert done.stderr == "price.py:11 INFO 1 nights in the Garden room\n"
    assert not (tmp_path / "home").exists()


def test_import_names_the_editors_work_that_it_replaces(start_server):
    server = start_server()
    Author(server).call("PATCH", "/bots/guesthouse/draft", scripts={"mine.py": {"base": None, "content": "a\r\nb"}})
    for _ in range(2):
        server.run("export", "guesthouse", "out")
    assert server.run("import", EXAMPLE).stderr.startswith("This replaced scripts/mine.py as ada saved it")


def test_failures_name_their_cause(talkloom, tmp_path):
    assert "no such folder" in refusal(talkloom, "check", "absent")
    assert "bot.yaml: the file is missing" in refusal(talkloom, "check", tmp_path)
    assert "TALKLOOM_SCRIPT_TIMEOUT" in refusal(Installation(tmp_path, TALKLOOM_SCRIPT_TIMEOUT="soon"), "serve")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in refusal(talkloom, "serve", "--port", taken.getsockname()[1])
    (tmp_path / "home/talkloom.sqlite3").write_text("not a database, but long enough to be read as one" * 9)
    assert "talkloom.sqlite3" in refusal(talkloom, "key")


def test_the_data_folder_is_private_and_holds_no_key(talkloom, tmp_path):
    key = talkloom.run("key").stdout.strip()
    for name in ("secret-key", "talkloom.sqlite3"):
        assert stat.S_IMODE((tmp_path / "home" / name).stat().st_mode) == 0o600
        assert key.encode() not in (tmp_path / "home" / name).read_bytes()


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_no_worker_outlives_the_server(start_server, stop):
    server = start_server()
    import_bot(server, "bot", bot_files({"go": flow(run("a.py"))}, {"a.py": action("pass")}), "--deploy")
    ApiConversation(server, server.run("key").stdout.strip(), "bot").send("/go")
    children = psutil.Process(server.process.pid).children(recursive=True)
    assert len(children) >= 2
    getattr(server.process, stop)()
    server.process.wait(30)
    eventually(lambda: all(map(has_ended, children)))
    assert "Traceback" not in server.log
