from typing import Any

from django.db import models
from django.utils import timezone

from runtime.llm.connection import DEADLINE_SECONDS


class Bot(models.Model):
    """A bot's identity, and which of its deployments answers."""

    id = models.CharField(primary_key=True, max_length=80)
    live = models.ForeignKey("Deployment", models.SET_NULL, null=True, related_name="+")
    rollbacks = models.PositiveIntegerField(default=0, help_text="Each one frees all conversations from their pin.")
    created_at = models.DateTimeField(default=timezone.now, help_text="Tells it from a deleted bot with the same id.")

    def __str__(self) -> str:
        return self.id


class Deployment(models.Model):
    bot = models.ForeignKey(Bot, models.CASCADE, related_name="deployments")
    number = models.PositiveIntegerField()
    note = models.TextField(blank=True)
    author = models.CharField(max_length=150)
    created_at = models.DateTimeField(auto_now_add=True)
    files = models.JSONField(help_text="The bot's folder as the author wrote it: text by path.")
    snapshot = models.TextField(help_text="The same bot, parsed and with every default filled in.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bot", "number"], name="one_deployment_per_number")]

    def __str__(self) -> str:
        return f"{self.bot_id} #{self.number}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A deployment never changes.")
        super().save(*args, **kwargs)


class StoredValue(models.Model):
    """A secret or a variable of a bot. It belongs to this server, so no version, deployment or export holds it."""

    bot = models.ForeignKey(Bot, models.CASCADE, related_name="%(class)ss", db_index=False)
    name = models.CharField(max_length=64)
    author = models.CharField(max_length=150)
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["bot", "name"], name="one_%(class)s_per_name")]

    def __str__(self) -> str:
        return self.name


class Secret(StoredValue):
    encrypted_value = models.TextField()


class Variable(StoredValue):
    value = models.TextField()


class Conversation(models.Model):
    bot = models.ForeignKey(Bot, models.CASCADE, db_index=False)
    stage = models.CharField(max_length=8, help_text="live, or draft for the dev chat")
    name = models.CharField(max_length=200)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bot", "stage", "name"], name="one_conversation_per_name")]

    def __str__(self) -> str:
        return self.name


class Turn(models.Model):
    """Written once, whole. The latest one holds all that the next turn starts from."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="turns", db_index=False)
    number = models.PositiveIntegerField()
    message_id = models.CharField(max_length=200, null=True)  # noqa: DJ001 (null keeps it out of the index)
    created_at = models.DateTimeField()
    deployment = models.ForeignKey(Deployment, models.DO_NOTHING, null=True, db_index=False, db_constraint=False)
    rollbacks = models.PositiveIntegerField()
    history_from = models.PositiveIntegerField(help_text="The number of the latest turn that restarted.")
    # JSON as text: PostgreSQL's jsonb would reorder keys and change numbers.
    messages = models.TextField()
    state = models.TextField()
    events = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["conversation", "number"], name="one_turn_per_number"),
            models.UniqueConstraint(
                fields=["conversation", "message_id"],
                condition=models.Q(message_id__isnull=False),
                name="one_turn_per_message",
            ),
        ]

    def __str__(self) -> str:
        return f"turn {self.number}"


class ApiKey(models.Model):
    digest = models.CharField(max_length=64, unique=True)
    beginning = models.CharField(max_length=12)
    author = models.CharField(max_length=150)
    created_at = models.DateTimeField(auto_now_add=True)
    name = models.CharField(max_length=80, blank=True, default="")
    all_bots = models.BooleanField(default=True)
    bots = models.ManyToManyField(Bot, related_name="keys", blank=True)
    reads_transcripts = models.BooleanField(default=True)
    rest_only = models.BooleanField(default=False, help_text="It may sit in a web page.")
    per_minute = models.PositiveIntegerField(null=True)
    expires_at = models.DateTimeField(null=True)
    last_used_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = "API key"

    def __str__(self) -> str:
        return f"{self.name} ({self.beginning}…)" if self.name else f"{self.beginning}…"


class ModelConnection(models.Model):
    """A stored `runtime.llm.connection.Connection`."""

    name = models.CharField(max_length=80, unique=True)
    base_url = models.TextField()
    model = models.CharField(max_length=200)
    encrypted_key = models.TextField()
    provider = models.CharField(max_length=20, default="other")
    fallback = models.CharField(max_length=80, null=True)  # noqa: DJ001 (as in Connection)
    functions = models.CharField(max_length=10, default="tools")
    deadline = models.FloatField(default=DEADLINE_SECONDS)
    context_size = models.PositiveIntegerField(null=True)
    starts_in_reasoning = models.BooleanField(default=False)
    managed = models.BooleanField(default=False)
    is_default = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name
