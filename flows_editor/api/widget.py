"""A bot's widget on this server. No answer holds its secret, but the one that makes it."""

from typing import Literal

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError
from pydantic import ConfigDict, Field

from flows_editor.api.bots import existing_bot
from flows_editor.api.schemas import Schema
from flows_editor.reading import draft_of
from runtime.bot.model import Language
from runtime.translation import tr
from runtime.widget.budget import calls_today
from runtime.widget.models import Widget
from runtime.widget.publishing import change
from runtime.widget.sites import origin_of
from runtime.widget.vouching import renew_secret, secret_of
from talkloom.teams import audit
from talkloom.teams.guards import Needs

router = Router(tags=["widget"], auth=Needs("publisher"))

MAX_SITES, MAX_SITES_CHARACTERS = 50, 2500  # they travel in a header, and proxies allow about 4 KB for all


class WidgetSettings(Schema):
    model_config = ConfigDict(str_strip_whitespace=True, from_attributes=True)

    title: str = Field(max_length=80)
    colour: str = Field(pattern="^#[0-9a-fA-F]{6}$")
    language: Language
    notice: str = Field(max_length=2000)
    privacy_url: str = Field(max_length=2000)
    needs_consent: bool
    sites: list[str] = Field(max_length=MAX_SITES)
    """As typed. They come back as origins."""
    daily_calls: int = Field(ge=0, le=10**9)


class ShownWidget(Schema):
    settings: WidgetSettings
    published: bool
    is_deployed: bool
    secret: Literal["set", "missing", "lost"]
    """`lost`: made under another TALKLOOM_SECRET_KEY."""
    calls_today: int
    public_url: str | None


class Publication(Schema):
    published: bool


class WidgetSecret(Schema):
    secret: str


@router.get("/bots/{bot}/widget", response=ShownWidget)
def read_widget(request: HttpRequest, bot: str) -> ShownWidget:
    return _shown(_widget_of(bot))


@router.put("/bots/{bot}/widget", response=ShownWidget)
def save_widget(request: HttpRequest, bot: str, sent: WidgetSettings) -> ShownWidget:
    widget = _widget_of(bot)
    try:
        _check(sent)
        widget = change(widget, **sent.model_dump() | {"sites": _origins(sent.sites)})
    except ValueError as error:
        raise HttpError(422, str(error)) from None
    audit.record(request.user.get_username(), "widget.changed", bot)
    return _shown(widget)


@router.put("/bots/{bot}/widget/publication", response=ShownWidget)
def publish_widget(request: HttpRequest, bot: str, sent: Publication) -> ShownWidget:
    widget = _widget_of(bot)
    if sent.published and widget.bot.live_id is None:
        raise HttpError(409, tr("Deploy the bot first: visitors talk to a deployment, never to the draft."))
    widget = change(widget, published=sent.published)
    audit.record(request.user.get_username(), "widget.published" if sent.published else "widget.unpublished", bot)
    return _shown(widget)


@router.post("/bots/{bot}/widget/secret", response=WidgetSecret)
def renew_widget_secret(request: HttpRequest, bot: str) -> WidgetSecret:
    secret = renew_secret(_widget_of(bot))
    audit.record(request.user.get_username(), "widget.secret_renewed", bot)
    return WidgetSecret(secret=secret)


def _widget_of(bot_id: str) -> Widget:
    """Until it is first saved, it takes after the draft."""
    bot = existing_bot(bot_id)
    if widget := Widget.objects.filter(bot=bot).first():
        return widget
    drafted = draft_of(bot).parsed().settings
    return Widget(bot=bot, title=drafted.name.strip()[:80] or bot.id, language=drafted.language)


def _check(sent: WidgetSettings) -> None:
    if not sent.title:
        raise ValueError(tr("The widget needs a title."))
    if sent.needs_consent and not sent.notice:
        raise ValueError(tr("Write the privacy notice to which visitors are to agree."))
    if sent.privacy_url:
        try:
            URLValidator(["https", "http"])(sent.privacy_url)
        except ValidationError:
            raise ValueError(tr("The link to the privacy policy must be a whole address, with https://.")) from None


def _origins(sites: list[str]) -> list[str]:
    origins = list(dict.fromkeys(origin_of(site) for site in sites if site))
    if sum(map(len, origins)) > MAX_SITES_CHARACTERS:
        raise ValueError(tr("The sites hold at most {most} characters in all.", most=MAX_SITES_CHARACTERS))
    return origins


def _shown(widget: Widget) -> ShownWidget:
    return ShownWidget(
        settings=WidgetSettings.model_validate(widget),
        published=widget.published,
        is_deployed=widget.bot.live_id is not None,
        secret="set" if secret_of(widget) else "lost" if widget.encrypted_secret else "missing",
        calls_today=calls_today(widget),
        public_url=settings.PUBLIC_URL,
    )
