"""Has the configured LLM look at a picture."""

import asyncio
from collections.abc import Sequence

from pydantic import BaseModel

from fairsense.bias import house, llm, rule_hits
from fairsense.contracts.bias import BIAS_TYPES, Finding
from fairsense.kinds import Brief, Verdict
from fairsense.llm.gateway import ask
from fairsense.llm.prompts import Image, render
from fairsense.llm.shapes import schema_text
from fairsense.vision.kind import Seen


# As with text, these schemas have no docstrings, which would be sent with every call.
class PictureClaim(llm.Claim):
    visual_element: str | None


class PictureAudit(BaseModel):
    description: str
    transcript: str
    findings: list[PictureClaim]


def _images(views: Sequence[bytes]) -> list[Image]:
    return [Image("image/jpeg", view) for view in views]


async def analyse(
    views: Sequence[bytes], brief: Brief, earlier: Sequence[Verdict], attempt: int
) -> Seen:
    feedback = llm.guidance(brief, earlier)
    prompt = render(
        brief.prompt or "bias_image_vlm",
        images=_images(views),
        feedback=feedback,
        options=brief.options,
        output_schema=schema_text(PictureAudit),
    )
    seen = seen_in(await ask(brief, prompt, PictureAudit, attempt), brief)
    hits = await asyncio.to_thread(rule_hits.hits_in, seen.text, brief.options)
    await rule_hits.uphold(seen.text, hits, seen, brief, feedback, attempt)
    return seen


def seen_in(audit: PictureAudit, brief: Brief) -> Seen:
    """Place each claim in the transcript, or else make it a finding about what is shown."""
    text = audit.transcript.strip()
    seen = Seen(text=text, description=audit.description.strip() or None)
    written: list[Finding] = []
    shown: dict[tuple[str, str], Finding] = {}
    for claim in audit.findings:
        element = (claim.visual_element or "").strip() or None
        quoted = llm.place([claim], text, brief).findings
        written += [finding.model_copy(update={"visual_element": element}) for finding in quoted]
        if quoted:
            continue
        if element is None:
            seen.unplaced.append(claim.quote)
        elif claim.type in (brief.options.types or BIAS_TYPES):
            shown[claim.type, element] = _visual(claim, element, brief)
    seen.findings = [*house.apply(text, written, brief.options), *shown.values()]
    return seen


def _visual(claim: PictureClaim, element: str, brief: Brief) -> Finding:
    finding = llm.finding_of(claim, "", (0, 0), brief.model or brief.provider)
    return finding.model_copy(
        update={
            "visual_element": element,
            "evidence_source": "visual",
            "replacement": None,
            "explanation": llm.explanation_of(claim, "The imagery", f"{element}\n{claim.quote}"),
            "suggestion": claim.suggestion.strip() or "Use imagery that does not imply this.",
        }
    )


async def criticise(views: Sequence[bytes], seen: Seen, brief: Brief, attempt: int) -> Verdict:
    return await llm.criticise(
        seen.text, seen, brief, attempt, _images(views), prompt="bias_image_critic"
    )
