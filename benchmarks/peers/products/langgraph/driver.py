"""LangGraph behind FastAPI and one uvicorn worker. The bots are in app.py."""

from benchmarks.peers.load import events
from tests.support.rasa_sdk import free_port

PYTHON = "3.12"


async def start(lab):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    env = {"MODEL": lab.model, "MODEL_URL": lab.model_url, "LANGSMITH_TRACING": "false"}
    lab.spawn("uvicorn", "app:app", "--host", "127.0.0.1", "--port", port, "--no-access-log", **env)
    await lab.wait_for(url)

    async def turn(http, conversation, text):
        async with http.post(f"{url}/{lab.workload}", json={"conversation": conversation, "text": text}) as response:
            async for event in events(response):
                yield event["text"]

    return turn
