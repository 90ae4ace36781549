"""Fills a new data folder with conversations: `TALKLOOM_HOME=FOLDER python -m benchmarks.history.filling [COUNT]`.

With DATABASE_URL, it fills that database. The bot is `guesthouse`. The conversations are variations of those in
`scenes.py`, over 90 days and three deployments, and are stored by the product's own code, so all its tables fill.
"""

import asyncio
import logging
import os
import random
import re
import sys
import time
from datetime import timedelta
from itertools import count
from unittest import mock

from benchmarks.history import scenes
from runtime.engine.state import State

DAYS, DEPLOYMENTS, AT_ONCE, OPEN_HANDOVERS, TRANSACTIONS = 90, 3, 10, 20, 50
FIRST_NAMES = ["Ada", "Björn", "Chloé", "Deniz", "Emeka", "Farah", "Günter", "Hana", "Iñaki", "Jürgen", "Kofi", "Lucía"]
SYLLABLES = [
    "an",
    "ber",
    "cas",
    "dor",
    "el",
    "fin",
    "gar",
    "hol",
    "is",
    "kel",
    "lin",
    "mor",
    "nov",
    "ost",
    "rid",
    "son",
]
THINGS = [
    *("parking", "a sauna", "a cot", "wifi", "vegan breakfast", "a late checkout", "a bike shed", "a boat to hire"),
    *("a lift", "a charger for my car", "a café nearby", "room for a dog", "a gift voucher", "a shuttle bus"),
]
QUESTIONS = ["do you have {}?", "Is there {}?", "we would need {}", "Could I get {} on {day}?", "what about {} for {n}"]
ANSWERS = ["Yes, we have {}. Please ask at the front desk.", "I am sorry, I cannot tell whether there is {}."]
DAYS_OF_WEEK = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
STAND_INS = re.compile("XNAME|XQUESTION|XANSWER|xmail")


def _words(chance):
    surname, thing = "".join(chance.choices(SYLLABLES, k=chance.randint(2, 4))), chance.choice(THINGS)
    question = chance.choice(QUESTIONS).format(thing, day=chance.choice(DAYS_OF_WEEK), n=chance.randint(2, 400))
    return {
        "XNAME": f"{chance.choice(FIRST_NAMES)} {surname.title()}",
        "XQUESTION": question,
        "XANSWER": chance.choice(ANSWERS).format(thing),
        "xmail": surname,
    }


class _Visit:
    """One conversation, which hands out its turns one by one."""

    def __init__(self, played, chance, customers):
        from runtime.conversations.store import Address

        self.chance, self.words = chance, _words(chance)
        self.channel = chance.choices(["widget", "api", "openai"], [7, 2, 1])[0]
        self.played = played if self.channel == "widget" else played[1:]
        self.address = Address(scenes.BOT, "live", f"{chance.getrandbits(128):032x}")
        self.user = {"id": f"customer-{chance.randrange(customers)}"} if chance.random() < 0.3 else None
        self.last = None

    def _varied(self, text):
        return STAND_INS.sub(lambda found: self.words[found[0]], text)

    def turn(self, index, deployment, now):
        from pydantic_core import from_json

        from runtime.conversations import store

        played, last = self.played[index], self.last
        state = State.model_validate_json(self._varied(played.state))
        state.user, state.last_active = self.user, now
        if handover := state.handover:
            handover.since = last.state.handover.since if last and last.state.handover else now
            handover.until = now + timedelta(days=1)
        events = store.EVENTS.validate_json(self._varied(played.events))
        milliseconds = self.chance.lognormvariate(1, 0.6)
        for call in (event.payload for event in events if event.type == "ModelCallEvent"):
            call.milliseconds, call.chunks = round(self.chance.lognormvariate(6.6, 0.5)), [len(call.text)]
            milliseconds += call.milliseconds
        before = last.state.model_dump_json() if last else "{}"
        at = store.Position(last and last.conversation_id, index, 1, state, before, 0, *deployment, None)
        said, channel = from_json(self._varied(played.said)), self.channel if played.by_user else "studio"
        self.last = store.NewTurn(self.address, at, None, channel, False, said, state, events, round(milliseconds, 1))
        return self.last


