"""Secrets and variables in turns, with real workers and a real server on loopback."""

import base64
import json
from dataclasses import replace
from datetime import UTC, datetime
from urllib.parse import quote, quote_plus

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from hypothesis import given
from hypothesis import strategies as st
from pydantic_core import to_json

from runtime.bot.problems import FaultyBot
from runtime.engine.secrecy import MASK, Secrets
from runtime.engine.server_values import ServerValues
from runtime.sdk.redaction import Redaction
from runtime.testing.document import read_document, write_document
from runtime.testing.recording.conversation import PastTurn, record
from tests.support.bots import action, flow, form, llm_bot, make_bot, processor, run, text
from tests.support.chat import Chat

CORE = "Zq7Kx9Wv"
SECRET = f'{CORE}/a+b "ü"{CORE}'
KEY = f"sk-{CORE}{CORE}"


@pytest.fixture
def chat_for(toolbox, chat_model, model_server):
    def opened(bot, model=None, secrets=None, **variables):
        values = ServerValues(secrets or {"ODD": SECRET, "KEY": KEY}, variables)
        return Chat(bot, replace(toolbox.services("test", chat_model if model else None), values=values))

    return opened


@pytest.fixture
async def shop():
    """Echoes each request."""

    async def handle(request):
        heard = {"url": request.raw_path, "key": request.headers.get("X-Key"), "body": await request.text()}
        server.seen.append(heard)
        if "to" in request.query:
            return web.Response(status=307, headers={"Location": request.query["to"]})
        if "refuse" in request.query:
            return web.Response(status=401, text="x" * 285 + heard["key"])
        return web.json_response(heard)

    async with RawTestServer(handle, host="127.0.0.1") as server:
        server.seen, server.base = [], f"http://127.0.0.1:{server.port}"
        yield server


def script_bot(body):
    return make_bot({"go": flow(run("a.py"))}, {"a.py": action(body)})


def http_bot(url, **settings):
    sent = {"method": "POST", "headers": [{"name": "X-Key", "value": "{{ secrets.KEY }}"}], **settings}
    return make_bot({"go": flow({"type": "http", "url": url, **sent})})


def assert_nothing_leaks(chat, reply, caplog):
    kept = [to_json(reply.events).decode(), chat.conversation.state.model_dump_json(), *reply.deltas, caplog.text]
    assert CORE.lower() not in "".join(kept).lower()


@pytest.mark.parametrize("spell", [str, str.upper, repr, quote, quote_plus, json.dumps, lambda s: repr(s.encode())])
def test_a_secret_is_found_in_each_spelling(spell):
    assert Secrets(frozenset([SECRET])).hidden(f"a{spell(SECRET)}z").strip("b'\"az") == MASK


@pytest.mark.parametrize("user", ["", "a:", "ab:", "abc:"])
@pytest.mark.parametrize("encode", [base64.b64encode, base64.urlsafe_b64encode])
def test_a_secret_is_found_in_basic_auth(user, encode):
    before, after = Secrets(frozenset([SECRET])).hidden(encode(f"{user}{SECRET}:".encode()).decode()).split(MASK)
    assert (len(before) <= 6, len(after) <= 5) == (True, True)


@given(st.lists(st.sampled_from([SECRET, KEY, KEY[:9], "İ ", "sk", quote(SECRET)])), st.integers(1, 30))
def test_the_cuts_of_a_stream_change_nothing(parts, size):
    secrets, whole = Secrets(frozenset([SECRET, KEY])), "|".join(parts)
    redaction = Redaction(secrets)
    sent = [redaction.feed(whole[at : at + size]) for at in range(0, len(whole), size)]
    expected = "|".join(MASK if CORE in part else part for part in parts)
    assert "".join(sent) + redaction.feed("", last=True) == secrets.hidden(whole) == expected


