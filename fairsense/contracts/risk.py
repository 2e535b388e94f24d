"""The result of an AI risk assessment."""

from fairsense.contracts.base import Result


class RiskResult(Result):
    """The risks that apply to an AI system, and what NIST says to do about each."""
