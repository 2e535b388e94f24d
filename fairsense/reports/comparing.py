"""What changed between any two iterations of a run."""

from collections import Counter
from dataclasses import dataclass

from fairsense.runs.keeping import labels_of
from fairsense.store.runs import RunRecord


@dataclass
class Comparison:
    first: int
    second: int
    only_first: list[str]
    only_second: list[str]
    shared: list[str]


def compare(run: RunRecord, first: int, second: int) -> Comparison:
    one, other = Counter(labels_of(run, first)), Counter(labels_of(run, second))
    sets = one - other, other - one, one & other
    return Comparison(first, second, *(list(each.elements()) for each in sets))
