"""Clients of a running server."""

import json
import uuid

import httpx2

from tests.support.bots import write_files

PASSWORD = "a long test password"
http = httpx2.Client(timeout=60, trust_env=False, limits=httpx2.Limits(max_keepalive_connections=0))


class Author:
    """Makes the first account and uses the editor's API."""

    def __init__(self, server):
        self.server = server
        self.session = httpx2.Client(base_url=f"{server.url}/api/editor", timeout=60, trust_env=False)
        self.session.get("/session")
        self.call("POST", "/setup", token=server.setup_link.partition("#")[2], username="ada", password=PASSWORD)

    def call(self, method, path, **body):
        headers = {"X-CSRFToken": self.session.cookies["csrftoken"]}
        response = self.session.request(method, path, json=body or None, headers=headers)
        return response.raise_for_status().json()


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
