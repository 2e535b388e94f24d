"""Declares activities: each one's name, queue, timeout and retries stand beside its code."""

import asyncio
import inspect
import logging
import traceback
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import cache, wraps
from typing import Any, Generic, Protocol, TypeVar, get_type_hints, overload

from temporalio import activity
from temporalio.common import RetryPolicy
from temporalio.exceptions import ApplicationError

from fairsense import plugins
from fairsense.errors import FairSenseError, InputError, UnavailableError
from fairsense.llm import waiting
from fairsense.store.access import get_store
from fairsense.system.sharing import Caller, current_caller
from fairsense.workspace import Workspace

In = TypeVar("In")
Out = TypeVar("Out")

WORKFLOWS, LLM, MODELS = "workflows", "llm", "models"
# Each heartbeat is a write in Temporal, so a worker with many activities sends them less often.
SHORTEST_BEAT_SECONDS, LONGEST_BEAT_SECONDS, BEATS_PER_SECOND = 1, 4, 10
BUG_ATTEMPTS = 3
# An activity may spend this many of its attempts on making way for other tenants.
YIELDING_ATTEMPTS = 25

# Bounded by attempts, not by the clock, since the machine may be off for a weekend.
# Forty attempts outlast an outage of about a quarter of an hour.
THROUGH_OUTAGES = RetryPolicy(
    initial_interval=timedelta(seconds=0.25),
    maximum_interval=timedelta(seconds=30),
    maximum_attempts=40,
)

log = logging.getLogger(__name__)
_beating: set[object] = set()


@dataclass(frozen=True)
class Tool(Generic[In, Out]):
    """An activity, and how to schedule it. Workflows run one with `Context.call`."""

    name: str
    queue: str | None
    """None for a local activity, which runs in the workflow's own worker."""
    timeout: timedelta
    retry: RetryPolicy
    result_type: type[Out] | None
    activity: Callable[[In], Awaitable[Out]]

    @property
    def worker_queue(self) -> str:
        """The queue whose worker runs it."""
        return self.queue or WORKFLOWS


class Declare(Protocol):
    @overload
    def __call__(self, function: Callable[[In], Awaitable[Out]], /) -> Tool[In, Out]: ...
    @overload
    def __call__(self, function: Callable[[In], Out], /) -> Tool[In, Out]: ...


def tool(
    name: str, *, queue: str | None, seconds: float, retry: RetryPolicy = THROUGH_OUTAGES
) -> Declare:
    """Make an activity of a function of one argument. A plain function runs in a thread.

    The activity heartbeats by itself. `UnavailableError` is retried, any other `FairSenseError`
    is final, and an unexpected error is tried three times.
    """

    def declare(function: Callable[[Any], Any], /) -> Tool[Any, Any]:
        @wraps(function)
        async def run(argument: Any) -> Any:
            beating = asyncio.create_task(_heartbeat(waiting.listen())) if queue else None
            current_caller.set(caller := _caller())
            try:
                if inspect.iscoroutinefunction(function):
                    return await function(argument)
                return await asyncio.to_thread(function, argument)
            except Exception as error:  # no raw message may reach history
                raise await _application_error(error, argument) from None
            finally:
                caller.cancelled.set()  # a thread that is still at work has been given up
                if beating:
                    beating.cancel()

        returns = get_type_hints(function)["return"]
        return Tool(
            name=name,
            queue=queue,
            timeout=timedelta(seconds=seconds),
            retry=retry,
            result_type=None if returns is type(None) else returns,
            activity=activity.defn(name=name)(run),
        )

    return declare


def run_id_of(info: activity.Info) -> str:
    """A child workflow's id is the run's, then a slash and more."""
    return (info.workflow_id or "").partition("/")[0]


def _caller() -> Caller:
    info = activity.info()
    return Caller(
        tenant=cache(lambda: get_store().runs.get(run_id_of(info)).tenant),
        can_retry=info.attempt <= YIELDING_ATTEMPTS,
    )


async def _heartbeat(explain: waiting.Explanation) -> None:
    """The API shows the latest heartbeat's detail as the run's `progress.note`."""
    _beating.add(me := object())
    try:
        while True:
            await asyncio.sleep(SHORTEST_BEAT_SECONDS)
            pause = min(len(_beating) / BEATS_PER_SECOND, LONGEST_BEAT_SECONDS)
            await asyncio.sleep(max(pause - SHORTEST_BEAT_SECONDS, 0))
            activity.heartbeat(explain())
    finally:
        _beating.discard(me)


async def _application_error(error: Exception, argument: Any) -> ApplicationError:
    name = type(error).__name__
    if isinstance(error, UnavailableError):
        delay = timedelta(seconds=error.retry_after) if error.retry_after else None
        return ApplicationError(str(error), type=name, next_retry_delay=delay)
    if isinstance(error, InputError):
        job = getattr(argument, "job", argument)
        stored = await asyncio.to_thread(Workspace(job).keep_message, str(error))
        return ApplicationError("The input was refused.", stored, type=name, non_retryable=True)
    if isinstance(error, FairSenseError):
        return ApplicationError(str(error), type=name, non_retryable=True)
    # The message may quote the input, so only the frames are logged unless debugging.
    info = activity.info()
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s raised %s in run %s\n%s", info.activity_type, name, info.workflow_id, frames)
    log.debug("The error in full: %r", error)
    what = plugins.blame(error) or f"The step {info.activity_type} failed unexpectedly ({name})."
    return ApplicationError(
        f"{what} See the service's log.",
        type="ToolError",
        non_retryable=info.attempt >= BUG_ATTEMPTS,
    )
