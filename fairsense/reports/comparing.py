"""What changed between any two iterations of a run."""

import json
from collections import Counter
from dataclasses import dataclass

from fairsense.contracts.runs import BATCH, Response
from fairsense.errors import NotFoundError
from fairsense.loop.marks import marks_of
from fairsense.store.access import get_store
from fairsense.store.runs import RunRecord


@dataclass
class Comparison:
    first: int
    second: int
    only_first: list[str]
    only_second: list[str]
    shared: list[str]


def compare(run: RunRecord, first: int, second: int) -> Comparison:
    store = get_store()
    keys = {iteration.number: key for iteration, key in store.journal.iterations(run.run_id)}

    def labels(number: int) -> Counter[str]:
        if number not in keys:
            raise NotFoundError(f"The run has no iteration {number}.")
        data = store.blobs.require(keys[number])
        if run.kind == BATCH:
            return Counter(json.loads(data))
        return Counter(mark.label for mark in marks_of(Response.model_validate_json(data)))

    one, other = labels(first), labels(second)
    sets = one - other, other - one, one & other
    return Comparison(first, second, *(list(each.elements()) for each in sets))
