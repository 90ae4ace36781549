"""Two connections, a fallback, and a node that chooses between them."""

import json

from playwright.sync_api import expect

from tests.browser.newcomer import Newcomer
from tests.support.model_server import Reply, text_reply


def choose(me, key, option):
    me.studio.select(me.word(key), option)


def add_connections(me, model_server):
    me.sees("model.none")
    me.look("models-none")
    me.page.get_by_role("button", name="Ollama").click()
    me.fill("model.baseUrl", model_server.url)
    me.find("combobox", "model.model").fill("small")
    model_server.queue(text_reply("Hi!"), text_reply("Four guests."), text_reply('{"guests": 4}'))
    me.press("model.test")
    me.sees("model.calls.schema")
    me.look("models-tested")
    me.press("common.save")

    me.press("model.add")
    me.page.get_by_role("menuitem", name="OpenAI").click()
    me.fill("model.baseUrl", model_server.url)
    me.page.get_by_label(me.word("model.key")).fill("sk-very-secret")
    me.find("combobox", "model.model").fill("large")
    me.press("model.more")
    choose(me, "model.fallback", "ollama")
    me.press("common.save")
    me.sees("model.fallsBackTo", name="ollama")
    me.page.get_by_role("listitem", name="openai").get_by_role("button", name=me.word("model.test")).click()
    me.sees("model.calls.tools")
    me.look("models")
    status = me.page.request.get("/api/editor/model").json()
    assert (status["connected"]["functions"], "sk-very" in json.dumps(status)) == ("schema", False)


def let_a_node_choose(me, model_server):
    me.page.locator(".react-flow__node").filter(has_text="greet").click()
    me.page.get_by_role("radiogroup").get_by_text("LLM", exact=True).click()
    me.studio.fold(me.word("model.named", model="small")).click()
    choose(me, "model.node.connection", "openai")
    choose(me, "model.model", "scripted")
    me.fill("model.node.temperature", "3")
    expect(me.find("textbox", "model.node.temperature")).to_have_attribute("aria-invalid", "true")
    me.fill("model.node.temperature", "0.5")

    me.look("models-node")
    model_server.reset()
    model_server.queue(Reply(["overloaded"], 503), text_reply("Standing in."))
    me.press("chat.restart")
    me.chat.get_by_text("Standing in.").click()
    me.sees("model.byFallback", model="small", connection="ollama")
    me.look("models-cause")
    assert [(body["model"], body["temperature"]) for body in model_server.requests] == [
        ("scripted", 0.5),
        ("small", 0.5),
    ]


def delete_its_connection(me):
    editor = me.page.url
    me.page.goto("/model")
    me.press("model.actions", name="openai")
    me.find("menuitem", "model.delete").click()
    me.look("models-delete")
    me.press("model.delete")
    expect(me.page.get_by_role("listitem", name="openai")).to_have_count(0)
    me.page.goto(editor)
    me.page.locator(".react-flow__node").filter(has_text="greet").click()
    me.sees("model.node.missing", name="openai")
    me.look("models-missing")
    me.press("deploy.deploy")
    expect(me.find("list", "problems.title")).to_contain_text(me.word("model.node.missing", name="openai"))
    expect(me.find("button", "deploy.anyway")).to_be_enabled()
    me.look("models-deploy")


def test_a_node_chooses_a_connection_whose_fallback_answers(
    signed_in, in_german, new_bot, own_connections, model_server
):
    me, editor = Newcomer(signed_in, "de"), f"/bots/{new_bot}"
    me.page.goto("/model")
    add_connections(me, model_server)
    me.page.goto(editor)
    let_a_node_choose(me, model_server)
    delete_its_connection(me)
    assert not me.findings, "\n".join(me.findings)
