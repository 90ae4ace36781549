"""Times every list and chart through a real server: `python -m benchmarks.history [CONVERSATIONS]`.

With TALKLOOM_TEST_SERVICES set, on PostgreSQL too. It fails if the median of any is above 300 ms.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil

from benchmarks.history.scenes import BOT
from tests.support.bots import bot_files, flow, text
from tests.support.clients import ApiConversation, Author, import_bot
from tests.support.product import Installation, Server
from tests.support.services import PROGRAMS, SECRET_KEY, Postgres

LIMIT_MS, RUNS, AT = 300, 5, f"/bots/{BOT}"
BOOKINGS = {"flow": "book", "node": "stay"}


def days_ago(days):
    return (datetime.now(UTC) - timedelta(days=days)).isoformat()


def requests(get):
    """A label, a path and a query each."""
    oldest = get(f"{AT}/conversations", {"until": days_ago(89)}).json()
    named = get(f"{AT}/conversations", {"q": "Jürgen thank", "flag": "completed_form"}).json()["conversations"][0]
    nothing = {"channel": "openai", "flag": ["failed", "completed_form"]}
    filters = {
        "all": {},
        "the last page": {"after": oldest["next"]} if oldest["next"] else {"until": days_ago(89)},
        "the first day": {"until": days_ago(89)},
        "a very common word": {"q": "you"},
        "a common sentence": {"q": "Welcome to the Heron Guesthouse! What can I do for you?"},
        "a rare word": {"q": "Ostridkelfin"},
        "a prefix of many words": {"q": "gar"},
        "a word that no one said": {"q": "xylophone"},
        "a conversation's name": {"q": named["name"]},
        "one user": {"user": "customer-7"},
        "filters that nothing matches": nothing,
        "those and a very common word": nothing | {"q": "you"},
        "all filters": {"q": "room", "channel": "widget", "deployment": 1, "flag": "open_form", "since": days_ago(80)},
    }
    for label, query in filters.items():
        yield f"conversations: {label}", f"{AT}/conversations", query
    for label in ("all", "a common sentence", "those and a very common word", "all filters"):
        yield f"their number: {label}", f"{AT}/conversation-count", filters[label]
    yield "a transcript", f"{AT}/conversations/{named['id']}", {}
    yield "submitted forms", f"{AT}/submitted-forms", {}
    yield "submissions", f"{AT}/submissions", BOOKINGS
    yield "submissions: the first day", f"{AT}/submissions", BOOKINGS | {"until": days_ago(89)}
    yield "submissions: the last page", f"{AT}/submissions", BOOKINGS | {"before": 100}
    yield "what a retention of a day would delete", f"{AT}/retention/preview", {"days": 1}
    for chart in ("", "/funnels", "/rejections", "/failures", "/unclaimed"):
        yield f"insights{chart}: 90 days", f"{AT}/insights{chart}", {"days": 90}
        yield f"insights{chart}: one deployment", f"{AT}/insights{chart}", {"days": 90, "deployment": 2}
    deliveries = f"{AT}/webhooks/{get(f'{AT}/webhooks', {}).json()[0]['id']}/deliveries"
    yield "deliveries", deliveries, {}
    yield "deliveries: the troubled, of which there are none", deliveries, {"troubled": True}
    yield "inbox", "/inbox", {}
    yield "audit log", "/audit", {}
    yield "audit log: the last page", f"{AT}/audit", {"before": 50}
    yield "audit log: an action that is not in it", "/audit", {"action": "key.created"}


def milliseconds(work):
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def measure(server):
    """Gives the labels of those that were too slow."""
    author = Author(server)
    author.session.timeout = 600

    def get(path, query):
        return author.session.get(path, params=query).raise_for_status()

    slow = []
    print("\n| Request | First, ms | Median, ms |\n|---|--:|--:|")
    for label, path, query in requests(get):
        first, *later = (milliseconds(lambda: get(path, query)) for _ in range(RUNS + 1))  # noqa: B023
        print(f"| {label} | {first:.0f} | {statistics.median(later):.0f} |", flush=True)
        slow += [label] * (statistics.median(later) > LIMIT_MS)

    count = get(f"{AT}/submissions", BOOKINGS).json()["count"]
    jobs = {
        f"exporting {count:,} rows as CSV": lambda: get(f"{AT}/submissions/export", BOOKINGS | {"format": "csv"}),
        f"exporting {count:,} rows as XLSX": lambda: get(f"{AT}/submissions/export", BOOKINGS | {"format": "xlsx"}),
        "erasing a user": lambda: author.call("DELETE", f"{AT}/user-data?user=customer-7"),
        "deleting the bot": lambda: author.session.delete(
            AT, headers={"X-CSRFToken": author.session.cookies["csrftoken"]}
        ).raise_for_status(),
    }
    import_bot(server, "other", bot_files({"hello": flow(text("Hello."))}), "--deploy")
    other = ApiConversation(server, author.call("POST", "/keys")["key"], "other")
    other.send("/hello")
    print("\n| Job | Seconds | Another bot's slowest turn meanwhile, ms | Server afterwards, MB |\n|---|--:|--:|--:|")
    for label, job in jobs.items():
        with ThreadPoolExecutor(1) as thread:
            running, slowest = thread.submit(milliseconds, job), 0
            while not running.done():
                slowest = max(slowest, milliseconds(lambda: other.send("/hello")))
                time.sleep(0.05)
        memory = psutil.Process(server.process.pid).memory_info().rss
        print(f"| {label} | {running.result() / 1000:.1f} | {slowest:.0f} | {memory / 2**20:.0f} |", flush=True)
    print()
    return slow


def run(name, conversations, **variables):
    with tempfile.TemporaryDirectory() as temporary:
        print(f"{name}: ", end="", flush=True)
        environment = Installation(Path(temporary), **variables).environment
        subprocess.run([sys.executable, "-m", "benchmarks.history.filling", conversations], env=environment, check=True)
        server = Server(Path(temporary), **variables)
        try:
            return [f"{name}, {label}" for label in measure(server)]
        finally:
            server.kill()


if __name__ == "__main__":
    wanted = sys.argv[1] if sys.argv[1:] else "5000"
    too_slow = run("SQLite", wanted)
    if PROGRAMS:
        with closing(Postgres()) as postgres:
            too_slow += run("PostgreSQL", wanted, DATABASE_URL=postgres.new_database(), TALKLOOM_SECRET_KEY=SECRET_KEY)
    sys.exit(f"Above {LIMIT_MS} ms: {'; '.join(too_slow)}" if too_slow else 0)
