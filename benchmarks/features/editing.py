"""The editor's requests about one bot. Each group yields a row's name, its work and how often to do it.

Those about conversations are in `benchmarks.history`, and those about knowledge in `benchmarks.knowledge`.
"""

import itertools
import json
from functools import partial

from runtime.bot.documents import SETTINGS_PATH, flow_path, path_of_test, script_path
from tests.support.bots import form_validator


class Editor:
    def __init__(self, author, bot):
        self.author, self.bot, self.url = author, bot, f"/bots/{bot}"
        self.draft, self.steps = {}, itertools.count(1)

    def ask(self, method, path, files=None, /, **body):
        """Leaves the answer unparsed, which is the browser's work."""
        headers = {"X-CSRFToken": self.author.session.cookies["csrftoken"]}
        response = self.author.session.request(method, path, json=body or None, files=files, headers=headers)
        assert response.is_success, response.text
        return response

    def get(self, path):
        return partial(self.ask, "GET", self.url + path)

    def post(self, path, /, **body):
        return partial(self.ask, "POST", self.url + path, **body)

    def _save(self, path, file, as_edits, autosave=True):
        edits = as_edits({"base": file["version"], "content": file["content"]})
        saved = self.ask("PATCH", f"{self.url}/draft", **edits, tab="timed", step=next(self.steps), autosave=autosave)
        file["version"] = saved.json()["versions"][path]

    def save_flow(self):
        file = self.draft["flows"]["flow0"]
        file["content"]["nodes"][1]["text"] += "x"
        self._save(flow_path("flow0"), file, lambda edit: {"flows": {"flow0": edit}})

    def tidy_flow(self):
        for node in self.draft["flows"]["flow0"]["content"]["nodes"]:
            node["position"] = {"x": next(self.steps), "y": 0}
        self.save_flow()

    def save_settings(self):
        file = self.draft["settings"]
        file["content"]["intents"][1]["examples"].append(f"example {next(self.steps)}")
        self._save(SETTINGS_PATH, file, lambda edit: {"settings": edit})

    def save_script(self, autosave=True):
        file = self.draft["scripts"]["check0.py"]
        file["content"] += "#\n"
        self._save(script_path("check0.py"), file, lambda edit: {"scripts": {"check0.py": edit}}, autosave)

    def save_test(self):
        file = self.draft["tests"]["test0"]
        file["content"]["steps"][0]["not_contains"] = [f"x{next(self.steps)}"]
        self._save(path_of_test("test0"), file, lambda edit: {"tests": {"test0": edit}})


def drafts(editor):
    yield "Open the draft, first time", editor.get("/draft"), 1
    yield "Open the draft", editor.get("/draft"), 5
    editor.draft = editor.get("/draft")().json()
    yield "Save and check: a node", editor.save_flow, 9
    yield "Save and check: every node moved", editor.tidy_flow, 3
    yield "Save and check: an intent", editor.save_settings, 3
    yield "Save and check: a script", editor.save_script, 9
    yield "Save and check: a test", editor.save_test, 5
    yield "Rename a flow", editor.post("/draft/renamings", kind="flow", old="flow0", new="other"), 3
    yield "Rename a slot", editor.post("/draft/renamings", kind="slot", old="guests", new="people"), 3
    clip = {"talkloom": "nodes", "nodes": editor.draft["flows"]["flow0"]["content"]["nodes"], "scripts": {}}
    yield "Paste a flow's nodes", partial(editor.ask, "POST", "/clips", text=json.dumps(clip)), 3


