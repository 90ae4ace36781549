"""Times a replay of 1,000 conversations on a real server, and live turns beside it.

.venv/bin/python -m benchmarks.replay
"""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from tests.support.bots import action, bot_files, flow, form, llm, run, text
from tests.support.clients import ApiConversation, Author, import_bot
from tests.support.model_server import ModelServer
from tests.support.product import Server

CONVERSATIONS = 1000
MESSAGES = ["/book", "4", "2031-05-06", "say: Thank| you."]
SCRIPTS = {"guests.py": "value = min(value, 20)", "reserve.py": action("api.set_slot('table', 7)")}


def bot(confirmation):
    fields = {"guests": {"type": "integer", "validator": {"script": "guests.py"}}, "day": "date"}
    flows = {"book": flow(form(fields), run("reserve.py"), text(confirmation)), "chat": flow(llm(), examples=None)}
    return bot_files(flows, SCRIPTS, fallback_flow="chat")


def main():
    with tempfile.TemporaryDirectory() as folder, closing(ModelServer()) as model, ThreadPoolExecutor(8) as threads:
        server = Server(Path(folder), **model.environment)
        try:
            measure(server, threads)
        finally:
            server.kill()


def measure(server, threads):
    author, key = Author(server), server.run("key").stdout.strip()
    import_bot(server, "shop", bot("Booked."), "--deploy")
    import_bot(server, "other", bot("Booked."), "--deploy")

    def talk(_):
        conversation = ApiConversation(server, key, "shop")
        return [conversation.send(message) for message in MESSAGES]

    def replay(count=CONVERSATIONS):
        began = time.perf_counter()
        report = author.call("POST", "/bots/shop/replays", conversations=count)
        counts = ", ".join(f"{report[name]} {name}" for name in ("turns", "same", "different", "not_replayable"))
        return f"{time.perf_counter() - began:.2f} s for {counts}"

    def live_turns(goes_on):
        times = []
        while goes_on(times):
            began = time.perf_counter()
            ApiConversation(server, key, "other").send("/book")
            times.append((time.perf_counter() - began) * 1000)
            time.sleep(0.02)
        return f"median {statistics.median(times):.1f} ms, 95th {statistics.quantiles(times, n=20)[-1]:.1f} ms"

    list(threads.map(talk, range(CONVERSATIONS)))
    print("| Replay | |\n|---|---|")
    print(f"| unchanged draft, the latest 100 | {replay(100)} |")
    print(f"| unchanged draft | {replay()} |")
    import_bot(server, "shop", bot("Your table is booked."))
    print(f"| one changed text | {replay()} |")
    print(f"| live turns alone | {live_turns(lambda times: len(times) < 200)} |")
    running = threads.submit(replay)
    print(f"| live turns beside a replay | {live_turns(lambda _: not running.done())} |")
    print(f"| that replay | {running.result()} |")


if __name__ == "__main__":
    main()
