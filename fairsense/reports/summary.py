"""Counts over a report's documents, by type and by severity."""

from collections import Counter
from collections.abc import Iterable

from fairsense.contracts.base import SEVERITIES
from fairsense.contracts.display import counted, in_words
from fairsense.contracts.runs import Tally
from fairsense.kinds import Mark
from fairsense.loop.marks import tally_of
from fairsense.reports.blocks import Chart


class Summary(Tally):
    documents: int
    clean: int
    """Documents that were analysed in full and have no finding."""

    @property
    def headline(self) -> str:
        analysed = self.documents - self.failed
        if not analysed:
            return "Nothing was analysed."
        said = []
        if self.findings:
            of = counted(analysed, "analysed document" if self.failed else "document")
            said.append(f"{counted(self.findings, 'finding')} in {self.flagged:,} of {of}.")
        elif self.clean:
            of = f"{self.clean:,} of " if self.clean < self.documents else ""
            said.append(f"No findings in {of}{counted(self.documents, 'document')}.")
        if self.dismissed:
            said.append(f"{counted(self.dismissed, 'finding')} dismissed.")
        if self.partial:
            said.append(f"{counted(self.partial, 'document')} had only a partial result.")
        if self.failed:
            said.append(f"{self.failed:,} could not be analysed.")
        return " ".join(said)

    @property
    def counts(self) -> dict[str, int]:
        return {
            "Documents": self.documents,
            "With findings": self.flagged,
            "Without findings": self.clean,
            "Partial": self.partial,
            "Not analysed": self.failed,
        }

    @property
    def names(self) -> dict[str, str]:
        """What to call each type."""
        return {name: in_words(name) for name in self.by_type} | self.titles

    @property
    def charts(self) -> list[Chart]:
        by_type = {self.names[name]: count for name, count in self.by_type.items()}
        by_severity = {in_words(name): count for name, count in self.by_severity.items()}
        counts = {"Findings by type": by_type, "Findings by severity": by_severity}
        return [Chart.of_counts(title, each) for title, each in counts.items() if self.findings]


def summarise(documents: Iterable[tuple[str, list[Mark]]]) -> Summary:
    """Count over documents, each given as its result's status and its marks."""
    seen: Counter[bool] = Counter()

    def watched() -> Iterable[tuple[str, list[Mark]]]:
        for status, marks in documents:
            seen[status == "success" and not marks] += 1
            yield status, marks

    tally = tally_of(watched())
    tally.by_severity = dict.fromkeys(reversed(SEVERITIES), 0) | tally.by_severity
    return Summary(documents=seen.total(), clean=seen[True], **dict(tally))
