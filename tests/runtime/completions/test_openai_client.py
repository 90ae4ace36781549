"""OpenAI's own client, against a real server."""

import threading
import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx2
import openai
import pytest

from runtime.completions.wording import REMARKS, Writer
from runtime.engine.events import BotMessage, Source
from tests.support.bots import action, bot_files, flow, form, llm, processor, run, text
from tests.support.clients import Author, http
from tests.support.model_server import Reply, text_reply
from tests.support.product import Server
from tests.support.services import PROGRAMS, cluster_variables

SEAT = {"type": "choice", "choices": ["inside", "terrace"]}
PIN = {"type": "text", "sensitive": True}
FILES = bot_files(
    {
        "chat": flow(llm("stream"), examples=None),
        "sorry": flow(text("SORRY"), examples=None),
        "book": flow(
            text("Gladly."),
            form({"name": "text", "guests": "integer", "seat": SEAT}),
            run("ticket.py"),
            text("{{ name }} {{ guests }} {{ seat }} {{ ticket }}"),
        ),
        "cart": flow(run("ticket.py"), form({"item": "text"}), text("{{ item }} {{ ticket }}")),
        "login": flow(form({"pin": PIN, "go": "boolean"}), text("{{ pin == '1111' }}")),
        "order": flow(llm(), run("ticket.py"), text("{{ ticket }}")),
        "again": flow(text("Again?", buttons=[{"title": "Book now", "payload": "/book"}])),
        "human": flow({"type": "handover"}, text("Back.")),
    },
    {
        "post.py": processor("stream", "return 1 / 0 if given == 'boom' else given.upper()"),
        "ticket.py": action("api.set_slot('ticket', os.urandom(8).hex())"),
    },
    fallback_flow="chat",
    error_flow="sorry",
    understanding="rules",
)
OPENING, SEATS = "Gladly.\n\nname?", "seat?\n\n- inside\n- terrace"
SAYS = REMARKS["en"]


@pytest.fixture(scope="module")
def author(tmp_path_factory, shared_model_server, request):
    services = [request.getfixturevalue(name) for name in ("postgres", "redis") if PROGRAMS]
    variables = cluster_variables(*services) if services else {}
    server = Server(tmp_path_factory.mktemp("server"), **shared_model_server.environment, **variables)
    author = Author(server)
    author.import_bot("bot", FILES, deploy=True)
    for name in ("Other", "Undeployed"):
        author.call("POST", "/bots", name=name)
    author.call("POST", "/bots/other/deployments", note="")
    yield author
    server.kill()


@pytest.fixture
def connect(author, model_server):
    """Each has a key of its own, and so shares no history with another."""

    def connected(**terms):
        key = author.call("POST", "/keys", name="test", **terms)["key"]
        return openai.OpenAI(base_url=f"{author.server.url}/api/v1", api_key=key, http_client=http)

    return connected


@pytest.fixture
def client(connect):
    return connect()


class Chat:
    """A chat window: it keeps the messages, and sends the last `window` of them."""

    def __init__(self, client, messages=(), window=1000, **options):
        self.client, self.messages, self.window, self.options = client, list(messages), window, options

    def say(self, *texts):
        for content in texts:
            self.messages.append({"role": "user", "content": content})
            create = self.client.chat.completions.with_raw_response.create
            raw = create(model="bot", messages=self.messages[-self.window :], **self.options)
            self.conversation, answer = raw.headers.get("X-Talkloom-Conversation"), raw.parse()
            if self.options.get("stream"):
                said = "".join(chunk.choices[0].delta.content or "" for chunk in answer)
            else:
                said = answer.choices[0].message.content
            self.messages.append({"role": "assistant", "content": said})
        return said

    def edit(self, content, back=1):
        del self.messages[-2 * back :]
        return self.say(content)

    def regenerate(self):
        return self.edit(self.messages[-2]["content"])

    def stored(self):
        url = f"{self.client.base_url}bots/bot/conversations/{self.conversation}"
        return http.get(url, headers={"Authorization": f"Bearer {self.client.api_key}"}).json()

    def user_said(self):
        return [message["text"] for message in self.stored()["messages"] if message["role"] == "user"]


