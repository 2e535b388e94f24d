"""One line of what `fairsense doctor` reports."""

from dataclasses import dataclass

DOWNLOAD_AHEAD = "Run `fairsense doctor --download` before going offline."


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    detail: str
    remedy: str | None = None
    """What to do. On a passing check it is advice, such as how to download ahead of time."""
