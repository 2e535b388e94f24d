"""The tool calls that read a picture. Each stores its output, so a retried run skips it."""

from activities.tool import MODELS, tool
from fairsense.contracts.steps import RowRef
from fairsense.kinds import Brief
from fairsense.system import extras
from fairsense.vision.picture_files import (
    CAPTIONED_PAGES,
    Contents,
    PictureFiles,
    Reading,
    captioned,
    unread,
)
from fairsense.workspace import Workspace

# Long enough to download a model, and to queue for it. The child processes have their own limits.
MODEL_SECONDS = 3600


class Pages(RowRef):
    """From page `first`, up to but not including `stop`."""

    first: int
    stop: int


class Merge(RowRef):
    caption_failure: str | None = None


def _files(ref: RowRef) -> tuple[PictureFiles, Brief]:
    brief = Workspace(ref.job).subject(ref.row)[1]
    return PictureFiles(brief, ref.row), brief


def _normalise(ref: RowRef, for_llm: bool) -> Contents:
    from fairsense.vision import drawing, pictures

    workspace = Workspace(ref.job)
    subject, brief = workspace.subject(ref.row)
    picture = pictures.normalise(workspace.file(subject))
    files = PictureFiles(brief, ref.row)
    contents = Contents(sizes=[page.size for page in picture.pages], gaps=picture.gaps)
    for number, page in enumerate(picture.pages, 1):
        files.put(f"page-{number}", page.png)
        if for_llm:
            views = pictures.isolated(drawing.views, page.png, brief.provider)
            contents.views.append(len(views))
            for index, view in enumerate(views):
                files.put(f"view-{number}-{index}", view)
    files.save("contents", contents)
    if for_llm:
        workspace.save_document(ref.row, brief, unread(contents))
    return contents


@tool("vision.normalise", queue=MODELS, seconds=MODEL_SECONDS)
def normalise(ref: RowRef) -> int:
    """Store the picture's pages, and count them."""
    extras.require("pictures")
    return len(_normalise(ref, for_llm=False).sizes)


@tool("vision.resize", queue=MODELS, seconds=MODEL_SECONDS)
def resize(ref: RowRef) -> None:
    """Store the picture's pages, each also at the size that the LLM provider takes."""
    _normalise(ref, for_llm=True)


@tool("vision.ocr", queue=MODELS, seconds=MODEL_SECONDS)
def ocr(pages: Pages) -> None:
    from fairsense.vision.ocr import shared_ocr

    files, brief = _files(pages)
    sizes = files.contents().sizes
    for page in range(pages.first, pages.stop):
        earlier = files.reading("ocr", page)
        if earlier is None or earlier.document.can_retry:
            png = files.get(f"page-{page}")
            document, model = shared_ocr().read(png, brief.options, sizes[page - 1])
            files.save(f"ocr-{page}", Reading(document=document, model=model))


@tool("vision.caption", queue=MODELS, seconds=MODEL_SECONDS)
def caption(ref: RowRef) -> None:
    from fairsense.vision import captions

    if (captioner := captions.create_captioner()) is None:
        return
    files, brief = _files(ref)
    for page in range(1, min(len(files.contents().sizes), CAPTIONED_PAGES) + 1):
        if files.reading("caption", page) is None:
            png = files.get(f"page-{page}")
            text, model = captions.caption(captioner, png, brief.options.caption_max_length)
            files.save(f"caption-{page}", Reading(document=captioned(text), model=model))


@tool("vision.merge", queue=None, seconds=120)
def merge(request: Merge) -> None:
    files, brief = _files(request)
    document = files.merged(request.caption_failure)
    Workspace(request.job).save_document(request.row, brief, document)
