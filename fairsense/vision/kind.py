"""The kinds that audit a picture: through OCR and a caption, or through a vision model."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from fairsense.bias.kind import (
    ANALYSE,
    CALL_TOKENS,
    CRITIC_TOKENS,
    CRITICISE,
    DETECT,
    OWN_SUMMARY,
    SUMMARY,
    BiasText,
    summary_flags,
)
from fairsense.bias.rules.book import load
from fairsense.contracts.bias import BiasResult, Detection, Finding
from fairsense.documents.model import Builder, Document
from fairsense.errors import InputError
from fairsense.kinds import Brief, Mark, Piece, Split, Stage, Verdict
from fairsense.settings import get_settings
from fairsense.system import extras
from fairsense.system.checks import Check

PICTURE_TOKENS = 2000
ANNOTATE = Stage(
    "vision.annotate", "fairsense.vision.stages:annotate", seconds=3600, step="finish", events=()
)


class Seen(Detection):
    """What a vision model made of one page. Offsets count in its own transcript."""

    text: str = ""

    @property
    def is_blind(self) -> bool:
        """Some servers drop a picture that their model cannot take, and answer all the same."""
        return not (self.text or self.description or self.findings)


class _Picture(BiasText):
    takes = "picture"

    def without(self, result: BiasResult, dismissed: Sequence[Mark], brief: Brief) -> None:
        from fairsense.vision.picture_files import PictureFiles

        super().without(result, dismissed, brief)
        PictureFiles(brief, dismissed[0].row).annotate(result)


class BiasImage(_Picture):
    title = "Bias audit of a picture"
    stages = (
        DETECT,
        replace(ANALYSE, name="vision.analyse_text", run="fairsense.vision.stages:analyse_text"),
        *(CRITICISE, SUMMARY, OWN_SUMMARY, ANNOTATE),
    )
    prompt = "bias_image"

    def doctor(self, download: bool) -> Iterable[Check]:
        from fairsense.vision.doctor import check

        return extras.left_out("pictures") or check(download)

    def plan(self, document: Document, brief: Brief) -> Split:
        plan, caption = super().plan(document, brief), _caption_start(document)
        for piece in plan.pieces:
            piece.data["caption_start"] = max(caption - piece.start, 0)
        return plan

    def calls_to_analyse(self, piece: Piece) -> int:
        """A picture's text is not halved, since its caption is about all of it."""
        return 1

    def assemble(
        self,
        document: Document,
        pieces: Sequence[Piece],
        outputs: Sequence[Detection],
        brief: Brief,
    ) -> BiasResult:
        caption = _caption_start(document)
        written = document.text[:caption].rstrip()
        in_writing = {
            finding.type
            for piece, output in zip(pieces, outputs, strict=True)
            for finding in output.findings
            if piece.start + finding.start_char < caption
        }

        def stands(piece: Piece, finding: Finding) -> bool:
            if piece.start + finding.start_char < caption:
                return True
            if _words(finding.text_span) <= _words(written):
                return False  # the caption quotes the writing, which was judged in its context
            return brief.has_llm or (finding.type not in in_writing and _is_a_claim(finding))

        fair = [
            output.model_copy(update={"findings": [f for f in output.findings if stands(piece, f)]})
            for piece, output in zip(pieces, outputs, strict=True)
        ]
        result = super().assemble(document, pieces, fair, brief)
        result.ocr_text, result.merged_text = written, document.text
        result.caption_text = document.text[caption:] or None
        self.report(result, result.bias_instances or [])
        return result


def _caption_start(document: Document) -> int:
    starts = (anchor.start for anchor in document.anchors if anchor.source == "caption")
    return next(starts, len(document.text))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def _is_a_claim(finding: Finding) -> bool:
    """Whether a keyless finding in a caption is an outright claim about a group.

    A caption's choice of words ("an elderly lady") is the caption model's, not the advert's, and
    the trained detector takes plain descriptions ("a poor family") for bias.
    """
    ruled = any(source in load().rules for source in finding.source.split("+"))
    return ruled and finding.harm != "wording" and finding.replacement is None


class BiasImageVlm(_Picture):
    title = "Bias audit of a picture, by a vision model"
    stages = (
        replace(ANALYSE, name="vision.analyse", run="fairsense.vision.stages:analyse"),
        replace(CRITICISE, name="vision.criticise", run="fairsense.vision.stages:criticise"),
        *(SUMMARY, OWN_SUMMARY, ANNOTATE),
    )
    output = Seen
    prompt = "bias_image_vlm"

    def admit(self, brief: Brief) -> None:
        if not brief.has_llm:
            raise InputError(
                "bias_image_vlm needs an LLM that can see. Set FAIRSENSE_LLM_PROVIDER, "
                "or use bias_image, which needs no key."
            )
        super().admit(brief)

    def plan(self, document: Document, brief: Brief) -> Split:
        pieces = [Piece(data={"page": anchor.page}) for anchor in document.anchors]
        pages, calls, page_tokens = len(pieces), 1, CALL_TOKENS + PICTURE_TOKENS
        if get_settings().evaluator_enabled:
            calls, page_tokens = 2, page_tokens + CRITIC_TOKENS + PICTURE_TOKENS
        picture = f"A picture of {pages} pages" if pages > 1 else "A picture"
        return Split(
            pieces,
            f"{picture}, audited by {brief.model}.",
            # Whether there is text enough for a summary is known only once it has been read.
            flags=summary_flags(brief.options.enable_summary is not False),
            llm_calls=pages * calls,
            llm_tokens=pages * page_tokens,
        )

    def check(self, piece: Piece, output: Detection, brief: Brief) -> Verdict:
        assert isinstance(output, Seen)
        if output.is_blind:
            feedback = "The model described nothing, so it may not have seen the picture."
            return Verdict(score=0, passed=False, feedback=feedback)
        return super().check(Piece(text=output.text), output, brief)

    def assemble(
        self,
        document: Document,
        pieces: Sequence[Piece],
        outputs: Sequence[Detection],
        brief: Brief,
    ) -> BiasResult:
        builder, placed = Builder(), []
        for page, (piece, output) in enumerate(zip(pieces, outputs, strict=True), 1):
            assert isinstance(output, Seen)
            if output.is_blind:
                raise InputError(f"{brief.model} described nothing. Use a model that can see.")
            number = page if len(pieces) > 1 else None
            builder.separate("\n\n")
            builder.add(output.text, page=number, source="ocr_text")
            placed.append(Piece(row=piece.row, start=builder.length - len(output.text)))
            for finding in output.findings:
                finding.page = number
        result = super().assemble(builder.build(), placed, outputs, brief)
        result.ocr_text = result.merged_text = result.text
        result.caption_text = "\n\n".join(filter(None, (o.description for o in outputs))) or None
        return result
