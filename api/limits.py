"""How large a request may be, and how often a tenant may send one."""

import time
from collections.abc import Callable

from starlette.datastructures import Headers

from fairsense.errors import InputError, LimitError, RateLimitedError
from fairsense.settings import get_settings

# Room for the multipart framing and fields around a file of the largest size.
FORM_BYTES = 65_536


def most_bytes(for_table: bool = False) -> int:
    settings = get_settings()
    return (
        int((settings.max_table_mb if for_table else settings.max_upload_mb) * 2**20) + FORM_BYTES
    )


def is_multipart(headers: Headers) -> bool:
    """Such a body's values are not counted, so it must never be parsed as JSON."""
    return headers.get("content-type", "").lower().startswith("multipart/")


def too_large() -> LimitError:
    return LimitError(
        f"The request is larger than the limit of {get_settings().max_upload_mb:g} MB. "
        "Split it, or raise FAIRSENSE_MAX_UPLOAD_MB, or for a whole table FAIRSENSE_MAX_TABLE_MB."
    )


class JsonSize:
    """Counts the values of a JSON body as it arrives, without parsing it.

    Once parsed, a value takes a hundred times the memory of its few bytes.
    """

    def __init__(self) -> None:
        self.values = 1
        self._in_string = False
        self._unfinished_escape = b""

    def add(self, chunk: bytes) -> None:
        if b"\0" in chunk:  # UTF-16 cannot be counted byte by byte
            raise InputError("The body is not JSON in UTF-8. Send a file as a multipart upload.")
        plain = (self._unfinished_escape + chunk).replace(b"\\\\", b"").replace(b'\\"', b"")
        self._unfinished_escape = b"\\" if plain.endswith(b"\\") else b""
        stretches = plain.split(b'"')
        structure = b"".join(stretches[1 if self._in_string else 0 :: 2])
        self._in_string ^= len(stretches) % 2 == 0
        self.values += sum(map(structure.count, b",[{"))
        if self.values > (limit := get_settings().max_json_values):
            raise LimitError(
                f"The request holds more than the limit of {limit:,} JSON values. Split it, "
                "upload a table, or raise FAIRSENSE_MAX_JSON_VALUES."
            )


class RateLimit:
    """A bucket for each tenant in this process. It holds a minute's requests."""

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
