"""The manual's commands and requests, typed into a shell beside one server that has the example bots."""

import json
import os
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from runtime.web.policy import parse_policy
from tests.docs.manual import PAGES, ROOT, block, code_spans, runs
from tests.support.bots import bot_files, flow, text, write_files
from tests.support.clients import ApiConversation, Author, http
from tests.support.product import COMMAND, DATABASE, Installation, Server, eventually
from tests.support.receiver import Receiver
from tests.support.services import needs_services

ADDRESS = "http://127.0.0.1:8000"


def shell(installation, script, status=0):
    path = os.pathsep.join([str(Path(COMMAND).parent), os.environ["PATH"]])
    options = {"env": installation.environment | {"PATH": path}, "cwd": installation.folder, "timeout": 120}
    done = subprocess.run(["bash", "-ec", script], input="", capture_output=True, text=True, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def ask(server, curl):
    assert ADDRESS in curl
    return shell(server, curl.replace(ADDRESS, server.url))


def conversation(server, bot, name):
    opened = ApiConversation(server, server.environment["TALKLOOM_KEY"], bot)
    opened.name = name
    return opened


def without(record, *keys):
    """For what differs from run to run. It must be there all the same."""
    assert set(keys) <= set(record)
    return {key: value for key, value in record.items() if key not in keys}


@pytest.fixture(scope="module")
def receiver():
    with closing(Receiver()) as service:
        yield service


@pytest.fixture(scope="module")
def server(tmp_path_factory, receiver):
    folder = tmp_path_factory.mktemp("manual")
    logs = {"TALKLOOM_LOG_FORMAT": "json", "TALKLOOM_LOG_LEVEL": "info"}
    server = Server(folder, TALKLOOM_ALLOWED_NETWORKS=receiver.address, XDG_CACHE_HOME=str(folder / "cache"), **logs)
    try:
        server.author = Author(server)
        server.environment["TALKLOOM_KEY"] = shell(server, block("chat-api#chat-api") + 'printf %s "$TALKLOOM_KEY"')
        yield server
    finally:
        server.kill()


@pytest.fixture(scope="module")
def shop(server):
    """The files of a deployed bot."""
    files = bot_files({"welcome": flow(text("Hello! How can I help?", id="greet"), examples=["hello"])})
    files["flows/person.yaml"] = block("handover#the-node")
    files["flows/order.yaml"] = "trigger: {examples: [my order]}\n" + block("secrets#using-them")
    server.author.import_bot("shop", files, deploy=True)
    return files


@pytest.fixture
def stopped(server, tmp_path):
    """A copy of the server's installation, which no server uses."""
    home = Path(server.environment["TALKLOOM_HOME"])
    (copy := tmp_path / ".local/share/talkloom").mkdir(parents=True)
    shutil.copy(home / "secret-key", copy)
    with closing(sqlite3.connect(home / DATABASE)) as source, closing(sqlite3.connect(copy / DATABASE)) as target:
        source.backup(target)
    return Installation(tmp_path, HOME=str(tmp_path), TALKLOOM_HOME=str(copy))


@runs(key="chat-api#chat-api", curl="chat-api#sending-a-message", answer="chat-api#sending-a-message:2")
def test_a_message(server, key, curl, answer):
    assert "export TALKLOOM_KEY=" in key  # the fixture has run it
    assert json.loads(ask(server, curl)) == json.loads(answer)


@runs(curl="chat-api#streaming", answer="chat-api#streaming:2")
def test_a_stream(server, curl, answer):
    assert ask(server, curl).strip() == answer.strip()


@runs(curl="rasa#rasas-rest-channel", answer="rasa#rasas-rest-channel:2")
def test_the_rest_channel(server, curl, answer):
    assert json.loads(ask(server, curl)) == json.loads(answer)


@runs(command="teams#api-keys")
def test_a_narrow_key(server, command):
    guest = ApiConversation(server, shell(server, command).strip(), "guesthouse")
    assert guest.texts("/book") == ["What name shall I book it under?"]
    assert http.get(guest.url, headers=guest.headers).status_code == 403


@runs(code="integrations#the-openai-compatible-endpoint", printed="integrations#the-openai-compatible-endpoint:2")
def test_the_openai_client(server, monkeypatch, capsys, code, printed):
    monkeypatch.setenv("TALKLOOM_KEY", server.environment["TALKLOOM_KEY"])
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert ADDRESS in code
    exec(code.replace(ADDRESS, server.url), {})
    assert capsys.readouterr().out == printed


@runs(body="integrations#webhooks", check="integrations#checking-the-signature")
def test_a_webhook(server, receiver, body, check):
    settings = {"url": f"{receiver.url}/hook", "events": ["form.completed"], "active": True}
    secret = server.author.call("POST", "/bots/guesthouse/webhooks", **settings)["secret"]
    shown = json.loads(body)
    conversation(server, "guesthouse", "demo").send(f"/book{json.dumps(shown['data']['values'])}")
    [received] = eventually(lambda: receiver.got["/hook"])
    assert without(received.json, "timestamp") == without(shown, "timestamp")
    exec(check, names := {})
    assert names["is_genuine"](secret, received.headers, received.body)
    assert not names["is_genuine"](secret, received.headers, received.body + b" ")


@runs(tag="widget#widget-and-chat-page", signing="widget#signed-in-customers")
def test_the_widget(server, tag, signing):
    path, bot = re.fullmatch(r'<script src="https://[^/]+(.+?)" data-bot="(.+?)" async></script>\n', tag).groups()
    server.author.call("PUT", f"/bots/{bot}/widget/publication", published=True)
    assert "javascript" in http.get(server.url + path).raise_for_status().headers["Content-Type"]
    http.get(f"{server.url}/chat/{bot}").raise_for_status()

    exec(signing, names := {"secret": server.author.call("POST", f"/bots/{bot}/widget/secret")["secret"]})
    visitor = {"Authorization": f"Bearer {'a' * 64}", "Talkloom-User": names["token"]}
    http.post(f"{server.url}/api/widget/{bot}/conversation", json={"id": "1"}, headers=visitor).raise_for_status()
    key = conversation(server, bot, "any").headers
    assert '"Ada"' in http.get(f"{server.url}/api/v1/bots/{bot}/users/4711", headers=key).raise_for_status().text


@runs(entry="operations#logs")
def test_a_turn_in_the_log(server, entry):
    conversation(server, "guesthouse", "c42").send("hello")
    [line] = eventually(lambda: re.findall(r'.*"c42".*\n', server.log))
    assert without(json.loads(line), "time", "milliseconds") == without(json.loads(entry), "time", "milliseconds")


def test_the_table_of_metrics(server):
    served = http.get(f"{server.url}/metrics", headers=conversation(server, "any", "any").headers).text
    table = PAGES["operations"].read_text().partition("| `talkloom_…` |")[2].partition("\n\n")[0]
    assert set(re.findall(r"^\| `(\w+)`", table, re.MULTILINE)) == set(re.findall(r"# TYPE talkloom_(\w+)", served))


def test_the_routes_of_the_chat_api(server):
    described = http.get(f"{server.url}/api/v1/openapi.json").json()["paths"]
    patterns = [re.sub(r"\{\w+\}", "[^/]+", path) for path in described] + ["/api/v1(/docs|/openapi.json)?"]
    manual = "\n".join(page.read_text() for page in PAGES.values())
    named = set(re.findall(r"/api/v1[\w{}/.-]*", manual))
    named |= {f"/api/v1{span.split()[1]}" for span in code_spans("integrations") if re.match("GET |POST ", span)}
    assert [path for path in named if not any(re.fullmatch(pattern, path) for pattern in patterns)] == []
    assert [pattern for pattern in patterns if not any(re.fullmatch(pattern, path) for path in named)] == []


@runs(commands="getting-started#in-the-terminal", test="testing#on-the-command-line", node="knowledge#knowledge")
def test_a_folder_is_exported_changed_tested_and_deployed(server, commands, test, node):
    export, rest = commands.split("\n", 1)
    shell(server, export)
    questions = """steps:
      - {user: Are dogs welcome, contains: Garden rooms}
      - {user: Who won the chess olympiad, bot: Please ask at the front desk.}"""
    changes = {"tests/printed.yaml": test, "flows/help.yaml": node, "tests/questions.yaml": questions}
    write_files(server.folder / "my-bot", changes)
    assert "5 passed, 0 failed." in shell(server, rest)
    assert conversation(server, "my-bot", "first").texts("Who won at chess?") == ["Please ask at the front desk."]


@runs(commands="replay#replay-before-deploy", report="replay#replay-before-deploy:2")
def test_a_replay(server, shop, commands, report):
    for name in ("anna", "ben"):
        conversation(server, "shop", name).send("hello")
    write_files(
        server.folder / "shop", shop | {"flows/welcome.yaml": shop["flows/welcome.yaml"].replace("Hello!", "Welcome!")}
    )
    assert re.sub(r"\d+", "N", shell(server, commands, status=1)).endswith(re.sub(r"\d+", "N", report))


@runs(curl="chat-api#during-a-handover", answer="chat-api#during-a-handover:2")
@pytest.mark.usefixtures("shop")
def test_news_from_a_person(server, curl, answer):
    assert conversation(server, "shop", "anna-3").send("/person")["handover"] == {"status": "waiting", "turn": 1}
    [entry] = server.author.call("GET", "/inbox")["entries"]
    deed = {"id": "1", "do": "attend", "text": "Hello, how can I help?"}
    server.author.send("POST", f"/bots/shop/inbox/{entry['id']}", json=deed).raise_for_status()
    assert json.loads(ask(server, curl)) == json.loads(answer)


@runs(commands="secrets#setting-them", node="secrets#using-them")
def test_a_secret_and_a_variable_reach_a_request(server, shop, receiver, commands, node):
    assert node in shop["flows/order.yaml"]
    (server.folder / "key.txt").write_text("the key of the shop\n")
    commands, replaced = re.subn(r"https://[^/]+", receiver.url, commands)
    assert replaced == 1
    shell(server, commands)
    buyer = conversation(server, "shop", "buyer")  # a server may take a second to see what a command has set
    [received] = eventually(lambda: buyer.send("my order", user={"id": "7"}) and receiver.got["/v1/orders"])
    assert (received.headers["authorization"], received.json) == ("Bearer the key of the shop", {"customer": "7"})


@runs(commands="rasa#coming-from-rasa")
def test_a_rasa_project_comes_over(server, commands):
    project = {
        "domain.yml": "{version: '3.1', intents: [weather], responses: {utter_weather: [{text: Calm seas.}]}}",
        "data/rules.yml": "rules: [{rule: weather, steps: [{intent: weather}, {action: utter_weather}]}]",
    }
    write_files(server.folder / "my-project", project)
    shell(server, commands)
    assert conversation(server, "converted", "first").texts("/weather") == ["Calm seas."]


@runs(commands="operations#backup-and-restore")
def test_a_backup_is_restored(stopped, commands):
    assert re.fullmatch(r"Saved (\d+) rows .*\nRestored \1 rows, .*\n", shell(stopped, commands))


@needs_services
@runs(commands="operations#from-sqlite-to-postgresql")
def test_the_move_to_postgresql(stopped, postgres, commands):
    commands, replaced = re.subn(r"postgres://\S+", postgres.new_database(), commands)
    assert replaced == 1
    assert re.fullmatch(r"Saved (\d+) rows .*\nRestored \1 rows, .*\n", shell(stopped, commands))


@runs(command="scale-out#https")
def test_the_settings_for_https(tmp_path, command):
    program = "from talkloom.settings import *; print(SESSION_COOKIE_SECURE, ALLOWED_HOSTS[-1])"
    script = command.replace("talkloom serve", shlex.join([sys.executable, "-c", program]))
    assert shell(Installation(tmp_path), script) == "True chat.example.com\n"


@runs(command="confinement#networks")
def test_the_allowed_networks(tmp_path, command):
    listed = shell(Installation(tmp_path), command.replace("talkloom serve", "printenv TALKLOOM_ALLOWED_NETWORKS"))
    policy = parse_policy(listed.strip())
    assert [policy.refusal(*end) for end in [("10.20.3.4", 80), ("127.0.0.1", 5055), ("::1", 5055)]] == [None] * 3
    assert policy.refusal("127.0.0.1", 5056)


@runs(commands="scale-out#docker-compose")
def test_the_env_file_has_what_compose_asks_for(tmp_path, commands):
    shell(Installation(tmp_path), commands)
    written = dict(line.split("=", 1) for line in (tmp_path / ".env").read_text().splitlines())
    assert set(written) == set(re.findall(r"\$\{(\w+)", (ROOT / "compose.yaml").read_text()))
    assert len(written["TALKLOOM_SECRET_KEY"]) == 64
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600
