"""FairSense: bias audits, AI risk assessments and LLM endpoint checks."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fairsense.client.asynchronous import AsyncFairSense
    from fairsense.client.blocking import FairSense
    from fairsense.client.results import BiasResult, RiskResult
    from fairsense.contracts.base import ResultMetadata
    from fairsense.settings import Settings as Settings

# Without `Settings`, which the thin client does not have.
__all__ = ["AsyncFairSense", "BiasResult", "FairSense", "ResultMetadata", "RiskResult"]

# Loaded on first use, because every process of the service imports this package.
_HOMES = {
    "AsyncFairSense": "client.asynchronous",
    "BiasResult": "client.results",
    "FairSense": "client.blocking",
    "ResultMetadata": "contracts.base",
    "RiskResult": "client.results",
    "Settings": "settings",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'fairsense' has no attribute {name!r}")
    return getattr(import_module(f"fairsense.{_HOMES[name]}"), name)
