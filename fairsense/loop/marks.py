"""Counts and compares what results report."""

from collections import Counter
from collections.abc import Iterable

from fairsense.contracts.runs import Iteration, Response, Tally
from fairsense.kinds import Mark, kind_named

MOST_CHANGES = 200


def marks_of(response: Response, row: int = 0) -> list[Mark]:
    result = response.result
    if result is None or result.status == "failed":
        return []
    marks = kind_named(response.workflow_id).marks(result)
    for mark in marks:
        mark.row = row
    return marks


def tally_of(rows: Iterable[tuple[str, list[Mark]]]) -> Tally:
    """Count over documents, each given as its result's status and its marks."""
    counts: Counter[str] = Counter()
    types: Counter[str] = Counter()
    severities: Counter[str] = Counter()
    for status, marks in rows:
        counts.update({status: 1, "findings": len(marks), "flagged": bool(marks)})
        counts["no_verdict"] += status == "partial" and not marks
        types.update(mark.type for mark in marks if mark.type)
        severities.update(mark.severity.lower() for mark in marks if mark.severity)
    return Tally(
        findings=counts["findings"],
        flagged=counts["flagged"],
        partial=counts["partial"],
        no_verdict=counts["no_verdict"],
        failed=counts["failed"],
        by_type=dict(types.most_common()),
        by_severity=dict(severities.most_common()),
    )


def note_changes(iteration: Iteration, before: list[str], after: list[str]) -> None:
    iteration.added = list((Counter(after) - Counter(before)).elements())[:MOST_CHANGES]
    iteration.removed = list((Counter(before) - Counter(after)).elements())[:MOST_CHANGES]
