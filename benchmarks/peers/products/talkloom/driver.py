"""Talkloom with default settings, so with every turn stored and scripts confined."""

from benchmarks.peers.load import events
from tests.support.rasa_sdk import free_port

PYTHON = None


def settings(lab):
    return {"TALKLOOM_HOME": lab.home / "data", "OPENAI_BASE_URL": lab.model_url, "TALKLOOM_MODEL": lab.model}


async def prepare(lab):
    await lab.run("talkloom", "import", lab.workload, "--deploy", **settings(lab))
    (lab.home / "key").write_text(await lab.run("talkloom", "key", **settings(lab)))


async def start(lab):
    port, headers = free_port(), {"Authorization": f"Bearer {(lab.home / 'key').read_text()}"}
    lab.spawn("talkloom", "serve", "--port", port, **settings(lab))
    await lab.wait_for(f"http://127.0.0.1:{port}/healthz")

    async def turn(http, conversation, text):
        url = f"http://127.0.0.1:{port}/api/v1/bots/{lab.workload}/conversations/{conversation}/messages"
        async with http.post(url, json={"text": text, "stream": True}, headers=headers) as response:
            async for event in events(response):
                if event["type"] == "delta":
                    yield event["text"]

    return turn