def test_a_key_lists_and_reaches_its_deployed_bots(client, connect):
    names = {model.id: model.name for model in client.models.list()}
    assert [names.get(bot) for bot in ("bot", "other", "undeployed")] == ["Test", "Other", None]
    assert client.models.retrieve("bot").object == "model"
    narrow = connect(bots=["other"])
    assert [model.id for model in narrow.models.list()] == ["other"]
    for attempt in (lambda: narrow.models.retrieve("bot"), lambda: Chat(narrow).say("hi")):
        with pytest.raises(openai.PermissionDeniedError):
            attempt()
    limited = Chat(connect(per_minute=1))
    with pytest.raises(openai.RateLimitError) as refused:
        limited.say("/again", "/again", "/again")  # a minute may end after the first
    assert refused.value.code == "rate_limit_exceeded"


@pytest.mark.parametrize(
    ("asked", "error", "words"),
    [
        ({"model": "undeployed"}, openai.NotFoundError, "'undeployed'"),
        ({"extra_headers": {"Authorization": "Bearer wrong"}}, openai.AuthenticationError, "Unauthorized"),
        ({"messages": []}, openai.BadRequestError, "messages"),
        ({"messages": [{"role": "assistant", "content": "Hi"}]}, openai.BadRequestError, "the user's"),
        ({"messages": [{"role": "user", "content": [{"type": "image_url"}]}]}, openai.BadRequestError, "images"),
        ({"messages": [{"role": "user", "content": "x" * 20_001}]}, openai.BadRequestError, "20000"),
        ({"n": 2}, openai.BadRequestError, "n: "),
        ({"response_format": {"type": "json_object"}}, openai.BadRequestError, "response_format"),
        ({"metadata": {"conversation": "a\nb"}}, openai.BadRequestError, "printable"),
    ],
)
def test_a_refusal_has_openais_shape_and_names_its_cause(client, asked, error, words):
    with pytest.raises(error) as refused:
        client.chat.completions.create(**{"model": "bot", "messages": [{"role": "user", "content": "hi"}]} | asked)
    assert words in refused.value.body["message"]


@pytest.mark.parametrize("stream", [False, True])
def test_a_form_is_filled_in_with_nothing_but_the_history(client, stream):
    chat = Chat(client, stream=stream)
    said = [chat.say(words) for words in ("/again", "book now", "Ada", "4")]
    assert said == ["Again?\n\n- Book now", OPENING, "guests?", SEATS]
    assert chat.say("terrace").startswith("Ada 4 terrace ")
    assert chat.user_said() == ["/again", "book now", "Ada", "4", "terrace"]


def test_a_stream_comes_as_it_is_written_and_ends_with_the_usage(client, model_server):
    gate, usage = threading.Event(), {"choices": [], "usage": {"prompt_tokens": 7, "completion_tokens": 2}}
    model_server.queue(Reply([*text_reply("one", gate, " two").items, usage]))
    messages = [{"role": "system", "content": "Be a pirate."}, {"role": "user", "content": "hi"}]
    with client.chat.completions.stream(model="bot", messages=messages, stream_options={"include_usage": True}) as got:
        assert next(event.delta for event in got if event.type == "content.delta" and event.delta) == "ONE"
        gate.set()
        whole = got.get_final_completion()
    assert (whole.choices[0].message.content, whole.choices[0].finish_reason) == ("ONE TWO", "stop")
    assert (whole.usage.prompt_tokens, whole.usage.total_tokens) == (7, 9)
    assert "pirate" not in str(model_server.requests)


def test_a_reply_that_breaks_off_is_left_out_or_else_disowned(client):
    assert Chat(client).say("slowly: so|boom") == "SORRY"
    assert Chat(client, stream=True).say("slowly: so|boom") == f"SO\n\n{SAYS.broke_off}\n\nSORRY"


def test_people_with_the_same_lines_each_have_a_conversation_and_a_hidden_slot_of_their_own(client):
    chats = [Chat(client) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(lambda chat: chat.say("/cart"), chats)) == {"item?"}
        assert len(set(pool.map(lambda chat: chat.say("tea"), chats))) == 6
    assert len({chat.conversation for chat in chats}) == 6
    # Nothing tells who of them is asking, so nobody's ticket is shown or copied.
    with pytest.raises(openai.ConflictError, match="`user`"):
        Chat(client, chats[0].messages).regenerate()
    assert chats[0].edit("coffee").startswith(SAYS.lost)
    assert chats[0].stored()["slots"] == {}


