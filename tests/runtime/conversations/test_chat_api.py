import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.bots import action, bot_files, flow, form, form_validator, llm, processor, run, text
from tests.support.clients import ApiConversation, http, import_bot
from tests.support.model_server import text_reply
from tests.support.product import Server

FILES = bot_files(
    {
        "chat": flow(llm("stream"), examples=None),
        "sorry": flow(text("SORRY"), examples=None),
        "count": flow(run("count.py"), text("{{ n }}", buttons=[{"title": "Again", "payload": "/count"}])),
        "stay": flow(
            form({"day": "date", "n": "integer"}, validator={"script": "check.py"}), text("{{ day.year + n }}")
        ),
    },
    {
        "post.py": processor("stream", "return 1 / 0 if given == 'boom' else given.upper()"),
        "check.py": form_validator("print('inner')\nassert slots['n'], 'inner'\nreturn slots"),
        "count.py": action("""
            n = api.get_slot("n", 0)
            await asyncio.sleep(0.01)
            api.slots.update(n=n + 1, key=api.idempotency_key, conversation=api.conversation_id)
        """),
    },
    fallback_flow="chat",
    error_flow="sorry",
    understanding="rules",
)


@pytest.fixture(scope="module")
def server(tmp_path_factory, shared_model_server):
    running = Server(tmp_path_factory.mktemp("server"), **shared_model_server.environment)
    import_bot(running, "bot", FILES, "--deploy")
    running.key = running.run("key").stdout.removesuffix("\n")
    yield running
    running.kill()


@pytest.fixture
def chat(server, model_server):
    return ApiConversation(server, server.key, "bot")


def test_an_answer_has_messages_slots_and_public_events(chat):
    assert chat.send('/stay{"day": "2031-01-02", "n": 1}') == {
        "messages": [{"text": "2032", "buttons": []}],
        "slots": {"day": "2031-01-02", "n": 1},
        "events": [
            {
                "type": "FormValidationSuccessEvent",
                "payload": {"form_name": "details", "validated_slots": {"day": "2031-01-02", "n": 1}},
            }
        ],
    }


def test_a_stream_sends_text_as_it_comes_and_ends_with_done(chat, model_server):
    model_server.queue(text_reply("a\u2028", rest := threading.Event(), "b"))
    frames = chat.stream("hi")
    assert next(frames) == {"type": "delta", "text": "A\u2028"}
    rest.set()
    assert list(frames) == [
        {"type": "delta", "text": "B"},
        {"type": "message", "text": "A\u2028B", "buttons": []},
        {"type": "done", "slots": {}, "events": []},
    ]
    assert chat.stored()["messages"] == [{"role": "user", "text": "hi"}, {"role": "assistant", "text": "A\u2028B"}]


def test_a_message_that_breaks_off_is_aborted_and_not_stored(chat):
    frames = [(frame["type"], frame.get("text")) for frame in chat.stream("slowly: a|boom", id="1")]
    assert frames == [("delta", "A"), ("abort", None), ("delta", "SORRY"), ("message", "SORRY"), ("done", None)]
    assert [message["text"] for message in chat.stored()["messages"][1:]] == ["SORRY"]
    assert [frame["type"] for frame in chat.stream("again", id="1")] == ["delta", "message", "done"]


def test_logs_and_tracebacks_go_to_the_servers_log_and_not_to_callers(chat, server):
    assert "inner" not in chat.post(text='/stay{"day": "2031-01-02", "n": 0}').text
    assert 'File "scripts/check.py", line 6' in server.log


def test_turns_queue_and_a_repeated_id_runs_once(chat):
    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(lambda number: chat.send("/count", id=f"m{number // 2}"), range(16)))
    assert answers[::2] == answers[1::2]
    assert sorted(answer["slots"]["n"] for answer in answers[::2]) == list(range(1, 9))
    assert len({answer["slots"]["key"] for answer in answers}) == 8
    assert answers[0]["slots"]["conversation"] == chat.name


def test_a_turn_is_finished_and_stored_when_its_client_leaves(chat, model_server):
    model_server.queue(text_reply("a", rest := threading.Event(), "b"))
    frames = chat.stream("hi", id="once")
    next(frames)
    frames.close()
    rest.set()
    assert (chat.send("hi", id="once")["messages"][0]["text"], len(model_server.requests)) == ("AB", 1)


def test_the_model_sees_a_window_of_the_history_since_the_last_restart(chat, model_server):
    for number in range(15):
        chat.send(f"say: r{number}")
    assert [m["content"] for m in model_server.requests[-1]["messages"][1:3]] == ["say: r2", "R2"]
    chat.send("/restart")
    chat.send("hi")
    assert "R14" not in str(model_server.requests[-1]) + str(chat.stored())


