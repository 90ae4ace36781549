"""Each author is answered in their own language, and the chat API in English."""

import httpx2

from tests.support.bots import action, bot_files, flow, run, text
from tests.support.clients import PASSWORD, Author

FILES = bot_files({"go": flow(run("a.py"), text("Hello"))}, {"a.py": action("pass")})


class Browser:
    def __init__(self, server, language):
        cookies = {"talkloom_language": language}
        self.client = httpx2.Client(base_url=server.url, cookies=cookies, timeout=60, trust_env=False)
        self.client.get("/api/editor/session")

    def call(self, method, path, **body):
        headers = {"X-CSRFToken": self.client.cookies["csrftoken"]}
        return self.client.request(method, f"/api/editor{path}", json=body or None, headers=headers).json()


def test_two_authors_each_read_their_own_language_and_the_chat_api_stays_english(start_server):
    server = start_server()
    german, english = Browser(server, "de"), Browser(server, "en")
    weak = {"token": server.setup_link.partition("#")[2], "username": "ada", "password": "short"}
    assert "Dieses Passwort ist zu kurz" in german.call("POST", "/setup", **weak)["detail"]
    assert "This password is too short" in english.call("POST", "/setup", **weak)["detail"]

    (author := Author(server)).import_bot("bot", FILES, deploy=True)
    author.call(
        "PATCH",
        "/bots/bot/draft",
        flows={"go": {"base": 1, "content": flow(run("a.py"), text("Hello", next="gone"))}},
        scripts={"a.py": {"base": 1, "content": "x = (1"}},
    )
    expected = {
        german: ["Syntaxfehler: Die Klammer `(` wird nicht geschlossen", "In diesem Flow gibt es keinen Knoten „gone“"],
        english: ["syntax error: '(' was never closed", "there is no node 'gone' in this flow"],
    }
    for browser in (german, english, german):  # the findings about a script are cached
        browser.call("POST", "/session", username="ada", password=PASSWORD)
        refusal = browser.call("POST", "/bots/bot/deployments", note="")
        assert [problem["message"] for problem in refusal["problems"]] == expected[browser]

    # A reverse proxy sends everyone's requests over the same connections.
    key = {"Authorization": f"Bearer {author.new_key()}"}
    assert german.call("POST", "/session", username="ada")["detail"] == "password: Diese Angabe fehlt"
    refusal = german.client.post("/api/v1/bots/bot/conversations/one/messages", json={}, headers=key)
    assert refusal.json() == {"detail": "text: Field required"}
