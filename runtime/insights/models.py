"""Days are those of the bot's time zone, as the deployment that took the turn has it."""

from django.db import models

from runtime.conversations.models import Bot, Conversation, Deployment


class Count(models.Model):
    """Holds nothing about any user, so it outlasts the conversations that it counts."""

    bot = models.ForeignKey(Bot, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=16)
    day = models.DateField()
    deployment = models.ForeignKey(Deployment, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False)
    name = models.TextField()
    amount = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["bot", "kind", "day", "deployment", "name"], name="one_count_per_name")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"


class Sighting(models.Model):
    """An unclaimed message, or that of a rejection or a failure. It may quote a user, so it goes with their words."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="+")
    bot = models.ForeignKey(Bot, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False)
    kind = models.CharField(max_length=16)
    name = models.TextField()
    digest = models.BigIntegerField(help_text="The same for texts that count as one.")
    day = models.DateField()
    deployment = models.ForeignKey(Deployment, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False)
    seen_at = models.DateTimeField()
    text = models.TextField()

    class Meta:
        # It holds all that grouping needs.
        indexes = [
            models.Index(fields=["bot", "kind", "name", "day", "id", "deployment", "digest"], name="sightings_by_day")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"


class Dismissal(models.Model):
    """Hides an unclaimed message. A digest can confirm a guess at the text, so it too goes with its conversation."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="+")
    bot = models.ForeignKey(Bot, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False)
    digest = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bot", "digest"], name="one_dismissal_per_text")]

    def __str__(self) -> str:
        return str(self.digest)


class OpenForms(models.Model):
    """Where a conversation's open forms are counted, so that its next turn can move those counts."""

    conversation = models.OneToOneField(Conversation, models.CASCADE, primary_key=True, related_name="+")
    bot = models.ForeignKey(Bot, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False)
    runs = models.TextField(help_text="JSON")
    in_progress_until = models.BigIntegerField(help_text="In seconds since 1970.")

    class Meta:
        indexes = [models.Index(fields=["bot", "in_progress_until"], name="forms_in_progress")]

    def __str__(self) -> str:
        return self.runs