def _store(visits, deployment, began):
    from runtime.conversations import store

    for index in count():
        now = began + timedelta(seconds=12 * index)
        if not (turns := [visit.turn(index, deployment, now) for visit in visits if index < len(visit.played)]):
            return
        with mock.patch("django.utils.timezone.now", lambda now=now: now):
            store._append(turns)


def _start_times(groups, chance):
    """More by day than by night, and more as time goes on."""
    days = chance.choices(range(DAYS), [(3 + day / 30) * (1.4 if day % 7 > 4 else 1) for day in range(DAYS)], k=groups)
    midnight = scenes.PLAYED_AT.replace(hour=0, minute=0, second=0) - timedelta(days=DAYS)
    return sorted(midnight + timedelta(days=day, hours=chance.triangular(0, 23.9, 17)) for day in days)


def fill(conversations, at_once=None):
    """Needs Django, and a migrated database without this bot."""
    from django.db import connection, transaction

    from flows_editor.bots import import_and_deploy
    from runtime.conversations.deployments import snapshot_of
    from runtime.conversations.models import Deployment
    from runtime.transcripts.indexing import index_some
    from runtime.webhooks.models import Delivery, Webhook
    from runtime.webhooks.signing import renew_secret
    from talkloom.teams.models import AuditEntry

    deployments = []
    for number in range(1, DEPLOYMENTS + 1):
        made = import_and_deploy(scenes.BOT, scenes.files(number), "ada")
        made_at = scenes.PLAYED_AT - timedelta(days=1 + DAYS * (1 - (number - 1) / DEPLOYMENTS))
        Deployment.objects.filter(id=made.id).update(created_at=made_at)
        deployments.append((made_at, (made.id, snapshot_of(made.id))))
    events = ["form.completed", "handover.started"]
    renew_secret(webhook := Webhook(bot_id=scenes.BOT, url="https://example.invalid/", events=events))
    webhook.save()
    weights, scripts = zip(*scenes.SCENES, strict=True)
    played = asyncio.run(scenes.play(deployments[-1][1][1], [*scripts, *scenes.WAITING]))
    ended, waiting = played[: len(scripts)], played[len(scripts) :]

    chance, customers = random.Random(0), conversations // 10 + 1
    still_open = min(OPEN_HANDOVERS, conversations // 20)
    chosen = chance.choices(ended, weights, k=conversations - still_open)
    at_once = at_once or min(AT_ONCE, conversations // 2000 + 1)
    groups = [chosen[first : first + at_once] for first in range(0, len(chosen), at_once)]
    timed = list(zip(_start_times(len(groups), chance), groups, strict=True))
    timed += [(scenes.PLAYED_AT - timedelta(minutes=2 + n), [chance.choice(waiting)]) for n in range(still_open)][::-1]
    step = len(timed) // TRANSACTIONS + 1
    for first in range(0, len(timed), step):
        with transaction.atomic():
            for began, group in timed[first : first + step]:
                live = next(deployment for made_at, deployment in reversed(deployments) if made_at < began)
                _store([_Visit(turns, chance, customers) for turns in group], live, began)
            Delivery.objects.filter(due_at__isnull=False).update(due_at=None, attempts=1, status=200)
    Webhook.objects.update(active=False)  # so that no server ever calls it
    AuditEntry.objects.bulk_create(
        AuditEntry(
            actor=chance.choice(FIRST_NAMES), action="conversation.exported", bot=scenes.BOT, subject=f"#{number}"
        )
        for number in range(conversations)
    )
    while index_some():
        pass
    if connection.vendor == "postgresql":  # as its autovacuum would have by now
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


if __name__ == "__main__":
    from talkloom.cli.database import database

    if not os.environ.get("TALKLOOM_HOME"):
        raise SystemExit("Set TALKLOOM_HOME to a new folder.")
    os.environ.setdefault("TALKLOOM_EMBEDDING_MODEL", "off")
    wanted, start = int(sys.argv[1]) if sys.argv[1:] else 100_000, time.monotonic()
    with database():
        logging.getLogger("runtime.engine").setLevel(logging.ERROR)  # one script fails on purpose
        fill(wanted)
    print(f"{wanted:,} conversations in {time.monotonic() - start:.0f} s")
