"""The log, as text or as JSON lines. In neither can a message pass for an entry of its own."""

import json
import logging
import os
import re
from datetime import UTC, datetime
from typing import Any

from runtime.conversations.tally import current_address
from runtime.environment import BadSetting

LEVELS = ("debug", "info", "warning", "error")
# Other libraries stay at warnings: below that, some log prompts and whole URLs.
_FOLLOW_THE_LEVEL = ("talkloom", "flows_editor", "scripts_store", "runtime", "daphne", "celery")
_FIELDS = ("bot", "conversation", "turn", "outcome", "milliseconds")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]")
_TOKEN = re.compile(r"(?<=[?&]token=)[\w%-]+")  # Daphne names the whole URL of a request that it has to kill


def _fields(record: logging.LogRecord) -> dict[str, Any]:
    """Those that were given as `extra`, and the place of the turn in which the entry is written."""
    address = current_address()
    place = {"bot": address.bot, "conversation": address.conversation} if address else {}
    return place | {name: vars(record)[name] for name in _FIELDS if name in vars(record)}


class TextFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        fields = "".join(f" {name}={json.dumps(value, default=str)}" for name, value in _fields(record).items())
        return f"{self.formatTime(record)} {record.levelname} {record.message}{fields}"

    def format(self, record: logging.LogRecord) -> str:
        entry = _TOKEN.sub("-", super().format(record))
        return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], entry).replace("\n", "\n  | ")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **_fields(record),
        }
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        return _TOKEN.sub("-", json.dumps(entry, default=str))


def _choice(variable: str, choices: tuple[str, ...], default: str) -> str:
    if (chosen := os.environ.get(variable, "").strip().lower() or default) not in choices:
        raise BadSetting(f"{variable} must be one of {', '.join(choices)}, not {chosen!r}.")
    return chosen


def configuration() -> dict[str, Any]:
    as_json = _choice("TALKLOOM_LOG_FORMAT", ("text", "json"), "text") == "json"
    level = _choice("TALKLOOM_LOG_LEVEL", LEVELS, "warning").upper()
    logging.captureWarnings(as_json)
    loggers: dict[str, Any] = {name: {"level": level} for name in _FOLLOW_THE_LEVEL}
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"chosen": {"()": JsonFormatter if as_json else TextFormatter}},
        "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "chosen", "level": level}},
        "root": {"handlers": ["console"], "level": "WARNING"},
        "loggers": loggers | {"django": {"handlers": [], "level": "ERROR"}},
    }
