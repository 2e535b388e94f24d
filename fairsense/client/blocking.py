"""The blocking client: the asynchronous one, run on a loop of its own, so it works in notebooks."""

import asyncio
import os
import threading
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cache, wraps
from queue import SimpleQueue
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from fairsense.client.asynchronous import AsyncFairSense
from fairsense.client.runs import AsyncRunHandle
from fairsense.client.schedules import AsyncScheduleHandle
from fairsense.contracts.runs import Event, Run

P = ParamSpec("P")
T = TypeVar("T")


@cache
def _loop(_process: int) -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="fairsense-client", daemon=True).start()
    return loop


@contextmanager
def _running(work: Coroutine[Any, Any, T]) -> Iterator[Future[T]]:
    future = asyncio.run_coroutine_threadsafe(work, _loop(os.getpid()))
    try:
        yield future
    finally:
        future.cancel()  # Ctrl-C stops the waiting; the run itself goes on


def _wait(work: Coroutine[Any, Any, T]) -> T:
    with _running(work) as future:
        return future.result()


def _blocking(
    method: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate[Any, P], T]:
    @wraps(method)
    def call(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return _wait(method(self._inner, *args, **kwargs))

    return call


def _starting(
    method: Callable[Concatenate[Any, P], Coroutine[Any, Any, AsyncRunHandle]],
) -> "Callable[Concatenate[Any, P], RunHandle]":
    @wraps(method)
    def call(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> RunHandle:
        return RunHandle(_wait(method(self._inner, *args, **kwargs)))

    return call


def _iterating(
    method: Callable[Concatenate[Any, P], AsyncIterator[T]],
) -> Callable[Concatenate[Any, P], Iterator[T]]:
    @wraps(method)
    def call(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> Iterator[T]:
        items = method(self._inner, *args, **kwargs)

        async def following() -> T | None:
            return await anext(items, None)

        while (item := _wait(following())) is not None:
            yield item

    return call


class RunHandle:
    """A handle on a run. See `AsyncRunHandle` for each method."""

    def __init__(self, inner: AsyncRunHandle) -> None:
        self._inner, self.run_id = inner, inner.run_id

    def __repr__(self) -> str:
        return repr(self._inner)

    def wait(
        self, on_event: Callable[[Event], None] | None = None, timeout: float | None = None
    ) -> Run:
        """As `AsyncRunHandle.wait`. `on_event` runs in this thread, so it may use the client."""
        events: SimpleQueue[Event | None] = SimpleQueue()
        with _running(self._inner.wait(events.put if on_event else None, timeout)) as future:
            future.add_done_callback(lambda _: events.put(None))
            while on_event and (event := events.get()):
                on_event(event)
            return future.result()

    get = _blocking(AsyncRunHandle.get)
    result = _blocking(AsyncRunHandle.result)
    events = _iterating(AsyncRunHandle.events)
    so_far = _blocking(AsyncRunHandle.so_far)
    provisional = _iterating(AsyncRunHandle.provisional)
    page = _blocking(AsyncRunHandle.page)
    labels = _blocking(AsyncRunHandle.labels)
    rows = _iterating(AsyncRunHandle.rows)
    iteration = _blocking(AsyncRunHandle.iteration)
    report = _blocking(AsyncRunHandle.report)
    refine = _blocking(AsyncRunHandle.refine)
    review = _blocking(AsyncRunHandle.review)
    recheck = _blocking(AsyncRunHandle.recheck)
    choose = _blocking(AsyncRunHandle.choose)
    undo = _blocking(AsyncRunHandle.undo)
    wordings = _blocking(AsyncRunHandle.wordings)
    retry = _blocking(AsyncRunHandle.retry)
    cancel = _blocking(AsyncRunHandle.cancel)
    delete = _blocking(AsyncRunHandle.delete)


class ScheduleHandle:
    """A handle on a schedule. See `AsyncScheduleHandle` for each method."""

    def __init__(self, inner: AsyncScheduleHandle) -> None:
        self._inner, self.schedule_id = inner, inner.schedule_id

    get = _blocking(AsyncScheduleHandle.get)
    run = _blocking(AsyncScheduleHandle.run)
    trigger = _blocking(AsyncScheduleHandle.trigger)
    pause = _blocking(AsyncScheduleHandle.pause)
    resume = _blocking(AsyncScheduleHandle.resume)
    delete = _blocking(AsyncScheduleHandle.delete)


class FairSense:
    """A client of the service at `url` or FAIRSENSE_URL, or else of the local service."""

    def __init__(
        self, url: str | None = None, api_key: str | None = None, patience: float = 120
    ) -> None:
        self._inner = AsyncFairSense(url, api_key, patience)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(self, run_id: str) -> RunHandle:
        return RunHandle(self._inner.run(run_id))

    def schedule(self, schedule_id: str) -> ScheduleHandle:
        return ScheduleHandle(self._inner.schedule(schedule_id))

    analyze_text = _blocking(AsyncFairSense.analyze_text)
    analyze_image = _blocking(AsyncFairSense.analyze_image)
    analyze_file = _blocking(AsyncFairSense.analyze_file)
    assess_risk = _blocking(AsyncFairSense.assess_risk)
    audit_decisions = _blocking(AsyncFairSense.audit_decisions)
    verify = _blocking(AsyncFairSense.verify)
    counterfactual = _blocking(AsyncFairSense.counterfactual)
    start_counterfactual = _starting(AsyncFairSense.start_counterfactual)
    start = _starting(AsyncFairSense.start)
    start_file = _starting(AsyncFairSense.start_file)
    start_run = _starting(AsyncFairSense.start_run)
    start_batch = _starting(AsyncFairSense.start_batch)
    start_files = _starting(AsyncFairSense.start_files)
    start_verify = _starting(AsyncFairSense.start_verify)
    runs = _blocking(AsyncFairSense.runs)
    create_schedule = _blocking(AsyncFairSense.create_schedule)
    schedules = _blocking(AsyncFairSense.schedules)
    health = _blocking(AsyncFairSense.health)
    close = _blocking(AsyncFairSense.close)