def scripts_and_tests(editor):
    code = form_validator("slots['guests'].")
    typed = {"script": "check0.py", "text": code, "line": 5, "column": len(code.splitlines()[4]) + 1}
    validator = {"kind": "form_validator", "flow": "flow0", "node": "details"}
    rows = editor.post("/trials/rows", script="check0.py", role=validator, rows=[{"guests": "2", "day": "today"}])
    reply = editor.post("/trials/reply", script="post.py", role={"kind": "stream"}, sample="Your table is booked.")
    yield "Code help: completions", editor.post("/script-help/completions", **typed), 5
    yield "Code help: hints", editor.post("/script-help/hints", script="check0.py", text=code), 5
    yield "Who imports a script", editor.get("/script-imports?script=rules.py"), 3
    yield "Trial: its samples", editor.get("/trials?script=check0.py"), 3
    yield "Trial: a validator", rows, 5
    yield "Trial: a post-processor", reply, 3
    yield "Tests: check all", editor.get("/test-checks"), 3
    yield "Tests: run one", editor.post("/test-runs", tests=["test0"]), 5
    yield "Tests: run up to 100", editor.post("/test-runs", tests=list(editor.draft["tests"])[:100]), 1
    yield "Replay a conversation", editor.post("/replays", conversations=1), 3


def history(editor, size):
    for _ in range(size.flows):
        editor.save_script(autosave=False)
    for _ in range(size.flows // 25):
        editor.post("/deployments", note="")()
    yield "Deploy: the preview", editor.get("/undeployed"), 3
    yield "Deploy", editor.post("/deployments", note="timed"), 3
    yield "Deployments: list", editor.get("/deployments"), 5
    yield "Deployments: compare two", editor.get("/deployments/2/changes?since=1"), 3
    yield "Deployments: roll back", editor.post("/deployments/1/roll-back"), 3
    yield "History: all files", editor.get("/history"), 3
    yield "History: a file's versions", editor.get("/history/versions?path=scripts/check0.py"), 5
    yield "History: compare a version", editor.get("/history/version?path=flows/flow0.yaml&number=1"), 3
    versions, deployments = itertools.cycle((1, editor.draft["flows"]["flow0"]["version"])), itertools.cycle((1, 2))
    restore = partial(editor.post, "/history/restore", path="flows/flow0.yaml")
    yield "Restore a version", lambda: restore(number=next(versions))(), 3
    yield "Restore a deployment", lambda: editor.post(f"/deployments/{next(deployments)}/restore")(), 3


def whole_bots(editor, size):
    copies, archive = [], {"file": ("copy.zip", editor.get("/archive")().content)}
    yield "Export a zip file", editor.get("/archive"), 3
    yield "Import it", lambda: copies.append(editor.ask("POST", "/archives", archive).json()["bot"]), 3
    yield "Delete that bot", lambda: editor.ask("DELETE", f"/bots/{copies.pop()}"), 3
    names = (f"{editor.bot} {number}" for number in itertools.count())
    yield "Make a bot", lambda: editor.ask("POST", "/bots", name=next(names)), size.flows
    yield "List the bots", partial(editor.ask, "GET", "/bots"), 3


def settings(editor, size):
    count = max(size.flows, size.intents)
    rules = [{"phrases": [f"code word {number}" for number in range(count)]}, {"preset": "email"}]
    preview = partial(editor.ask, "POST", "/redaction/preview", rules=rules, text="Say code word 1 to a@b.org. " * 10)
    secret = partial(editor.ask, "PUT", f"{editor.url}/server-values", kind="secret", name="token", value="0123456789")
    yield "Redaction preview", preview, 3
    yield "Set a secret", secret, 3
    yield "Make a key", editor.post("/keys", name="timed"), 3
    yield "Team: invite", editor.post("/team/invitations", role="author"), size.flows
    yield "Team: list", editor.get("/team"), 3
    yield "All people", partial(editor.ask, "GET", "/people"), 3
    yield "Audit log", partial(editor.ask, "GET", "/audit"), 3
    small = ["/session", "/catalog", "/gallery", "/keys", "/model", "/local-model"]
    for path in [
        *small,
        *(f"{editor.url}/{page}" for page in ("keys", "widget", "webhooks", "retention", "knowledge")),
    ]:
        yield "The slowest of 11 other pages", partial(editor.ask, "GET", path), 3
    yield "The least that a request costs", partial(editor.ask, "GET", "/session"), 25
