"""What FairSense measures and traces. Until `sdk.start` fills in `active`, each call is idle."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from opentelemetry.trace import Tracer

Attributes = Mapping[str, str | int | float]

log = logging.getLogger(__name__)

_SECONDS = (0.005, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 1800, 7200)
_TOKENS = tuple(4**power for power in range(2, 10))


@dataclass(frozen=True)
class Metric:
    name: str
    shape: Literal["counter", "gauge", "histogram"]
    unit: str
    description: str
    buckets: tuple[float, ...] = _SECONDS

    def record(self, value: float, attributes: Attributes | None = None) -> None:
        if active.recorder:
            active.recorder(self)(value, attributes)


@dataclass
class Active:
    tracer: "Tracer | None" = None
    trace_ids: Callable[[], dict[str, str]] = dict
    recorder: Callable[[Metric], Callable[[float, Attributes | None], None]] | None = None


active = Active()

RUNS_STARTED = Metric("fairsense.runs.started", "counter", "{run}", "Runs accepted.")
RUNS_ENDED = Metric("fairsense.runs.ended", "counter", "{run}", "Turns of runs that have ended.")
RUNS_IN_FLIGHT = Metric("fairsense.runs.in_flight", "gauge", "{run}", "Runs at work, in all.")
RUN_SECONDS = Metric("fairsense.run.duration", "histogram", "s", "From a request to its outcome.")
ITERATIONS = Metric(
    "fairsense.run.iterations", "histogram", "{iteration}", "Passes of the loop.", (1, 2, 3, 5, 11)
)
QUEUE_DELAY = Metric("fairsense.queue.delay", "histogram", "s", "An activity's wait for a worker.")
WORKERS = Metric("fairsense.queue.workers", "gauge", "{worker}", "Live workers, in all.")
ACTIVITY_SECONDS = Metric("fairsense.activity.duration", "histogram", "s", "One attempt.")
LLM_SECONDS = Metric("gen_ai.client.operation.duration", "histogram", "s", "One LLM call.")
LLM_TOKENS = Metric("gen_ai.client.token.usage", "histogram", "{token}", "Tokens a call.", _TOKENS)


def run_started(run_id: str, kind: str) -> None:
    RUNS_STARTED.record(1, {"kind": kind})
    log.info("Run %s (%s) is accepted.", run_id, kind, extra={"run_id": run_id})


def turn_ended(run_id: str, kind: str, status: str, asked_at: float) -> None:
    seconds, labels = max(time.time() - asked_at, 0), {"kind": kind, "status": status}
    RUNS_ENDED.record(1, labels)
    RUN_SECONDS.record(seconds, labels)
    log.info("Run %s (%s) is %s after %.2f s.", run_id, kind, status, seconds)


@contextmanager
def timed(metric: Metric, labels: Attributes) -> Iterator[None]:
    """Record how long a block takes. A failure adds the error's type, never its message."""
    began = time.perf_counter()
    try:
        yield
    except BaseException as error:
        labels = {**labels, "error.type": type(error).__name__}
        raise
    finally:
        metric.record(time.perf_counter() - began, labels)
