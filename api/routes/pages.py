"""The web pages. They hold no one's data: their scripts fetch it from /v1/, with the key."""

from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response

from api.forms import form_of, own_url
from api.rendering import HEADERS, rendered
from fairsense.contracts.runs import BATCH
from fairsense.documents.formats import SUFFIXES
from fairsense.errors import NotFoundError
from fairsense.kinds import kind_named, kind_names
from fairsense.reports.stages import STAGES, STARTED_BY
from fairsense.reports.templating import stylesheet
from fairsense.reports.view import title_of
from fairsense.settings import get_settings

router = APIRouter(include_in_schema=False)

STATIC = Path(__file__).parent.with_name("static")
_MEDIA_TYPES = {
    ".css": "text/css",
    ".csv": "text/csv",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}


def _page(name: str, **values: object) -> Response:
    titles = {kind: title_of(kind) for kind in kind_names()} | {BATCH: "Batch"}
    return rendered(
        name, page=name, needs_key=bool(get_settings().tenant_keys), titles=titles, **values
    )


@router.get("/")
def new_page(request: Request) -> Response:
    settings = get_settings()
    # A picture is dropped on the form for text, which sends it on to its kind.
    offered = [name for name in kind_names() if kind_named(name).takes != "picture"]
    return _page(
        "new",
        forms=[form_of(name, own_url(request)) for name in offered],
        most_table_mb=settings.max_table_mb,
        suffixes=sorted(SUFFIXES),
        most_mb=settings.max_upload_mb,
        provider=None if settings.llm_provider == "local" else settings.llm_provider,
    )


@router.get("/runs")
def history_page() -> Response:
    return _page("history")


@router.get("/runs/{run_id}")
def run_page(run_id: str) -> Response:
    stages = {"words": {name: it._asdict() for name, it in STAGES.items()}, "events": STARTED_BY}
    return _page("run", run_id=run_id, stages=stages)


@router.get("/schedules")
@router.get("/schedules/{schedule_id}")
def schedules_page(schedule_id: str = "") -> Response:
    return _page("schedules", schedule_id=schedule_id)


@cache
def _files() -> dict[str, bytes]:
    found = (path for path in STATIC.rglob("*") if path.suffix in _MEDIA_TYPES)
    files = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in found}
    return files | {"results.css": stylesheet().encode()}


@router.get("/static/{name:path}")
async def static_file(name: str) -> Response:
    if name not in _files():
        raise NotFoundError("There is no such file.")
    return Response(_files()[name], media_type=_MEDIA_TYPES[Path(name).suffix], headers=HEADERS)
