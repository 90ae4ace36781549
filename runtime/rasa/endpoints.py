"""Where the project's actions run, and what else it was connected to. No password or token is copied."""

import re
from ipaddress import ip_address
from urllib.parse import quote, urlsplit

from runtime.bot.nodes.http import FIXED_HOST
from runtime.bot.value_names import NAME
from runtime.rasa import shapes
from runtime.rasa.known import Json
from runtime.rasa.report import Report
from runtime.rasa.source import Item, Where
from runtime.translation import tr
from runtime.web.policy import NetworkPolicy

USUAL_URL = "http://localhost:5055/webhook"
URL, TOKEN = "ACTION_SERVER_URL", "ACTION_SERVER_TOKEN"
_STARTS_WITH_VARIABLE = re.compile(rf"\$\{{({NAME.pattern})\}}(/[\w./-]*)?")


def action_server_of(endpoints: Item, has_actions: bool, report: Report) -> Json | None:
    for key in endpoints.keys() - {"action_endpoint", "version"}:
        report.left_out(endpoints.at(key), _why_not_needed(key))
    endpoint = shapes.section(endpoints, "action_endpoint", report)
    shapes.only(endpoint, ("url", "token", "token_name"), report)
    where = endpoint.at("url")
    if not has_actions:
        if endpoint:
            report.left_out(where, tr("The domain has no action that this server could run."))
        return None
    if not endpoint.get("url"):
        report.to_do(
            where, tr("No action server is named. The bot calls {url}; change that in its settings.", url=USUAL_URL)
        )
    url = _url(str(endpoint.get("url") or USUAL_URL).strip(), where, report)
    if endpoint.get("token"):
        report.to_do(endpoint.at("token"), tr("Set the bot's secret {name} to this token.", name=TOKEN))
        name = quote(str(endpoint.get("token_name") or "token"), safe="")
        url += f"{'&' if '?' in url else '?'}{name}={{{{ secrets.{TOKEN} }}}}"
    return {"url": url}


def _url(written: str, where: Where, report: Report) -> str:
    if found := _STARTS_WITH_VARIABLE.fullmatch(written):
        report.to_do(where, tr("Set the bot's variable {name} to what it is in Rasa's environment.", name=found[1]))
        url = f"{{{{ variables.{found[1]} }}}}{found[2] or ''}"
    elif "@" in written or "?" in written:  # either may hold a password
        report.to_do(where, tr("Set the bot's secret {name} to this URL.", name=URL))
        url = f"{{{{ secrets.{URL} }}}}"
    elif "{" in written or not FIXED_HOST.fullmatch(written):
        report.to_do(where, tr("Set the bot's variable {name} to the action server's URL.", name=URL))
        url = f"{{{{ variables.{URL} }}}}"
    else:
        url = written
    _note_network(url, where, report)
    return url


def _note_network(url: str, where: Where, report: Report) -> None:
    try:
        parts = urlsplit(url)
        port = parts.port or (443 if parts.scheme == "https" else 80)
        address = ip_address("127.0.0.1" if parts.hostname == "localhost" else parts.hostname or "")
    except ValueError:
        message = tr("If the action server has a private address, add it to TALKLOOM_ALLOWED_NETWORKS.")
        return report.to_do(where, message)
    if NetworkPolicy().refusal(str(address), port):
        entry = f"{address}:{port}" if address.version == 4 else f"[{address}]:{port}"
        message = tr(
            "Start Talkloom with TALKLOOM_ALLOWED_NETWORKS={entry}, or it cannot reach the actions.", entry=entry
        )
        report.to_do(where, message)
    return None


def _why_not_needed(key: str) -> str:
    if key in ("tracker_store", "lock_store"):
        return tr("Talkloom stores and locks conversations itself. Earlier conversations do not come along.")
    if key == "event_broker":
        return tr("No events go to a broker. Webhooks tell other systems what has happened.")
    return tr("The key `{key}` has no counterpart here.", key=key)


def note_channels(credentials: Item, report: Report) -> None:
    for channel in credentials.keys() - {"rest"}:
        message = tr(
            "The channel {name} is not carried over. Use the REST channel, the chat API or the widget.", name=channel
        )
        report.left_out(credentials.at(channel), message)