async def test_a_script_reads_a_secret_and_nothing_keeps_it(chat_for, caplog):
    body = """
        key = api.secret("ODD")
        print("key", key)
        print("x" * 3990 + key)
        api.set_slot("kept", {key: [(key,)], "length": len(key), "stage": api.variable("STAGE")})
        await api.utter(f"It is {key}.", [{"title": key, "payload": key}])
        raise KeyError(key)
    """
    reply = await (chat := chat_for(script_bot(body), STAGE="staging")).send("/go")
    assert reply.slots["kept"] == {MASK: [(MASK,)], "length": len(SECRET), "stage": "staging"}
    assert reply.texts[0] == f"It is {MASK}."
    assert reply.payloads("ScriptLogEvent")[0].message == f"key {MASK}"
    assert reply.failure.message == f"KeyError: '{MASK}'"
    assert_nothing_leaks(chat, reply, caplog)


@pytest.mark.parametrize("line", ["int('x' * 185 + api.secret('KEY'))", "api.set_slot(api.secret('KEY'), 1)"])
async def test_a_secret_that_an_error_cuts_short_or_that_names_a_slot_is_masked(chat_for, caplog, line):
    reply = await (chat := chat_for(script_bot(line))).send("/go")
    assert MASK in to_json(reply.events).decode()
    assert_nothing_leaks(chat, reply, caplog)


async def test_a_secret_that_comes_in_pieces_is_masked(chat_for, caplog):
    script = processor("stream", "return api.secret('KEY')[:6] if given == '1' else given")
    chat = chat_for(llm_bot("stream", script), model=True)
    reply = await chat.send(f"say: Take |1|{KEY[6:12]}|{KEY[12:]}| now.")
    assert "".join(reply.deltas) == reply.texts[0] == f"Take {MASK} now."
    assert reply.only("ScriptRunEvent").result == f"Take {MASK} now."


async def test_a_validator_can_compare_an_answer_with_a_secret(chat_for, caplog):
    fields = {"word": {"type": "text", "validator": {"script": "v.py"}}, "name": "text"}
    scripts = {"v.py": "if value != tracker_api.secret('KEY'):\n    raise ValueError('No.')"}
    chat = chat_for(make_bot({"go": flow(form(fields))}, scripts))
    assert (await chat.send("/go", "guess")).texts[0] == "No."
    reply = await chat.send(KEY)
    assert (reply.texts, reply.slots["word"]) == (["name?"], MASK)
    assert_nothing_leaks(chat, reply, caplog)


async def test_what_is_missing_is_named(chat_for):
    reply = await chat_for(script_bot("api.secret('OTHER')")).send("/go")
    assert "The secret OTHER is not set. Set it under Settings" in reply.failure.message
    reply = await chat_for(make_bot({"go": flow(text("{{ variables.KEY }}"))})).send("/go")
    assert "The variable KEY is not set." in reply.failure.message
    caught = "try:\n    api.variable('A')\nexcept NotSet:\n    await api.utter('none')"
    assert (await chat_for(script_bot(caught)).send("/go")).texts == ["none"]


async def test_a_request_carries_secrets_and_its_echo_is_masked(chat_for, shop, caplog):
    url, body = "{{ variables.SHOP }}/orders?k={{ secrets.ODD }}", [{"name": "k", "value": "{{ secrets.ODD }}"}]
    chat = chat_for(http_bot(url, body=body, save=[{"slot": "echo"}]), SHOP=f"{shop.base}/v1/")
    reply = await chat.send("/go")
    (heard,) = shop.seen
    assert (heard["url"], heard["key"]) == (f"/v1/orders?k={quote(SECRET, safe='')}", KEY)
    assert json.loads(heard["body"]) == {"k": SECRET}
    assert reply.slots["echo"] == {"url": f"/v1/orders?k={MASK}", "key": MASK, "body": f'{{"k":"{MASK}"}}'}
    assert_nothing_leaks(chat, reply, caplog)


async def test_a_recording_holds_neither_the_secret_nor_this_servers_host(chat_for, shop):
    chat = chat_for(bot := http_bot("{{ variables.SHOP }}/orders"), SHOP=shop.base)
    reply = await chat.send("/go")
    test, _ = record(bot, [PastTurn(reply.events, chat.conversation.state, datetime.now(UTC))])
    (stand_in,) = test.steps[0].stand_ins.values()
    assert (stand_in.request.url, stand_in.data["key"]) == (None, MASK)


