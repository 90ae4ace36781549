"""Knowledge through the commands and a real server, whose child process does the indexing."""

from contextlib import suppress

import psutil

from tests.support.bots import bot_files, flow, write_files
from tests.support.clients import ApiConversation, Author, import_bot
from tests.support.documents import SCAN, pdf
from tests.support.product import Installation, eventually, has_ended

BOT = bot_files({"ask": flow({"type": "knowledge"}, examples=None)}, fallback_flow="ask")
MENU = pdf("Welcome.", "Tea is served at five.")


def indexers(server):
    children = psutil.Process(server.process.pid).children()
    with suppress(psutil.NoSuchProcess):
        return [child for child in children if "talkloom.jobs" in child.cmdline()]
    return []


def test_a_folder_is_checked_and_talked_to_without_a_server(tmp_path):
    tool = Installation(tmp_path, XDG_CACHE_HOME=str(tmp_path / "cache"))
    litter = {f"knowledge/{name}": b"\0" for name in ("Thumbs.db", "~$menu.docx", ".DS_Store")}
    folder = write_files(tmp_path / "cafe", BOT | litter | {"Knowledge/Menu.PDF": MENU})
    assert tool.run("chat", folder, stdin="When is tea?").stdout == "Tea is served at five.\n  (Menu.PDF, p. 2)\n"

    write_files(folder, {"Knowledge/scan.pdf": pdf("The first page.", "The second page.", SCAN)})
    assert "scan.pdf: no text on p. 3." in tool.run("check", folder).stderr

    write_files(folder, {"Knowledge/scan.pdf": pdf(SCAN)})
    for command in (["check"], ["import", "--deploy"]):
        refused = tool.run(*command, folder, check=False)
        assert (refused.returncode, refused.stderr.partition(":")[0]) == (1, "knowledge/scan.pdf")
    assert "There is no bot" in tool.run("export", "cafe", tmp_path / "out", check=False).stderr
    assert "It cannot be deployed yet:\nknowledge/scan.pdf" in tool.run("import", folder).stderr


def test_knowledge_is_deployed_rolled_back_and_exported(start_server):
    server = start_server()
    author = Author(server)
    chat = ApiConversation(server, author.call("POST", "/keys")["key"], "cafe")
    import_bot(server, "cafe", BOT | {"knowledge/menu.pdf": MENU}, "--deploy")
    source = {"file": "menu.pdf", "page": 2, "heading": ""}
    assert chat.send("tea?")["messages"] == [{"text": "Tea is served at five.", "buttons": [], "sources": [source]}]

    import_bot(server, "cafe", BOT | {"knowledge/menu.txt": "Tea is off."}, "--deploy")
    assert [frame["sources"][0]["file"] for frame in chat.stream("tea?") if frame["type"] == "message"] == ["menu.txt"]
    author.send("POST", "/bots/cafe/deployments/1/roll-back")
    assert chat.texts("tea?") == ["Tea is served at five."]

    out = server.folder / "cafe"
    server.run("export", "cafe", out)
    server.run("export", "cafe", out, "--deployment", 1)
    assert {file.name: file.read_bytes() for file in (out / "knowledge").iterdir()} == {"menu.pdf": MENU}


def test_a_job_survives_a_kill_of_its_process_and_of_the_server(start_server):
    server, count = start_server(), 15_000
    author = Author(server)
    rules = "".join(f"# Rule {number}\n\nLocker {number} is blue.\n\n" for number in range(count))
    author.import_bot("cafe", BOT)
    author.send("POST", "/bots/cafe/knowledge", data={"name": "a.md"}, files={"file": rules.encode()})

    def state():
        return author.call("GET", "/bots/cafe/knowledge")["files"][0]

    eventually(lambda: state()["state"] == "reading")
    [first] = indexers(server)
    first.kill()
    eventually(lambda: not first.is_running())
    [second] = eventually(lambda: indexers(server))
    server.kill()
    eventually(lambda: has_ended(second))

    server.start(port=server.url.rpartition(":")[2])
    eventually(lambda: state()["state"] == "ready")
    assert state()["passages"] == count
    found = author.call("POST", "/bots/cafe/knowledge/search", text="locker 14999")["found"]
    assert found[0]["text"] == "Locker 14999 is blue."
    eventually(lambda: not indexers(server))
