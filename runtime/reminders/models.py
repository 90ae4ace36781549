from django.db import models


class NextReminder(models.Model):
    """Mirrors the time of the earliest reminder in a conversation's state."""

    conversation = models.OneToOneField(
        "conversations.Conversation", models.CASCADE, primary_key=True, related_name="+"
    )
    due = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"conversation {self.pk}"
