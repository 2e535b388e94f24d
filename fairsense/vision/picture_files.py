"""One picture's pages, and what was read from them, in the blob store."""

import base64

from pydantic import BaseModel, Field

from fairsense.contracts.bias import BiasResult
from fairsense.contracts.steps import Job
from fairsense.documents.model import Anchor, Builder, Document
from fairsense.errors import ToolError
from fairsense.kinds import Brief
from fairsense.store.access import get_store
from fairsense.vision.frames import marks_on
from fairsense.workspace import Workspace

CAPTIONED_PAGES, PAGES_SHOWN = 3, 4
NOT_SEEN = "What the picture shows was not examined, only its writing."
NO_WRITING = "No writing was found in the picture."
ONLY_A_CAPTION = "Only a one-sentence caption of it was checked."


class Contents(BaseModel):
    sizes: list[tuple[int, int]]
    views: list[int] = Field(default_factory=list)
    """For each page, the number of pictures that an LLM is sent."""
    gaps: list[str] = Field(default_factory=list)


class Reading(BaseModel):
    """What one model made of one page."""

    document: Document
    model: str


class PictureFiles:
    """Pages count from 1. All of this outlives the turn, so a refinement reads nothing again."""

    def __init__(self, brief: Brief, row: int) -> None:
        self._workspace = Workspace(Job(run_id=brief.run_id, kind=brief.kind))
        self._brief, self._row = brief, row
        self._folder = self._workspace.reading_key(row, brief, "picture")
        self._blobs = get_store().blobs

    def put(self, name: str, data: bytes) -> None:
        self._blobs.put(f"{self._folder}/{name}", data)

    def get(self, name: str) -> bytes:
        return self._blobs.require(f"{self._folder}/{name}")

    def save(self, name: str, value: Contents | Reading) -> None:
        self.put(name, value.model_dump_json().encode())

    def contents(self) -> Contents:
        return Contents.model_validate_json(self.get("contents"))

    def reading(self, tool: str, page: int) -> Reading | None:
        data = self._blobs.get(f"{self._folder}/{tool}-{page}")
        return None if data is None else Reading.model_validate_json(data)

    def views(self, page: int) -> list[bytes]:
        return [self.get(f"view-{page}-{n}") for n in range(self.contents().views[page - 1])]

    def merged(self, caption_failure: str | None) -> Document:
        contents = self.contents()
        pages = range(1, len(contents.sizes) + 1)
        texts = [Reading.model_validate_json(self.get(f"ocr-{page}")).document for page in pages]
        captions = [
            each.document for n in pages[:CAPTIONED_PAGES] if (each := self.reading("caption", n))
        ]
        document = merge(texts, captions, caption_failure)
        document.gaps += contents.gaps
        return document

    def annotate(self, result: BiasResult) -> None:
        """Draw the result's findings on the picture, and record the models that read it."""
        from fairsense.vision import drawing, pictures

        findings, sizes = result.bias_instances or [], self.contents().sizes
        document = self._workspace.saved_document(self._row, self._brief)
        anchors = document.anchors if document else []
        pages = [
            (
                pictures.Page(self.get(f"page-{page}"), sizes[page - 1]),
                marks_on(page, findings, anchors),
            )
            for page in sorted({finding.page or 1 for finding in findings})[:PAGES_SHOWN] or [1]
        ]
        jpeg = pictures.isolated(drawing.annotated, pages)
        result.image_base64 = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
        for name in ("ocr", "caption"):
            if reading := self.reading(name, 1):
                result.metadata.versions[name] = reading.model


def merge(texts: list[Document], captions: list[Document], caption_failure: str | None) -> Document:
    """Each page's writing and then the captions, with a note of whatever was not seen."""
    builder = Builder()
    for page, text in enumerate(texts, 1):
        if len(texts) > 1:
            text = text.model_copy(update={"gaps": [f"Page {page}: {gap}" for gap in text.gaps]})
        builder.include(text, page=page if len(texts) > 1 else None)
    if not builder.length:
        if not captions:
            why = caption_failure or "Set FAIRSENSE_CAPTION_MODEL to have it described."
            found = builder.gaps[0] if builder.gaps else NO_WRITING
            raise ToolError(f"{found} What it shows could not be examined either. {why}")
        notes = builder.gaps if builder.can_retry else builder.warnings
        notes.append(f"{NO_WRITING} {ONLY_A_CAPTION}")
    for page, caption in enumerate(captions, 1):
        builder.include(caption, page=page if len(texts) > 1 else None)
    if caption_failure:
        builder.gaps.append(f"{NOT_SEEN} {caption_failure}")
        builder.can_retry = True
    elif not captions:
        builder.warnings.append(f"{NOT_SEEN} Captions are turned off.")
    elif len(captions) < len(texts):
        builder.warnings.append(f"After page {len(captions)}, only the writing was examined.")
    return builder.build()


def captioned(text: str) -> Document:
    return Document(text=text, anchors=[Anchor(0, source="caption")])


def unread(contents: Contents) -> Document:
    """A picture that an LLM will read: no text yet, and an anchor for each page."""
    pages = range(1, len(contents.sizes) + 1)
    anchors = [Anchor(0, page=page, source="visual") for page in pages]
    return Document(text="", gaps=contents.gaps, anchors=anchors)
