"""Langflow with SQLite and one uvicorn worker, streaming from its run endpoint. The flow is built through its API.

The app is started directly because `langflow run` adds a supervisor process and looks online for a newer release.
"""

import json
import secrets

from benchmarks.peers.load import events
from tests.support.rasa_sdk import free_port

PYTHON = "3.12"
SETTINGS = {
    # nothing leaves the machine
    "DO_NOT_TRACK": True,
    "MODELS_DEV_REFRESH": False,
    "MCP_COMPOSER_ENABLED": False,
    "SKIP_MCP_AUTO_INIT": True,
    "ADD_PROJECTS_TO_MCP_SERVERS": False,
    "STORE": False,
    "SSRF_ALLOWED_HOSTS": "127.0.0.1",  # the scripted model
    # its cheapest turn: a cached graph, and only the messages are stored
    "WARM_REGISTRY_ENABLED": True,
    "DEACTIVATE_TRACING": True,
    "TRANSACTIONS_STORAGE_ENABLED": False,
    "VERTEX_BUILDS_STORAGE_ENABLED": False,
    "DISABLE_TRACK_APIKEY_USAGE": True,
    "LOG_LEVEL": "error",
    # signing in
    "AUTO_LOGIN": True,
    "API_KEY_SOURCE": "env",
    "API_KEY": secrets.token_hex(),
}
HEADERS = {"x-api-key": SETTINGS["API_KEY"]}


def node(kind, definition, x, y, **values):
    for name, value in values.items():
        definition["template"][name] |= {"value": value, "load_from_db": False}
    data = {"id": f"{kind}-bench", "type": kind, "node": definition}
    return {"id": data["id"], "type": "genericNode", "position": {"x": x, "y": y}, "data": data}


def edge(source, output, target, name):
    types = next(port["types"] for port in source["data"]["node"]["outputs"] if port["name"] == output)
    field = target["data"]["node"]["template"][name]
    accepted = field["input_types"]
    source["data"]["selected_output"] = output
    ends = {
        "sourceHandle": {"dataType": source["data"]["type"], "id": source["id"], "name": output, "output_types": types},
        "targetHandle": {"fieldName": name, "id": target["id"], "inputTypes": accepted, "type": field["type"]},
    }
    encoded = {end: json.dumps(handle).replace('"', "œ") for end, handle in ends.items()}  # as its editor does
    return {"id": f"{source['id']}-{name}", "source": source["id"], "target": target["id"], "data": ends, **encoded}


async def graph(lab, api):
    catalogue = {kind: item for group in (await api("GET", "all")).values() for kind, item in group.items()}
    openai = next(kind for kind in catalogue if "OpenAIModel" in kind)
    custom = await api("POST", "custom_component", code=(lab.home / "shout.py").read_text())
    connection = {"model_name": lab.model, "openai_api_base": lab.model_url, "api_key": "unused"}
    model = node(openai, catalogue[openai], 400, -350, **connection)
    history = node("Memory", catalogue["Memory"], 400, 250)
    question = node("ChatInput", catalogue["ChatInput"], 400, 550)
    shout = node(custom["type"], custom["data"], 850, 0)
    reply = node("ChatOutput", catalogue["ChatOutput"], 1250, 200)
    edges = [
        edge(model, "model_output", shout, "model"),
        edge(history, "messages_text", shout, "history"),
        edge(question, "message", shout, "question"),
        edge(shout, "reply", reply, "input_value"),
    ]
    return {"nodes": [model, history, question, shout, reply], "edges": edges}


async def start(lab):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    settings = {**SETTINGS, "CONFIG_DIR": lab.home, "DATABASE_URL": f"sqlite:///{lab.home / 'langflow.db'}"}
    options = ["--host", "127.0.0.1", "--port", port, "--loop", "asyncio", "--log-level", "error"]
    env = {f"LANGFLOW_{name}": str(value) for name, value in settings.items()}
    lab.spawn("uvicorn", "--factory", "langflow.main:setup_app", *options, **env, DO_NOT_TRACK="true")
    await lab.wait_for(f"{url}/health")

    async def api(method, path, **body):
        async with lab.http.request(method, f"{url}/api/v1/{path}", json=body or None, headers=HEADERS) as response:
            if not response.ok:
                raise RuntimeError(f"{path}: {await response.text()}")
            return await response.json()

    if not (made := lab.home / "flow-id").exists():  # a restart finds the flow in the database
        made.write_text((await api("POST", "flows/", name="Bench", data=await graph(lab, api)))["id"])
    flow_id = made.read_text()

    async def turn(http, conversation, text):
        body = {"input_value": text, "session_id": conversation}
        async with http.post(f"{url}/api/v1/run/{flow_id}?stream=true", json=body, headers=HEADERS) as response:
            async for event in events(response):
                if event["event"] == "error":
                    raise RuntimeError(event["data"])
                if event["event"] == "token":
                    yield event["data"]["chunk"]

    return turn
