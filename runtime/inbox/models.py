from django.db import models


class OpenHandover(models.Model):
    """Mirrors a conversation's state for as long as a person has it, so that the inbox need not read the log."""

    conversation = models.OneToOneField(
        "conversations.Conversation", models.CASCADE, primary_key=True, related_name="+"
    )
    since = models.DateTimeField()
    until = models.DateTimeField(db_index=True)
    agent = models.CharField(max_length=150, blank=True)
    customer = models.TextField(blank=True)
    latest_message = models.TextField(blank=True, help_text="The beginning of the user's.")
    unanswered = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"conversation {self.pk}"
