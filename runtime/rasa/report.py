from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from runtime.rasa.source import Where


class Finding(NamedTuple):
    where: Where
    kind: Literal["left_out", "changed"]
    message: str


@dataclass
class Report:
    """All that could not be carried over, or was changed on purpose."""

    findings: list[Finding] = field(default_factory=list)

    def left_out(self, where: Where, message: str) -> None:
        self.findings.append(Finding(where, "left_out", message))

    def changed(self, where: Where, message: str) -> None:
        self.findings.append(Finding(where, "changed", message))