def test_user_tells_such_people_apart(client):
    ada, bob = Chat(client, user="ada"), Chat(client, user="bob")
    assert ada.say("/cart") == bob.say("/cart")
    ticket = ada.stored()["slots"]["ticket"]
    assert (ada.say("tea"), ada.edit("milk")) == (f"tea {ticket}", f"milk {ticket}")
    assert ticket not in bob.say("tea")


def test_values_that_are_masked_still_tell_histories_apart(client):
    right, wrong = Chat(client), Chat(client)
    assert right.say("/login", "1111") == wrong.say("/login", "2222")
    assert right.user_said() == wrong.user_said()
    assert (right.say("yes"), wrong.say("yes")) == ("True", "False")


def test_regenerating_books_once_and_editing_branches(client):
    chat = Chat(client)
    booked, first = chat.say("/book", "Ada", "4", "inside"), chat.conversation
    assert (chat.regenerate(), chat.conversation) == (booked, first)
    before = Chat(client, chat.messages)
    assert chat.edit("5", back=2) == SEATS
    assert chat.say("terrace").startswith("Ada 5 terrace ")
    assert (chat.user_said(), chat.conversation.partition(".")[0]) == (["/book", "Ada", "5", "terrace"], first)
    assert (before.say("say: on"), before.user_said()) == ("ON", ["/book", "Ada", "4", "inside", "say: on"])
    client.delete(f"/bots/bot/conversations/{chat.conversation}", cast_to=object)
    assert "messages" not in before.stored(), "the copy and its origin hold the same words, so both are erased"


def test_regenerating_asks_the_model_again_if_nothing_else_was_done(client, model_server):
    model_server.queue(*map(text_reply, "abcd"))
    chat = Chat(client)
    assert [chat.say("hi", "more"), chat.regenerate()] == ["B", "C"]
    assert [message["text"] for message in chat.stored()["messages"]] == ["hi", "A", "more", "C"]
    assert chat.say("/order") == chat.regenerate()
    assert len(model_server.requests) == 4


def test_the_clients_own_retry_joins_its_first_attempt(client, model_server):
    gate, attempts = threading.Event(), []
    model_server.queue(text_reply("do", gate, "ne"))

    def on_response(response):
        attempts.append(response)
        if len(attempts) == 1:
            raise httpx2.ReadTimeout("The connection drops while the model is writing.")

    hooks = {"request": [lambda _: attempts and gate.set()], "response": [on_response]}
    chat = Chat(client.with_options(http_client=httpx2.Client(trust_env=False, event_hooks=hooks)), stream=True)
    assert chat.say("/order").startswith("done\n\n")
    assert (len(attempts), len(model_server.requests), chat.user_said()) == (2, 1, ["/order"])


def test_an_idempotency_key_gives_the_first_answer(client):
    first, second, other = (Chat(client, extra_headers={"Idempotency-Key": key}).say("/order") for key in "aab")
    assert first == second != other


def test_a_history_is_found_whatever_the_client_does_to_its_form(client):
    chat = Chat(client, [{"role": "system", "content": "It is 9:00."}, {"role": "assistant", "content": "Welcome!"}])
    assert chat.say([{"type": "text", "text": "/book"}]) == OPENING
    chat.messages[0]["content"], chat.messages[2]["content"] = "It is 9:01.", " /book\n"
    chat.messages[-1]["content"] = [{"type": "text", "text": "Gladly. name?"}]
    assert chat.say("Ada") == "guests?"
    chat.messages[-1]["content"] = "gue"  # the user has stopped the stream
    assert chat.say("4") == SEATS
    chat.messages.append({"role": "user", "content": "This never arrived."})
    assert chat.say("inside").startswith("Ada 4 inside ")


@pytest.mark.parametrize("options", [{"window": 5}, {"window": 2, "user": "ada"}, {}], ids=str)
def test_a_trimmed_or_long_history_is_followed(client, options):
    chat = Chat(client, **options)
    assert chat.say(*["/again"] * (0 if options else 9), "/book", "Ada", "4", "inside").startswith("Ada 4 inside ")


