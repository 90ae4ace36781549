"""Sends what a script prints, logs and raises to the server, with the script's own line numbers."""

import dis
import io
import sys
import traceback

from loguru import logger

from runtime.sdk.call import Call, current_call
from runtime.sdk.loader import PREFIX, script_line
from runtime.sdk.protocol import MAX_LOG_CHARACTERS, MAX_LOG_LINES, Crashed, Log
from runtime.sdk.refusals import explanation, refused_connections
from runtime.sdk.values import clean_text
from runtime.translation import tr


def capture_output() -> None:
    sys.stdout = sys.stderr = _Printed()
    logger.remove()
    logger.add(
        lambda entry: _log(current_call.get(), entry.record["level"].name, entry),
        format="{message}",
        level="TRACE",
        backtrace=False,
        diagnose=False,
    )


class _Printed(io.TextIOBase):
    def write(self, text: str) -> int:
        if call := current_call.get():
            call.printed += text
            if text.endswith("\n") or len(call.printed) > MAX_LOG_CHARACTERS:
                flush_printed(call)
        return len(text)


def flush_printed(call: Call) -> None:
    if call.printed:
        text, call.printed = call.printed, ""
        _log(call, "PRINT", text)


def log_refusals(call: Call) -> None:
    """Those that no failure has named, since the script went on."""
    if refused := refused_connections(call):
        _log(call, "WARNING", refused)


def _log(call: Call | None, level: str, text: str) -> None:
    if call is None or call.log_lines >= MAX_LOG_LINES:
        return
    call.log_lines += 1
    if call.log_lines == MAX_LOG_LINES:
        level, text = (
            "WARNING",
            tr("A script call logs at most {limit} lines; the rest is left out.", limit=MAX_LOG_LINES),
        )
    script, line = script_line(sys._getframe()) or (call.start.script, None)
    call.channel.send(Log(call=call.id, script=script, line_number=line, level=level, text=short(text.rstrip("\n"))))


def short(text: str) -> str:
    return clean_text(text[:MAX_LOG_CHARACTERS])


def rejection_message(call: Call, error: ValueError) -> str:
    """Only a script's own `raise` speaks to the user. What a library says may quote anything, model text included."""
    step = error.__traceback__
    while step and step.tb_next:
        step = step.tb_next
    code = step and step.tb_frame.f_code
    if (
        step
        and code
        and code.co_filename.startswith(PREFIX)
        and dis.opname[code.co_code[step.tb_lasti]] == "RAISE_VARARGS"
    ):
        return short(str(error))
    lead = tr("The user was given a general refusal in place of this:")
    _log(call, "WARNING", f"{lead}\n{crash_report(error).traceback}")
    return ""


def crash_report(error: BaseException, message: str | None = None) -> Crashed:
    """The traceback holds the lines of scripts alone: the rest is no help to an author."""
    report = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = report
    while link:
        link.stack[:] = [frame for frame in link.stack if frame.filename.startswith(PREFIX)]
        link = link.__cause__ or link.__context__
    last = report.stack[-1] if report.stack else None
    text = "".join(report.format()) if message is None else "".join([*report.stack.format(), message])
    if message is None:
        message = list(report.format_exception_only())[-1].strip()
        if why := explanation(error):
            message, text = f"{message[: MAX_LOG_CHARACTERS // 2].rstrip('.')}. {why}", text + why
    return Crashed(
        message=short(message),
        script=last.filename.removeprefix(PREFIX) if last else None,
        line_number=last.lineno if last else None,
        traceback=clean_text(text[-MAX_LOG_CHARACTERS:].rstrip()),
    )