def test_a_tests_variables_survive_the_editor():
    document = read_document("tests/a.yaml", "variables: {N: 05, FLAG: true}\nsteps: [{user: hi}]\n")
    written = write_document(document, "tests/a.yaml", None)
    assert read_document("tests/a.yaml", written).variables == {"N": "05", "FLAG": "true"}


async def test_a_refusal_is_masked_before_it_is_cut(chat_for, shop, caplog):
    reply = await (chat := chat_for(http_bot(f"{shop.base}/?refuse"))).send("/go")
    assert reply.failure.message.endswith(f"x{MASK}")
    assert_nothing_leaks(chat, reply, caplog)


async def test_a_secret_can_be_the_whole_url(chat_for, shop, caplog):
    chat = chat_for(http_bot("{{ secrets.KEY }}"), secrets={"KEY": f"{shop.base}/hook/{CORE}/all"})
    assert_nothing_leaks(chat, await chat.send("/go"), caplog)
    assert shop.seen[0]["url"] == f"/hook/{CORE}/all"


async def test_a_body_does_not_follow_a_redirect_to_another_origin(chat_for, shop):
    bot = http_bot(f"{shop.base}/?to=http://localhost:{shop.port}/", body=[{"name": "k", "value": "{{ secrets.KEY }}"}])
    assert "a body is not sent on" in (await chat_for(bot).send("/go")).failure.message
    assert len(shop.seen) == 1


@pytest.mark.parametrize("base", ["", "https://", "shop.example", "ftp://shop.example"])
async def test_a_base_must_name_a_host(chat_for, base):
    reply = await chat_for(http_bot("{{ variables.SHOP }}/{{ id }}"), SHOP=base).send("/go")
    assert reply.failure.message.startswith("SHOP must be a URL")


async def test_no_slot_stands_in(chat_for, shop):
    stand_in = "api.set_slot('variables', {'A': 'slot'}); api.set_slot('secrets', {'KEY': 'slot'})"
    request = {"type": "http", "url": shop.base + "/{{ secrets.KEY }}/{{ variables.A }}"}
    branch = {"type": "condition", "branches": [{"when": "variables.N > 8", "next": "end"}]}
    nodes = run("a.py"), request, branch, text("small"), text("{{ variables.A }}", id="end")
    reply = await chat_for(make_bot({"go": flow(*nodes)}, {"a.py": action(stand_in)}), A="a/b", N="10").send("/go")
    assert (reply.texts, shop.seen[0]["url"]) == (["a/b"], f"/{KEY}/a%2Fb")


@pytest.mark.parametrize(
    ("node", "cause"),
    [
        (text("{{ secrets.KEY }}"), "only HTTP requests and scripts"),
        ({"type": "set", "slots": [{"name": "a", "value": "{{ secrets.KEY }}"}]}, "only HTTP requests and scripts"),
        ({"type": "condition", "branches": [{"when": "secrets.KEY > 'm'"}]}, "only HTTP requests and scripts"),
        ({"type": "http", "url": "https://shop.example/{{ secrets[name] }}"}, "write the name out"),
        ({"type": "http", "url": "{{ variables.SHOP }}{{ id }}"}, "a slot cannot choose it"),
        ({"type": "http", "url": "{{ shop or variables.SHOP }}/a"}, "a slot cannot choose it"),
    ],
)
def test_other_ways_to_read_them_are_problems(node, cause):
    with pytest.raises(FaultyBot, match=cause):
        make_bot({"go": flow(node)})


async def test_the_words_mean_nothing_outside_of_tags(chat_for):
    bot = make_bot({"go": flow(text("No secrets.Here {{ 'variables.A' }}"))})
    assert (await chat_for(bot).send("/go")).texts == ["No secrets.Here variables.A"]
