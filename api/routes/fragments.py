"""The parts of a run's page that the server renders, from the templates that reports use."""

from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Path, Query, Response

from api.dependencies import TheRun
from api.rendering import rendered
from fairsense.errors import NotFoundError
from fairsense.kinds import kind_named
from fairsense.loop.marks import MOST_CHANGES
from fairsense.reports.analysed import Analysed
from fairsense.reports.browsing import PAGE, RowQuery, browse
from fairsense.reports.comparing import compare
from fairsense.reports.fields import form_options
from fairsense.reports.model import Report
from fairsense.reports.stored_run import StoredRun
from fairsense.reports.working import last_check, last_choice, main_download, with_places
from fairsense.runs.choices import wording_id
from fairsense.runs.lifecycle import approval_of
from fairsense.runs.wordings import wordings_of
from fairsense.store.access import get_store

router = APIRouter(prefix="/v1/runs/{run_id}/view", include_in_schema=False)

METHOD_ROWS = 20


@router.get("")
def result_view(run: TheRun, cards: bool = True) -> Response:
    report = Report([run])
    [source] = report.sources
    # A few of a batch's rows say how it was analysed, without reading all of them.
    documents = list(islice(report.documents(), METHOD_ROWS))
    return rendered(
        "result",
        report=report,
        source=source,
        approval=approval_of(run),
        refinable=all(kind_named(kind).refinable for kind in source.kinds),
        fields={each.name: each for kind in source.kinds for each in form_options(kind)}.values(),
        document=documents[0],
        most_changes=MOST_CHANGES,
        with_places=with_places,
        **_work_on(source, None if source.is_batch else documents[0], cards),
        reads_feedback=any(kind_named(kind).uses_llm(source.brief) for kind in source.kinds),
    )


def _work_on(source: StoredRun, document: Analysed | None, cards: bool) -> dict[str, object]:
    iterations = [each for each, _ in get_store().journal.iterations(source.run.run_id)]
    row = document.row if document else None
    return {
        "cards": cards,
        "iterations": iterations,
        "latest": last_choice(source, row),
        "check": last_check(source, iterations, row),
        "download": main_download(source, document),
    }


@router.get("/wordings")
def wordings_view(run: TheRun, limit: Annotated[int, Query(ge=1, le=10_000)]) -> Response:
    source = StoredRun(run)
    recurring = [each for each in wordings_of(run) if each.rows > 1]
    examples = []
    for each in recurring[:limit]:
        document = source.at(each.first_row)
        marks = (*document.points, *document.dismissed)
        if mark := next((mark for mark in marks if wording_id(mark) == each.id), None):
            examples.append((each, mark, document.sentence_of(mark)))
    has_rewrites = all(kind_named(kind).result_field == "bias_result" for kind in source.kinds)
    return rendered(
        "wordings",
        source=source,
        wordings=examples,
        total=len(recurring),
        has_rewrites=has_rewrites,
    )


@router.get("/rows")
def rows_view(run: TheRun, query: Annotated[RowQuery, Query()]) -> Response:
    [source] = Report([run]).sources
    if not source.is_batch:
        raise NotFoundError("That run is not a batch.")
    rows, total = browse(source, query)
    return rendered("rows", rows=rows, total=total, query=query, size=PAGE)


@router.get("/rows/{row}")
def row_view(
    run: TheRun, row: Annotated[int, Path(ge=1, le=2**31)], cards: bool = True
) -> Response:
    source = StoredRun(run)
    document = source.at(row)
    return rendered("row", source=source, document=document, **_work_on(source, document, cards))


@router.get("/passages")
def passages_view(
    run: TheRun,
    start: Annotated[int, Query(ge=0)],
    row: Annotated[int | None, Query(ge=1, le=2**31)] = None,
) -> Response:
    """The next part of a text that has too many findings to draw at once."""
    document = StoredRun(run).at(row)
    if (result := document.response.bias_result) is None:
        raise NotFoundError("The run has no bias audit.")
    return rendered("passages", document=document, result=result, start=start)


@router.get("/comparison")
def comparison_view(run: TheRun, first: int, second: int) -> Response:
    return rendered("comparison", comparison=compare(StoredRun(run), first, second))
