"""What the light install leaves out, and the command that adds it.

`pyproject.toml` names the libraries of each extra. The whole install has no such extras, so it
lacks nothing.
"""

import shlex
import sys
from functools import cache
from importlib import metadata
from typing import Literal

from fairsense.errors import FairSenseError, InputError
from fairsense.system.checks import Check
from fairsense.system.version import DISTRIBUTION

Extra = Literal["pictures", "risk", "conda"]

_CANNOT = {"pictures": "read pictures", "risk": "assess risks"}


@cache
def _libraries(extra: Extra) -> dict[str, str]:
    """Each library's name, and its requirement as pip takes it."""
    from packaging.requirements import Requirement

    required = map(Requirement, metadata.requires(DISTRIBUTION) or ())
    return {
        each.name: f"{each.name}{each.specifier}"
        for each in required
        if each.marker and each.marker.evaluate({"extra": extra})
    }


def missing(extra: Extra) -> list[str]:
    """The requirements that are not installed."""
    libraries = _libraries(extra).items()
    return [each for name, each in libraries if not any(metadata.distributions(name=name))]


def _remedy(extra: Extra) -> str:
    # FairSense itself is not named, since pip would look for that name on PyPI.
    command = shlex.join([sys.executable, "-m", "pip", "install", *missing(extra)])
    return f"To add that, run `{command}`."


def require(extra: Extra, error: type[FairSenseError] = InputError) -> None:
    if missing(extra):
        raise error(f"This light install cannot {_CANNOT[extra]}. {_remedy(extra)}")


def left_out(extra: Extra) -> list[Check]:
    """The line in `fairsense doctor` for an extra that is not installed. It is not a fault."""
    if not missing(extra):
        return []
    return [Check(extra.capitalize(), True, "left out of this light install", _remedy(extra))]
