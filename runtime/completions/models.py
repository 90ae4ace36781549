from django.db import models
from django.utils import timezone


class Exchange(models.Model):
    """A request and its answer, as digests by which a later request finds its conversation."""

    message_id = models.CharField(max_length=60, unique=True)
    bot = models.CharField(max_length=80)
    name = models.CharField(max_length=200, help_text="Of its conversation, which may not exist yet.")
    request = models.CharField(max_length=40, db_index=True)
    length = models.PositiveIntegerField(help_text="The request's number of messages.")
    is_whole = models.BooleanField(help_text="The client had trimmed none away.")
    follows = models.BigIntegerField(null=True, help_text="The exchange at which the request's history ended.")
    is_lost = models.BooleanField(default=False, help_text="That history led to no conversation.")
    heard_before = models.PositiveIntegerField(help_text="The client had the messages up to this turn.")
    attempt = models.PositiveIntegerField(help_text="The latest, as the client counts them.")
    tried_at = models.DateTimeField(default=timezone.now)
    is_continued = models.BooleanField(default=False)
    # The rest is known once it has been answered.
    conversation = models.ForeignKey("conversations.Conversation", models.CASCADE, null=True, related_name="+")
    turn = models.PositiveIntegerField(default=0)
    heard = models.PositiveIntegerField(default=0)
    trail = models.CharField(max_length=240, default="")
    state = models.CharField(max_length=40, default="")
    is_only_words = models.BooleanField(default=False, help_text="A model wrote it, and nothing was done.")

    class Meta:
        indexes = [
            models.Index(fields=["trail", "is_continued", "id"], name="exchanges_by_trail"),
            models.Index(fields=["name", "id"], name="exchanges_by_name"),
        ]

    def __str__(self) -> str:
        return self.message_id