def test_a_part_of_a_history_never_leads_to_a_strangers_slots(client):
    ada, bob = Chat(client), Chat(client)
    ada.say("/book", "Ada", "4")
    assert Chat(client, ada.messages, window=3).say("inside").startswith(SAYS.lost)
    ada.say("say: a", "say: b")
    bob.say("/book", "Bob", "4", "say: a", "say: b")
    assert Chat(client, ada.messages, window=5).say("inside").startswith(SAYS.lost)


def test_of_an_unknown_history_only_the_last_message_runs(client, connect):
    chat = Chat(client)
    chat.say("/book", "Ada", "4", "inside")
    moved = Chat(connect(), chat.messages)
    assert (moved.say("/book"), moved.say("Bob")) == (f"{SAYS.lost}\n\n{OPENING}", "guests?")
    assert moved.user_said() == ["/book", "Bob"]


@pytest.mark.parametrize("options", [{}, {"metadata": {"conversation": "titled"}}], ids=str)
def test_a_request_for_a_title_is_no_turn(client, options):
    chat = Chat(client, **options)
    chat.say("/book")
    task = "### Task:\nName this.\n<chat_history>\nUSER: /book\n</chat_history>"
    assert Chat(client, **options).say(task) == "{}"
    assert Chat(client, chat.messages, **options).say("Write a short title for our conversation.") == "Test"
    assert (chat.say("Ada"), chat.user_said()) == ("guests?", ["/book", "Ada"])


def test_a_named_conversation_needs_no_history(client):
    name = uuid.uuid4().hex
    bare = Chat(client, window=1, extra_headers={"X-Talkloom-Conversation": name})
    assert (bare.say("/book", "4", "4"), bare.conversation) == (SEATS, name)
    whole = Chat(client, bare.messages, metadata={"conversation": name})
    assert whole.say("inside") == whole.regenerate()
    assert whole.user_said() == ["/book", "4", "4", "inside"]


def test_sources_and_data_become_text():
    writer = Writer("de", streams=False)
    sources = [Source(file="menu.pdf", page=2, heading="Tee"), Source(file="a.md", page=None, heading="")]
    for message in (BotMessage(text="Um fünf.", sources=sources), BotMessage(text="", data=[1])):
        writer.message(message)
    assert writer.text == "Um fünf.\n\nQuellen: menu.pdf, Seite 2, Tee; a.md\n\n```json\n[\n  1\n]\n```"


def test_an_agents_messages_come_with_the_next_answer(client, author):
    chat = Chat(client, stream=True)
    assert chat.say("/human").endswith(f"\n\n{SAYS.with_the_team}")
    assert chat.say("Hello?") == chat.edit("Anyone?") == SAYS.with_the_team
    [entry] = author.call("GET", "/inbox")["entries"]

    def act(do, **deed):
        headers, body = {"X-CSRFToken": author.session.cookies["csrftoken"]}, {"id": uuid.uuid4().hex, "do": do, **deed}
        author.session.post(f"/bots/bot/inbox/{entry['id']}", json=body, headers=headers).raise_for_status()

    act("attend", text="Sam here.")
    assert chat.regenerate() == "**Our team:** Sam here."
    assert chat.say("Hello, Sam.") == SAYS.with_the_team
    act("attend", text="Bye.")
    act("hand_back")
    assert (chat.say("say: one"), chat.say("say: two")) == ("**Our team:** Bye.\n\nBack.\n\nONE", "TWO")
    assert chat.user_said() == ["/human", "Hello?", "Anyone?", "Hello, Sam.", "say: one", "say: two"]


def test_images_and_attachments_are_written_as_markdown():
    writer = Writer("en", streams=False)
    for part in ({"image": "https://a.example/b c>.png"}, {"attachment": "https://a.example/m"}, {"attachment": [1]}):
        writer.message(BotMessage(text="", **part))
    assert writer.text == "![](<https://a.example/b%20c%3E.png>)\n\n<https://a.example/m>\n\n```json\n[\n  1\n]\n```"
