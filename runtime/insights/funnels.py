"""For each form: how far its runs got, and where they stopped."""

from collections import Counter, defaultdict
from collections.abc import Collection

from django.db.models import Sum
from pydantic_core import from_json

from runtime.bot.slots import FormField
from runtime.conversations.deployments import snapshot_of
from runtime.insights.form_runs import CONFIRMING, CORRECTING, START
from runtime.insights.ledger import MAX_NAME_CHARACTERS, name_of
from runtime.insights.period import Finding, Period

MOST_SNAPSHOTS = 20
"""A field that only older deployments have comes last, under its bare name."""


class FunnelStep(Finding):
    name: str
    """A field, or `_start`, `_correcting` or `_confirming`."""
    label: str | None
    optional: bool
    conditional: bool
    reached: int
    """The runs that are not counted at an earlier step."""
    asked: int
    """Those that had to answer it: not those that gave the value earlier, or that it did not apply to."""
    in_progress: int
    silent: int
    cancelled: int
    attempts: int
    failed: int


class Funnel(Finding):
    flow: str
    node: str
    begun: int
    completed: int
    steps: list[FunnelStep]


def funnels_of(period: Period) -> list[Funnel]:
    """The busiest first."""
    totals: Counter[tuple[str, str]] = Counter()
    deployments: defaultdict[str, set[int]] = defaultdict(set)
    steps: defaultdict[str, defaultdict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    rows = period.counts("begun", "completed", "step").values_list("kind", "name", "deployment").annotate(Sum("amount"))
    for kind, name, deployment, amount in rows:
        if kind == "step":
            flow, node, step, what = from_json(name)
            steps[name_of(flow, node)][step][what] += amount
        else:
            totals[kind, name] += amount
            deployments[name].add(deployment)
    for run in period.runs_in_progress():
        steps[name_of(*run.form)][run.step[:MAX_NAME_CHARACTERS]]["in_progress"] += 1
    newest = set(sorted(set().union(*deployments.values()))[-MOST_SNAPSHOTS:])
    funnels = [
        _funnel(form, totals["begun", form], totals["completed", form], steps[form], (used & newest) or {max(used)})
        for form, used in deployments.items()
    ]
    return sorted(funnels, key=lambda funnel: (-funnel.begun, funnel.flow, funnel.node))


def _funnel(form: str, begun: int, completed: int, counts: dict[str, Counter[str]], used: Collection[int]) -> Funnel:
    (flow, node), fields = from_json(form), _fields(form, used)
    known = [START, *fields, CORRECTING, CONFIRMING]
    steps, reached = [], begun
    for name in [*known[:-2], *sorted(counts.keys() - known), *known[-2:]]:
        field, here = fields.get(name), counts.get(name, Counter())
        in_progress = min(here["in_progress"], here["open"])  # a turn may come between the two readings
        step = FunnelStep(
            name=name,
            label=field.label if field else None,
            optional=bool(field and not field.required),
            conditional=bool(field and field.when),
            reached=reached,
            asked=here["asked"],
            in_progress=in_progress,
            silent=here["silent"] + here["open"] - in_progress,
            cancelled=here["cancelled"],
            attempts=here["attempts"],
            failed=here["failed"],
        )
        ended_here = step.in_progress + step.silent + step.cancelled + step.attempts + step.failed
        reached -= ended_here
        if ended_here or (step.asked and name != START) or (field and field.required):
            steps.append(step)
    return Funnel(flow=flow, node=node, begun=begun, completed=completed, steps=steps)


def _fields(form: str, deployments: Collection[int]) -> dict[str, FormField]:
    """In the newest deployment's order. A field that it lacks follows the one that it used to follow."""
    flow_id = from_json(form)[0]
    order: list[str] = []
    fields: dict[str, FormField] = {}
    for deployment in sorted(deployments, reverse=True):
        flow, position = snapshot_of(deployment).flows.get(flow_id), 0
        node = next((node for node in flow.forms if name_of(flow_id, node.id) == form), None) if flow else None
        for field in node.fields if node else ():
            if (name := field.name[:MAX_NAME_CHARACTERS]) not in fields:
                fields[name] = field
                order.insert(position, name)
            position = order.index(name) + 1
    return {name: fields[name] for name in order}
