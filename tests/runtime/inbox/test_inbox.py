from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from tests.support.bots import bot_files, flow, text
from tests.support.clients import ApiConversation, Author, http
from tests.support.product import Server

MENU = flow(text("Hello", buttons=[{"title": "Ask Bo", "payload": "/help"}]))


def help_flow(minutes):
    nodes = flow({"type": "handover", "timeout_minutes": minutes, "on_timeout": "late"}, text("Bye {{ user.name }}"))
    nodes["nodes"].append({"id": "late", **text("Write to us.")})
    return nodes


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("server"))
    running.agent = Author(running)
    running.agent.import_bot(
        "bot", bot_files({"help": help_flow(5), "soon": help_flow(0.01), "menu": MENU}), deploy=True
    )
    running.key = running.agent.new_key()
    yield running
    running.kill()


@pytest.fixture
def chat(server):
    return ApiConversation(server, server.key, "bot")


def news(chat, handover):
    return http.get(f"{chat.url}/news?after={handover['turn']}", headers=chat.headers).raise_for_status().json()


def act(agent, entry, **deed):
    return agent.send("POST", f"/bots/bot/inbox/{entry['id']}", json=deed).raise_for_status()


def test_a_person_answers_an_api_caller_and_hands_back(server, chat):
    chat.send("/menu")
    handover = chat.send("/help", user={"id": 7, "name": "Bo"})["handover"]
    assert server.agent.call("GET", "/inbox")["entries"][0]["latest_message"] == "Ask Bo"
    assert chat.send("my parcel", sent_at="2090-01-01T00:00:00")["messages"] == []
    (entry,) = server.agent.call("GET", "/inbox")["entries"]
    assert (handover["status"], entry["customer"], entry["latest_message"]) == ("waiting", "Bo", "my parcel")

    handover = news(chat, handover)["handover"]
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(news, chat, handover)
        for _ in range(2):
            act(server.agent, entry, id="1", do="attend", text="It comes today.")
    assert waiting.result() == {
        "messages": [{"text": "It comes today.", "buttons": [], "human": True}],
        "handover": {"status": "joined", "turn": 4},
    }
    seen = server.agent.call("GET", f"/bots/bot/inbox/{entry['id']}")
    assert (len(seen["turns"]), seen["standing"]["user"]) == (4, {"id": "7", "name": "Bo"})

    act(server.agent, entry, id="2", do="hand_back")
    assert news(chat, {"turn": 4}) == {"messages": [{"text": "Bye Bo", "buttons": []}], "handover": None}
    assert server.agent.call("GET", "/inbox")["entries"] == []
    with pytest.raises(httpx2.HTTPStatusError, match="409"):
        act(server.agent, entry, id="3", do="attend", text="Too late")


def test_the_timeout_edge_is_taken_by_itself_also_after_a_kill(server, chat):
    handover = chat.send("/soon")["handover"]
    server.kill()
    server.start()
    assert news(chat, handover) == {"messages": [{"text": "Write to us.", "buttons": []}], "handover": None}


@pytest.mark.parametrize(
    ("user", "status"), [({"id": "8"}, 409), ({}, 409), ({"id": [7]}, 422), ({"id": 7, "bio": "x" * 5000}, 422)]
)
def test_a_conversation_stays_with_its_user(chat, user, status):
    chat.send("hello", user={"id": 7})
    assert chat.post(text="hello", user=user).status_code == status
    assert len(chat.stored()["messages"]) == 2
