"""Each tenant's rate limit. Every API process counts for itself."""

import time
from collections.abc import Callable

from fairsense.errors import RateLimitedError


class RateLimit:
    """A bucket for each tenant, which holds a minute's requests and refills evenly."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute, self._clock = per_minute, clock
        self._buckets: dict[str, tuple[float, float]] = {}

    def spend(self, tenant: str) -> None:
        now, per_second = self._clock(), self._per_minute / 60
        left, then = self._buckets.get(tenant, (self._per_minute, now))
        left = min(self._per_minute, left + (now - then) * per_second)
        if left < 1:
            raise RateLimitedError(
                f"You are past the limit of {self._per_minute:,} requests a minute. Slow down, "
                "or raise FAIRSENSE_TENANT_REQUESTS_PER_MINUTE.",
                (1 - left) / per_second,
            )
        self._buckets[tenant] = left - 1, now
