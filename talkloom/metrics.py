"""This process's figures, in Prometheus's format."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from runtime.conversations import tally
from runtime.conversations.api.messages import Reply
from runtime.conversations.turns import running_turns, toolbox


def _counter(name: str, text: str, labels: list[str], counts: Mapping[Any, int]) -> Metric:
    family = CounterMetricFamily(f"talkloom_{name}", text, labels=labels)
    for values, count in counts.items():
        family.add_metric(values, count)
    return family


def _durations() -> Metric:
    text = "Time from a message's arrival until its turn is stored."
    family = HistogramMetricFamily("talkloom_turn_duration_seconds", text, labels=["bot"])
    bounds = [floatToGoString(bound) for bound in tally.BUCKET_SECONDS]  # type: ignore[no-untyped-call]
    for bot, durations in tally.durations.items():
        family.add_metric([bot], list(zip(bounds, accumulate(durations.by_bucket), strict=True)), durations.seconds)
    return family


@dataclass(eq=False)
class _Figures(Collector):
    refusals: Counter[tuple[str]]
    pending_jobs: int | None

    def collect(self) -> Iterator[Metric]:
        yield _counter("turns", "Turns of the chat API.", ["bot", "outcome"], tally.turns)
        yield _durations()
        yield _counter("failures", "Steps that failed.", ["bot", "cause"], tally.failures)
        yield _counter("model_calls", "Calls to a model.", ["bot", "connection"], tally.model_calls)
        yield _counter("model_tokens", "Tokens that models report.", ["bot", "connection", "kind"], tally.tokens)
        yield _counter("refused_requests", "Answers with a status of 400 or more.", ["status"], self.refusals)
        yield GaugeMetricFamily("talkloom_running_turns", "Turns that run or wait.", running_turns())
        yield GaugeMetricFamily("talkloom_script_workers", "Processes for scripts.", len(toolbox().workers.workers))
        yield GaugeMetricFamily("talkloom_database_up", "Whether the database answers.", self.pending_jobs is not None)
        yield GaugeMetricFamily("talkloom_pending_jobs", "Indexing jobs of all servers.", self.pending_jobs)


def report(refusals: Counter[tuple[str]], pending_jobs: int | None) -> Reply:
    registry = CollectorRegistry()
    registry.register(_Figures(refusals, pending_jobs))
    ProcessCollector(registry=registry)
    return Reply(200, {"Content-Type": CONTENT_TYPE_PLAIN_0_0_4}, generate_latest(registry))
