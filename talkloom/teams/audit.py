from talkloom.teams.models import AuditEntry

OPERATOR = "command line"  # no account can have this name


def record(actor: str, action: str, bot: str = "", subject: str = "") -> None:
    """`action` is like `conversation.erased`. `subject` says which one, and holds nothing that a user wrote."""
    AuditEntry.objects.create(actor=actor, action=action, bot=bot, subject=subject)
