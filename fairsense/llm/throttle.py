"""Keeps a worker's LLM calls within what the provider will take."""

import asyncio
import heapq
import itertools
import random
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from fairsense.errors import RateLimitedError

T = TypeVar("T")

CALM_SECONDS = 10


class Throttle:
    """A concurrency limit that drops on 429 to what was being accepted, and grows on success."""

    def __init__(self, ceiling: int) -> None:
        self.limit = float(ceiling)
        self._ceiling = ceiling
        self._calling = self._resting = 0
        self._last_refusal = float("-inf")
        self._waiting: list[tuple[bool, int, asyncio.Future[None]]] = []
        self._order = itertools.count()

    async def run(self, call: Callable[[], Awaitable[T]], background: bool = False) -> T:
        """Make the call when there is room, waiting out any 429. Background calls go last."""
        place, refusals = next(self._order), 0
        while True:
            await self._enter(background, place)
            try:
                result = await call()
            except RateLimitedError as error:
                self.limit = max(1, min(self.limit, 0.9 * (self._calling - 1)))
                self._last_refusal = time.monotonic()
                self._resting += 1  # keeps its slot, so nobody else calls in its place
                pause = error.retry_after or min(2**refusals, 30) * random.uniform(0.5, 1)
            else:
                calm = time.monotonic() - self._last_refusal > CALM_SECONDS
                self.limit = min(self._ceiling, self.limit + (1 if calm else self.limit**-0.5))
                return result
            finally:
                self._calling -= 1
                self._admit()
            refusals += 1
            try:
                await asyncio.sleep(pause)
            finally:
                self._resting -= 1
                asyncio.get_running_loop().call_soon(self._admit)

    async def _enter(self, background: bool, place: int) -> None:
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (background, place, turn))
        self._admit()
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._calling -= 1
                self._admit()
            raise

    def _admit(self) -> None:
        while self._waiting and self._calling + self._resting + 1 <= self.limit:
            turn = heapq.heappop(self._waiting)[2]
            if not turn.done():
                self._calling += 1
                turn.set_result(None)
