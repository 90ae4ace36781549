"""What a run of tests found. Sensitive values are masked in all of it."""

from pydantic import Field, computed_field

from runtime.bot.problems import Problem
from runtime.engine.events import MessageButton, Place, Record


class Difference(Record):
    subject: str
    """The test's key that it is about, such as `bot` or `slots.guests`."""
    message: str = ""
    expected: list[str] = Field(default_factory=list)
    actual: list[str] = Field(default_factory=list)
    """Both are lines to set against each other."""


class StepResult(Record):
    number: int
    """From 1."""
    user: str | None
    """None opened the chat, set slots or started at a node."""
    bot: list[str]
    buttons: list[MessageButton]
    slots: dict[str, str]
    """Those that the step changed or expects, spelt so that it could expect them; none that is sensitive."""
    differences: list[Difference]
    visited: list[Place]


class ConversationResult(Record):
    file: str
    name: str | None = None
    problems: list[Problem] = Field(default_factory=list)
    """Faults of the file, which keep it from passing, and as a rule from running."""
    steps: list[StepResult] = Field(default_factory=list)
    seconds: float = 0

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> bool:
        return not (self.problems or any(step.differences for step in self.steps))


class Coverage(Record):
    visited: list[Place]
    missed: list[Place]


class RunResult(Record):
    bot: str
    tests: list[ConversationResult]
    coverage: Coverage

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> bool:
        return all(test.passed for test in self.tests)
