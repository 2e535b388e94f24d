"""The request and the result of an endpoint check."""

from fairsense.contracts.base import Result


class Verification(Result):
    """Whether an LLM endpoint is what it claims."""
