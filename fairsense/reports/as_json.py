"""A report as JSON: the REST response, or a list of them. A batch comes whole, not in pages."""

import json
from collections.abc import Iterator

from fairsense.reports.model import Report
from fairsense.reports.stored_run import StoredRun
from fairsense.runs.pages import page_of


class Json:
    media_type = "application/json"
    suffix = "json"

    def write(self, report: Report) -> Iterator[str]:
        several = len(report.sources) > 1
        for index, source in enumerate(report.sources):
            if several:
                yield "," if index else "["
            if source.is_batch:
                yield from _batch(source)
            else:
                yield next(source.documents()).response.model_dump_json(indent=2)
        yield "]\n" if several else "\n"


def _batch(source: StoredRun) -> Iterator[str]:
    head = page_of(source.run, 0, 0)
    yield head.model_dump_json(exclude={"results", "errors", "next_offset"})[:-1] + ',"results":[\n'
    for index, document in enumerate(source.documents()):
        result = document.response.result
        head.errors += [f"Row {index + 1}: {error}" for error in (result.errors if result else [])]
        yield (",\n" if index else "") + document.response.model_dump_json()
    yield f'\n],"errors":{json.dumps(head.errors)}}}'
