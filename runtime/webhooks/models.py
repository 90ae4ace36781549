from django.db import models
from django.utils import timezone


class Webhook(models.Model):
    """It belongs to this server, so no version, deployment or export holds it."""

    bot = models.ForeignKey("conversations.Bot", models.CASCADE, related_name="+")
    url = models.TextField()
    events = models.JSONField()
    active = models.BooleanField(default=True)
    encrypted_secret = models.TextField()
    encrypted_old_secret = models.TextField(blank=True)
    old_secret_until = models.DateTimeField(null=True, help_text="Until then it signs too.")
    busy_until = models.DateTimeField(default=timezone.now, help_text="Until then, one process alone may send.")

    def __str__(self) -> str:
        return f"webhook {self.id}"


class Delivery(models.Model):
    """One event for one webhook. While it has a `due_at`, it is a job."""

    # Unchecked, so that deleting a webhook cannot fail a turn that is being stored.
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_constraint=False)
    conversation = models.ForeignKey("conversations.Conversation", models.CASCADE, null=True, related_name="+")
    message_id = models.CharField(max_length=40)
    event = models.CharField(max_length=40)
    body = models.TextField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    due_at = models.DateTimeField(null=True)
    attempts = models.PositiveIntegerField(default=0)
    status = models.PositiveIntegerField(null=True, help_text="Of the answer to the latest attempt.")
    cause = models.TextField(blank=True, help_text="Why that attempt failed, if it did.")

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [
            models.Index(fields=["due_at", "webhook"], condition=models.Q(due_at__isnull=False), name="due_deliveries")
        ]

    def __str__(self) -> str:
        return self.message_id
