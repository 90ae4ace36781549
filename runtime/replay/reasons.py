"""Why a turn cannot be replayed."""

from runtime.engine.ports import Impossible
from runtime.replay.results import Reason, RequestPart
from runtime.translation import tr

Parts = dict[RequestPart, str]


class Obstacle(Impossible):
    """Ends the turn at once: as a failure, it would start the error flow, or a script would work around it."""

    def __init__(self, reason: Reason, request: Parts | None = None, request_then: Parts | None = None) -> None:
        self.reason, self.request, self.request_then = reason, request or {}, request_then


def explained(reason: Reason) -> str:
    explanations: dict[Reason, str] = {
        "prompt": tr("The model would be asked something else."),
        "model_call": tr("The model would be asked, which it was not then."),
        "request": tr("An HTTP request would be sent that was not sent then."),
        "action": tr("An unchanged action would run that did not run then."),
        "action_input": tr("An unchanged action would get other slots."),
        "network": tr("A script needs the network or starts a program."),
        "unconfined": tr("This server cannot take the network from scripts, so none runs in a replay."),
        "masked": tr("The turn needs a value that is masked in the log."),
        "long_answer": tr("The log holds only the beginning of the HTTP answer."),
        "indexing": tr("Knowledge files are still being read."),
        "varies": tr("It varies without your changes: by chance, by the date, or by a variable."),
        "outdated": tr("It ran on an earlier deployment, and cannot be replayed on the live one either."),
    }
    return explanations[reason]
