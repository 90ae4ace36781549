from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from runtime.rasa.source import Where

Kind = Literal["to_do", "left_out", "changed"]


class Finding(NamedTuple):
    where: Where
    kind: Kind
    message: str


@dataclass
class Report:
    """What is left to do, what could not be carried over, and what was changed on purpose."""

    findings: list[Finding] = field(default_factory=list)

    def in_order(self) -> list[Finding]:
        """Each once: by kind, then by place."""
        return sorted(set(self.findings), key=lambda found: (get_args(Kind).index(found.kind), found))

    def to_do(self, where: Where, message: str) -> None:
        self.findings.append(Finding(where, "to_do", message))

    def left_out(self, where: Where, message: str) -> None:
        self.findings.append(Finding(where, "left_out", message))

    def changed(self, where: Where, message: str) -> None:
        self.findings.append(Finding(where, "changed", message))
