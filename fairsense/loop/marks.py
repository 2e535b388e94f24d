"""Counts and compares what results report."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from fairsense.contracts.base import Result
from fairsense.contracts.runs import Iteration, Response, Tally
from fairsense.kinds import Mark, kind_named

MOST_CHANGES = 200
FAILED, PARTIAL, FLAGGED, CLEAN = "not analysed", "partial", "findings", "no findings"
DISMISSED = "dismissed"


def result_of(response: Response) -> Any:
    """A result that did not fail, in its kind's own model; or else None."""
    result, model = response.result, kind_named(response.workflow_id).result
    if result is None or result.status == "failed":
        return None
    if model is None or isinstance(result, model):
        return result
    return model.model_validate(result.model_dump())


def marks_of(response: Response, row: int = 0) -> list[Mark]:
    """The findings that have not been dismissed."""
    result = result_of(response)
    return [] if result is None else marks_in(result, response.workflow_id, row)


def marks_in(result: Result, kind: str, row: int = 0) -> list[Mark]:
    dismissed = {mark.id for mark in result.dismissed}
    marks = [mark for mark in kind_named(kind).marks(result) if mark.id not in dismissed]
    for mark in marks:
        mark.row, mark.severity, mark.reason = row, mark.severity.lower(), mark.reason or mark.label
    return marks


def all_marks(response: Response, row: int = 0) -> list[Mark]:
    """The findings, with the dismissed ones last."""
    return [*marks_of(response, row), *(response.result.dismissed if response.result else [])]


def outcome_of(response: Response, marks: Sequence[Mark]) -> str:
    """A word or two. Only a whole result with nothing flagged is `no findings`."""
    kind, result = kind_named(response.workflow_id), result_of(response)
    if result is None:
        return FAILED
    if result.status == "partial":
        return PARTIAL
    if verdict := kind.verdict(result):
        return verdict
    if marks:
        return DISMISSED if all(mark.dismissed for mark in marks) else FLAGGED
    return CLEAN if kind.view else "analysed"


def tally_of(rows: Iterable[tuple[str, list[Mark]]]) -> Tally:
    """Count over documents, each given as its result's status and all its marks."""
    counts: Counter[str] = Counter()
    types: Counter[str] = Counter()
    severities: Counter[str] = Counter()
    titles: dict[str, str] = {}
    for status, every in rows:
        titles.update((mark.type, mark.title) for mark in every if mark.title)
        marks = [mark for mark in every if not mark.dismissed]
        counts.update({status: 1, "findings": len(marks), "dismissed": len(every) - len(marks)})
        if marks:
            counts["flagged"] += 1
        elif status == "partial":
            counts["no_verdict"] += 1
        types.update(mark.type for mark in marks if mark.type)
        severities.update(mark.severity.lower() for mark in marks if mark.severity)
    by = {"by_type": dict(types.most_common()), "by_severity": dict(severities.most_common())}
    return Tally.model_validate({**counts, **by, "titles": titles})


def tally_of_one(response: Response) -> Tally:
    """A single run's counts, with its outcome."""
    marks, result = all_marks(response), result_of(response)
    tally = tally_of([(response.result.status if response.result else "success", marks)])
    tally.outcome = outcome_of(response, marks)
    if result is not None:
        tally.reason = kind_named(response.workflow_id).reason(result)
    return tally


def note_changes(iteration: Iteration, before: list[str], after: list[str]) -> None:
    iteration.added = list((Counter(after) - Counter(before)).elements())[:MOST_CHANGES]
    iteration.removed = list((Counter(before) - Counter(after)).elements())[:MOST_CHANGES]
