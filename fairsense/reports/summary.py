"""Counts over a report's documents, by type and by severity."""

from collections import Counter
from collections.abc import Iterable

from fairsense.contracts.base import SEVERITIES
from fairsense.contracts.runs import Tally
from fairsense.kinds import Mark
from fairsense.loop.marks import tally_of


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def in_words(name: str) -> str:
    """`sexual_orientation` as `Sexual orientation`."""
    return name[:1].upper() + name[1:].replace("_", " ")


def type_name(mark: Mark) -> str:
    """A risk's type is a bare code such as `7.3`, so its name comes from the label."""
    _, code, name = mark.label.rpartition(f"{mark.type} ")
    return code + name if mark.type[:1].isdigit() and code else in_words(mark.type)


class Summary(Tally):
    documents: int
    clean: int
    """Documents that were analysed in full and have no finding."""
    names: dict[str, str]
    """What to call each type."""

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
            of = f"{self.clean:,} of " * (self.clean < self.documents)
            said.append(f"No findings in {of}{counted(self.documents, 'document')}.")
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
    def charts(self) -> dict[str, dict[str, int]]:
        return {
            "Type": {self.names[name]: count for name, count in self.by_type.items()},
            "Severity": {in_words(name): count for name, count in self.by_severity.items()},
        }


def summarise(documents: Iterable[tuple[str, list[Mark]]]) -> Summary:
    """Count over documents, each given as its result's status and its marks."""
    seen: Counter[bool] = Counter()
    names: dict[str, str] = {}

    def watched() -> Iterable[tuple[str, list[Mark]]]:
        for status, marks in documents:
            seen[status == "success" and not marks] += 1
            names.update((mark.type, type_name(mark)) for mark in marks if mark.type not in names)
            yield status, marks

    tally = tally_of(watched())
    tally.by_severity = dict.fromkeys(reversed(SEVERITIES), 0) | tally.by_severity
    return Summary(documents=seen.total(), clean=seen[True], names=names, **dict(tally))
