"""Clients of a running server."""

import json
import uuid
from io import BytesIO
from zipfile import ZipFile

import httpx2

from tests.support.bots import write_files

USERNAME, PASSWORD = "ada", "a long test password"
http = httpx2.Client(timeout=60, trust_env=False, limits=httpx2.Limits(max_keepalive_connections=0))


class Author:
    """Makes the first account and uses the editor's API."""

    def __init__(self, server):
        self.server = server
        self.session = httpx2.Client(base_url=f"{server.url}/api/editor", timeout=60, trust_env=False)
        self.session.get("/session")
        self.call("POST", "/setup", token=server.setup_link.partition("#")[2], username=USERNAME, password=PASSWORD)

    def send(self, method, path, **options):
        return self.session.request(method, path, headers={"X-CSRFToken": self.session.cookies["csrftoken"]}, **options)

    def call(self, method, path, **body):
        return self.send(method, path, json=body or None).raise_for_status().json()

    def import_bot(self, bot, files, *, deploy=False):
        """As a new bot. This spares the start of a command."""
        with ZipFile(zipped := BytesIO(), "w") as archive:
            for path, content in files.items():
                archive.writestr(f"{bot}/{path}", content)
        imported = self.send("POST", "/archives", files={"file": ("bot.zip", zipped.getvalue())})
        assert imported.json().get("bot") == bot, imported.text
        if deploy:
            self.call("POST", f"/bots/{bot}/deployments", note="")

    def new_key(self):
        return self.call("POST", "/keys")["key"]

    def browser_cookies(self):
        return [{"name": name, "value": value, "url": self.server.url} for name, value in self.session.cookies.items()]


class ApiConversation:
    def __init__(self, server, key, bot):
        self.server, self.bot, self.name = server, bot, uuid.uuid4().hex
        self.headers = {"Authorization": f"Bearer {key}"}

    @property
    def url(self):
        return f"{self.server.url}/api/v1/bots/{self.bot}/conversations/{self.name}"

    def post(self, **body):
        return http.post(f"{self.url}/messages", content=json.dumps(body), headers=self.headers)

    def send(self, text, **options):
        return self.post(text=text, **options).raise_for_status().json()

    def texts(self, text):
        return [message["text"] for message in self.send(text)["messages"]]

    def stream(self, text, **options):
        body = {"text": text, "stream": True, **options}
        with http.stream("POST", f"{self.url}/messages", json=body, headers=self.headers) as response:
            yield from (json.loads(line[5:]) for line in response.raise_for_status().iter_lines() if line)

    def stored(self):
        return http.get(self.url, headers=self.headers).raise_for_status().json()


def import_bot(installation, bot, files, *options):
    return installation.run("import", write_files(installation.folder / uuid.uuid4().hex / bot, files), *options)
