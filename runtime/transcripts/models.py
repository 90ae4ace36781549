from typing import Any

from django.db import models
from django.db.models import F, Q

from runtime.conversations.models import Bot, Conversation, Deployment

# For a copy of what the conversation or its turn refers to already.
_COPY: dict[str, Any] = {"related_name": "+", "db_index": False, "db_constraint": False}


class Summary(models.Model):
    """What lists show of a live conversation, so that they need not read its turns."""

    conversation = models.OneToOneField(Conversation, models.CASCADE, primary_key=True, related_name="summary")
    bot = models.ForeignKey(Bot, models.DO_NOTHING, **_COPY)
    started_at = models.DateTimeField()
    last_at = models.DateTimeField()
    turns = models.PositiveIntegerField()
    indexed_turns = models.PositiveIntegerField(default=0, help_text="How many of them are among its words.")
    channel = models.CharField(max_length=8)
    user_id = models.CharField(max_length=200, blank=True)
    first_deployment = models.ForeignKey(Deployment, models.DO_NOTHING, **_COPY)
    last_deployment = models.ForeignKey(Deployment, models.DO_NOTHING, **_COPY)
    first_message = models.TextField(blank=True, help_text="The beginning of the user's.")
    failed = models.BooleanField()
    unclaimed = models.BooleanField()
    completed_form = models.BooleanField()
    open_form = models.BooleanField()
    handed_over = models.BooleanField()
    open_handover = models.BooleanField()

    class Meta:
        indexes = [
            models.Index(fields=["bot", "last_at", "conversation"], name="summaries_by_time"),
            models.Index(fields=["bot", "user_id", "last_at", "conversation"], name="summaries_by_user"),
            models.Index(fields=["last_at"], condition=Q(indexed_turns__lt=F("turns")), name="summaries_to_index"),
        ]

    def __str__(self) -> str:
        return f"conversation {self.pk}"


class Words(models.Model):
    """Each word of a conversation once. The database derives its full-text index from these; see the migration."""

    conversation = models.OneToOneField(Conversation, models.CASCADE, primary_key=True, related_name="+")
    words = models.TextField()

    def __str__(self) -> str:
        return f"conversation {self.pk}"


class Submission(models.Model):
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="submissions")
    bot = models.ForeignKey(Bot, models.DO_NOTHING, **_COPY)
    flow = models.TextField()
    node = models.TextField()
    deployment = models.ForeignKey(Deployment, models.DO_NOTHING, **_COPY)
    created_at = models.DateTimeField()
    answers = models.TextField(help_text="A JSON object, as text so that it keeps its order and its digits.")
    extras = models.TextField(blank=True, help_text="A JSON list of the keys that its validator added, if any.")

    class Meta:
        indexes = [
            # Counting them and finding their deployments reads this index alone.
            models.Index(fields=["bot", "flow", "node", "id", "created_at", "deployment"], name="submissions_by_form"),
            models.Index(fields=["bot", "flow", "node"], condition=Q(extras__gt=""), name="submissions_with_extras"),
        ]

    def __str__(self) -> str:
        return f"{self.flow}/{self.node}"


class Retention(models.Model):
    """Without one, a bot keeps its conversations."""

    bot = models.OneToOneField(Bot, models.CASCADE, primary_key=True, related_name="+")
    days = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.days} days"
