"""Publishing a bot and rolling back. Both only move a pointer: a deployment never changes."""

from functools import lru_cache

from django.db import transaction
from django.db.models import F, Max

from runtime.bot.documents import Files
from runtime.bot.model import Bot as Snapshot
from runtime.conversations.models import Bot, Deployment


def publish(runnable: Snapshot, files: Files, author: str, note: str = "") -> Deployment:
    snapshot = runnable.model_dump_json()
    with transaction.atomic():
        bot = Bot.objects.select_for_update(no_key=True).get(id=runnable.id)
        number = (bot.deployments.aggregate(latest=Max("number"))["latest"] or 0) + 1
        bot.live = bot.deployments.create(number=number, note=note, author=author, files=files, snapshot=snapshot)
        bot.save(update_fields=["live"])
    return bot.live


def roll_back_to(deployment: Deployment) -> None:
    Bot.objects.filter(id=deployment.bot_id).update(live=deployment, rollbacks=F("rollbacks") + 1)


@lru_cache(maxsize=512)
def snapshot_of(deployment_id: int) -> Snapshot:
    return Snapshot.model_validate_json(Deployment.objects.values_list("snapshot", flat=True).get(id=deployment_id))
