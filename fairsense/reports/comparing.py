"""What changed between any two iterations of a run."""

from collections import Counter
from dataclasses import dataclass

from fairsense.reports.stored_run import StoredRun
from fairsense.reports.working import with_places
from fairsense.runs.keeping import labels_of


@dataclass
class Comparison:
    first: int
    second: int
    only_first: list[str]
    only_second: list[str]
    shared: list[str]


def compare(source: StoredRun, first: int, second: int) -> Comparison:
    one, other = (Counter(with_places(source, labels_of(source.run, n))) for n in (first, second))
    sets = one - other, other - one, one & other
    return Comparison(first, second, *(list(each.elements()) for each in sets))
