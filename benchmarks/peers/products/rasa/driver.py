"""Rasa Open Source with its action server, the SQL tracker store and the REST channel."""

from tests.support.rasa_sdk import free_port

PYTHON = "3.10"
ENV = {"RASA_TELEMETRY_ENABLED": "false", "SANIC_HOST": "127.0.0.1"}


async def prepare(lab):
    await lab.run("rasa", "train", "--fixed-model-name", "first", **ENV)


async def start(lab):
    port, actions_port = free_port(), free_port()
    url = f"http://127.0.0.1:{port}"
    lab.spawn("python", "-m", "rasa_sdk", "--actions", "actions", "--port", actions_port, **ENV)
    options = ["--interface", "127.0.0.1", "--port", port, "--connector", "rest", "--enable-api"]
    lab.spawn("rasa", "run", "--model", "models/first.tar.gz", *options, ACTIONS_PORT=actions_port, **ENV)
    await lab.wait_for(f"http://127.0.0.1:{actions_port}/health")
    await lab.wait_for(url)

    async def turn(http, conversation, text):
        body = {"sender": conversation, "message": text}
        async with http.post(f"{url}/webhooks/rest/webhook", json=body, raise_for_status=True) as response:
            for message in await response.json():
                yield message["text"]

    return turn
