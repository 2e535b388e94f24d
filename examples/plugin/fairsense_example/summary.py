"""A tool for an existing slot, chosen with FAIRSENSE_SUMMARISER=counts."""

from collections.abc import Sequence

from fairsense.contracts.bias import Finding


class Counts:
    def summarise(self, text: str, findings: Sequence[Finding], max_length: int) -> str:
        return f"{len(findings)} findings in {len(text.split())} words."[:max_length]
