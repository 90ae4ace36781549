from datetime import date

from django.db import models

from runtime.conversations.models import Bot


class Widget(models.Model):
    """How a bot meets the public. It belongs to this server, so no version, deployment or export holds it."""

    bot = models.OneToOneField(Bot, models.CASCADE, primary_key=True, related_name="+")
    published = models.BooleanField(default=False)
    title = models.CharField(max_length=80)
    colour = models.CharField(max_length=7, default="#5a54d9")
    language = models.CharField(max_length=2, default="en")
    notice = models.TextField(blank=True)
    privacy_url = models.TextField(blank=True)
    needs_consent = models.BooleanField(default=False)
    sites = models.JSONField(default=list, help_text="The origins that may frame it.")
    encrypted_secret = models.TextField(blank=True, help_text="With which those sites sign their users.")
    daily_calls = models.PositiveIntegerField(default=1000)
    counted_day = models.DateField(default=date.min)
    counted_calls = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.title

    @property
    def terms(self) -> str:
        """What a visitor agrees to, as the log records it."""
        return f"{self.notice}\n{self.privacy_url}".strip()

    @property
    def look(self) -> dict[str, object]:
        """All that a visitor learns of these settings."""
        shown = ("title", "colour", "language", "notice", "privacy_url", "needs_consent", "sites", "terms")
        return {name: getattr(self, name) for name in shown}
