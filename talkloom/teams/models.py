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


class Invitation(models.Model):
    """A link that works once. It gives a role, or sets the password of `account`."""

    digest = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=16, blank=True)
    bot = models.ForeignKey("conversations.Bot", models.CASCADE, null=True, related_name="invitations")
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="reset_links")
    inviter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="invitations", help_text="None: the operator."
    )
    note = models.CharField(max_length=80, blank=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        if self.account:
            return self.account.username
        return f"{self.note}: {self.role}" if self.note else self.role


class SignInAttempts(models.Model):
    """Those under one name, whether or not an account has it, from one kind of browser."""

    digest = models.CharField(primary_key=True, max_length=64)
    first_at = models.DateTimeField()
    count = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.count} attempts"


class AuditEntry(models.Model):
    """It names people and bots as text, so that it outlasts them."""

    at = models.DateTimeField(auto_now_add=True)
    actor = models.CharField(max_length=150)
    action = models.CharField(max_length=40)
    bot = models.CharField(max_length=80, blank=True)
    subject = models.TextField(blank=True)

    class Meta:
        indexes = [
            *(models.Index(fields=[name, "id"], name=f"audit_by_{name}") for name in ("actor", "action", "bot")),
            models.Index(fields=["bot", "action", "actor", "at"], name="audit_choices"),
        ]

    def __str__(self) -> str:
        return self.action