def test_tomorrow_counts_from_sent_at(chat):
    chat.send("/stay")
    assert chat.send("tomorrow", sent_at="2031-12-31T23:30:00-02:00")["slots"]["day"] == "2032-01-02"


@pytest.mark.parametrize(
    "said", ["a\x00b", "half \ud83d", "", '/stay{"day": "\\ud83d", "n": NaN}', "x" * 20_000], ids=len
)
def test_odd_messages_are_turns_like_any_other(chat, said):
    assert chat.send(said)["messages"]
    assert chat.stored()["messages"][0]["text"] == said.replace("\0", "").replace("\ud83d", "\ufffd")


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b'{"text": "%b"}' % (b"x" * 20_001), 422, "text: String should have at most 20000 characters"),
        (b'{"text": "%b"}' % (b"x" * 400_000), 413, "20000 characters"),
        (b"{}", 422, "text: Field required"),
        (b'{"text": "a", "sent_at": "0001-01-01T00:00Z"}', 422, "sent_at"),
        (b"[]", 400, "not a JSON object"),
        (b"\xff", 400, "not a JSON object"),
        (b"[" * 100_000, 400, "nested too deeply"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_is_refused_with_its_cause(chat, content, status, cause):
    response = http.post(f"{chat.url}/messages", content=content, headers=chat.headers)
    assert response.status_code == status
    assert cause in response.json()["detail"]


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}, {"Authorization": "Bearer"}])
def test_every_route_needs_a_key(chat, headers):
    chat.send("/count")
    assert http.post(f"{chat.url}/messages", json={"text": "hi"}, headers=headers).status_code == 401
    assert http.get(chat.url, headers=headers).status_code == 401


def test_what_does_not_exist_is_404(server, chat):
    assert http.get(chat.url, headers=chat.headers).status_code == 404
    import_bot(server, "draft-only", FILES)
    for bot, cause in [("nobody", "There is no bot 'nobody'."), ("draft-only", "has not been deployed")]:
        response = ApiConversation(server, server.key, bot).post(text="hi", stream=True)
        assert (response.status_code, cause in response.json()["detail"]) == (404, True)


def test_the_api_describes_itself_and_loads_nothing_from_elsewhere(server):
    paths = http.get(f"{server.url}/api/v1/openapi.json").json()["paths"]
    assert "post" in paths["/api/v1/bots/{bot}/conversations/{conversation}/messages"]
    assert "https://" not in http.get(f"{server.url}/api/v1/docs").raise_for_status().text


def test_an_open_form_keeps_its_deployment_and_survives_a_kill(start_server):
    def version(word):
        return bot_files({"go": flow(form({"day": "date", "n": "integer"}), text(word + " {{ day.year }}"))})

    server = start_server()
    import_bot(server, "bot", version("first"), "--deploy")
    key = server.run("key").stdout.strip()
    early, late = ApiConversation(server, key, "bot"), ApiConversation(server, key, "bot")
    early.send('/go{"day": "2031-01-02"}')
    server.kill()
    server.start()
    whole = '/go{"day": "2032-01-02", "n": 1}'
    import_bot(server, "bot", version("second"))
    assert late.texts(whole) == ["first 2032"]
    import_bot(server, "bot", version("second"), "--deploy")
    assert late.texts(whole) == ["second 2032"]
    assert early.texts("1") == ["first 2031"]
    assert early.texts(whole) == ["second 2032"]


def test_a_structured_stream_and_a_sensitive_slot_as_callers_see_them(server, model_server):
    script = action("""
        import pydantic
        Tip = pydantic.create_model("Tip", text=(str, ...))
        await api.stream_response_model(await api.a_stream_call_response_model(response_model=Tip, messages=[]))
    """)
    import_bot(server, "tips", bot_files({"go": flow(run("a.py"))}, {"a.py": script}), "--deploy")
    model_server.queue(text_reply('{"text": "a', rest := threading.Event(), 'b"}'))
    frames = ApiConversation(server, server.key, "tips").stream("/go")
    assert next(frames) == {"type": "data", "data": {"text": "a"}}
    rest.set()
    assert list(frames)[-2] == {"type": "message", "text": "", "buttons": [], "data": {"text": "ab"}}

    import_bot(server, "pins", bot_files({"go": flow(form({"pin": {"sensitive": True}}))}), "--deploy")
    chat = ApiConversation(server, server.key, "pins")
    chat.send("/go")
    shown = [chat.send("s3cret", id="1"), chat.send("s3cret", id="1"), chat.stored()]
    assert ("s3cret" in str(shown), shown[0] == shown[1], shown[2]["slots"]["pin"]) == (False, True, "••••")
