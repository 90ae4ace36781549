"""Secrets and variables as an operator sets them, and as `chat` and `test` are given them."""

from tests.support.bots import action, bot_files, flow, run, text, write_files
from tests.support.clients import ApiConversation, Author
from tests.support.product import Installation, eventually

KEY = "sk-Zq7Kx9Wv-0123"
SCRIPT = action("key = api.secret('KEY')\nprint(key)\nawait api.utter(f'{key} has {len(key)}')")
REQUEST = {
    "type": "http",
    "url": "{{ variables.SHOP }}/orders",
    "headers": [{"name": "Authorization", "value": "Bearer {{ secrets.KEY }}"}],
}
TEST = """\
variables: {SHOP: "https://shop.example", COUNT: 5}
steps:
  - user: /order
    stand_ins:
      order/step0:
        request: {url: "https://shop.example/orders", headers: {Authorization: Bearer ••••}}
    contains: •••• has
"""
FLOWS = {"go": flow(run("a.py"), text("{{ variables.SHOP }}")), "order": flow(REQUEST, run("a.py"))}
FILES = bot_files(FLOWS, {"a.py": SCRIPT}) | {"tests/order.yaml": TEST}


def test_a_running_server_follows_the_commands(start_server):
    server = start_server()
    author = Author(server)
    for bot in ("shop", "other"):
        author.import_bot(bot, FILES, deploy=True)
    key = author.call("POST", "/keys")["key"]
    shop, other = (ApiConversation(server, key, bot) for bot in ("shop", "other"))
    author.call("PUT", "/bots/shop/server-values", kind="variable", name="SHOP", value="staging")
    apology = shop.texts("/go")
    assert "The secret KEY is not set." in server.log

    assert "no bot 'nobody'" in server.run("variable", "nobody", "SHOP", "x", check=False).stderr
    server.run("secret", "shop", "KEY", stdin=f"{KEY}\n")
    eventually(lambda: shop.texts("/go") == [f"•••• has {len(KEY)}", "staging"])
    assert other.texts("/go") == apology

    trial = author.call("POST", "/bots/shop/trials/once", script="a.py", role={"kind": "action"})["report"]
    assert (trial["logs"][0]["message"], trial["said"][0]["text"]) == ("••••", f"•••• has {len(KEY)}")
    assert author.call("POST", "/bots/shop/test-runs", tests=None)["passed"]
    assert [file for file in server.folder.rglob("*") if file.is_file() and KEY.encode() in file.read_bytes()] == []


def test_commands_without_a_server_read_the_environment(tmp_path):
    folder = write_files(tmp_path / "shop", FILES)
    Installation(tmp_path).run("test", folder)
    done = Installation(tmp_path, TALKLOOM_BOT_SECRET_KEY=KEY).run("chat", folder, stdin="/go\n")
    assert f"•••• has {len(KEY)}" in done.stdout
    assert "Give it as the environment variable TALKLOOM_BOT_VARIABLE_SHOP." in done.stderr
    assert KEY not in done.stdout + done.stderr
