"""Which widgets are public, and the changes to one."""

from runtime.conversations.recent import Recent
from runtime.widget.models import Widget

_public = Recent(
    lambda: {widget.bot_id: widget for widget in Widget.objects.filter(published=True, bot__live__isnull=False)}
)


async def public_widget(bot: str) -> Widget | None:
    return (await _public.get()).get(bot)


def read_anew() -> None:
    _public.forget()


def change(widget: Widget, **values: object) -> Widget:
    """Writes only these, since visitors' turns are counting in the same row."""
    first = {"title": widget.title, "language": widget.language}
    changed, _ = Widget.objects.update_or_create(bot_id=widget.bot_id, defaults=values, create_defaults=first | values)
    read_anew()
    return changed
