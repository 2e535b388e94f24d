"""The installed release of FairSense."""

from functools import cache
from importlib.metadata import version

DISTRIBUTION = "fairsense-temporal"


@cache
def product_version() -> str:
    return version(DISTRIBUTION)
