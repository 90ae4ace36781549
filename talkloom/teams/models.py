from django.conf import settings
from django.db import models


class Membership(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships", db_index=False)
    bot = models.ForeignKey("conversations.Bot", models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=12)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "bot"], name="one_role_per_bot")]

    def __str__(self) -> str:
        return self.role


class AuditEntry(models.Model):
    """It names people and bots as text, so that it outlasts them."""

    at = models.DateTimeField(auto_now_add=True)
    actor = models.CharField(max_length=150)
    action = models.CharField(max_length=40)
    bot = models.CharField(max_length=80, blank=True)
    subject = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.action
