"""The LLM analyser and its critic."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, model_validator

from fairsense.bias import house, rule_hits
from fairsense.bias.kind import halves
from fairsense.bias.splitting import split
from fairsense.contracts.base import Severity
from fairsense.contracts.bias import HARMS, BiasType, Detection, Finding, Harm
from fairsense.documents.model import Span
from fairsense.documents.quotes import locate
from fairsense.kinds import Brief, Verdict
from fairsense.llm.gateway import ask
from fairsense.llm.prompts import Image, render
from fairsense.llm.provider import TooLongError
from fairsense.llm.shapes import schema_text
from fairsense.settings import get_settings

T = TypeVar("T")

SHORTEST_PART = 120
RULES_DELAY_SECONDS = 1
_ADVICE = {"delete": "Leave it out.", "rework": "Reword it to say what is really meant."}
_USUAL_HARM = {"high": "exclusion", "medium": "stereotype", "low": "wording"}


# These schemas have no docstrings, because those would be sent, and paid for, with every call.
class Claim(BaseModel):
    quote: str
    disadvantaged: str
    reason: str
    type: BiasType
    harm: Harm
    severity: Severity
    fix: Literal["replace", "delete", "rework"]
    suggestion: str
    confidence: float

    @model_validator(mode="before")
    @classmethod
    def _forgive_slips(cls, claim: Any) -> Any:
        """Where the server does not enforce the schema, a small slip must not cost the finding."""
        if not isinstance(claim, dict):
            return claim
        choices = {
            name: str(claim.get(name)).strip().lower().replace(" ", "_")
            for name in ("type", "harm", "severity", "fix")
        }
        if choices["harm"] not in HARMS:
            choices["harm"] = _USUAL_HARM.get(choices["severity"], "")
        return {**claim, **choices, "disadvantaged": claim.get("disadvantaged") or ""}


class Audit(BaseModel):
    findings: list[Claim]


class Critique(BaseModel):
    score: int
    feedback: str | None


def guidance(brief: Brief, earlier: Sequence[Verdict] = ()) -> list[str]:
    """What the user and the evaluators have said, for a prompt's `feedback`."""
    said = [verdict.hints.get("prompt") or verdict.feedback for verdict in earlier]
    return [
        str(each) for each in (*brief.options.bias_prompt_feedback, *brief.feedback, *said) if each
    ]


def explanation_of(claim: Claim, subject: str, about: str) -> str:
    """The claim's reason, or a plain sentence if that only repeats what the claim is `about`."""
    if rule_hits.only_repeats(claim.reason, about):
        return f"{subject} shows {claim.type.replace('_', ' ')} bias."
    return claim.reason.strip()


def finding_of(claim: Claim, text: str, span: Span, source: str) -> Finding:
    # A weak model may copy the quote's whole sentence as its reason.
    around = text[max(span[0] - len(claim.reason), 0) : span[1] + len(claim.reason)]
    suggestion = claim.suggestion.strip()
    replacement = {"replace": suggestion, "delete": ""}.get(claim.fix)
    return Finding(
        type=claim.type,
        severity=claim.severity,
        harm=claim.harm,
        disadvantaged=claim.disadvantaged.strip() or None,
        text_span=text[span[0] : span[1]],
        start_char=span[0],
        end_char=span[1],
        explanation=explanation_of(claim, "This wording", around),
        suggestion=suggestion or _ADVICE.get(claim.fix, _ADVICE["delete"]),
        replacement=replacement,
        confidence=min(max(claim.confidence, 0), 1),
        source=source,
    )


def place(
    claims: Sequence[Claim], text: str, brief: Brief, stretch: Span | None = None
) -> Detection:
    """Turn claims about `text`, or about a stretch of it, into findings with exact offsets."""
    start, end = stretch or (0, len(text))
    detection = Detection()
    for claim in claims:
        spans = locate(claim.quote, text[start:end])
        if not spans:
            detection.unplaced.append(claim.quote)
        detection.findings += [
            finding_of(claim, text, (start + first, start + last), brief.model or brief.provider)
            for first, last in spans
        ]
    return detection


async def analyse(
    text: str,
    brief: Brief,
    earlier: Sequence[Verdict],
    attempt: int,
    show: Callable[[Detection], None],
    **variables: str,
) -> Detection:
    """Audit a part. `show` is given the first half's findings while the other is awaited."""
    feedback, done = guidance(brief, earlier), list[Detection]()

    async def audit(stretch: Span) -> Detection:
        prompt = render(
            brief.prompt or "bias_text",
            text=text[stretch[0] : stretch[1]],
            feedback=feedback,
            options=brief.options,
            output_schema=schema_text(Audit),
            images=(),
            **variables,
        )
        claims = (await ask(brief, prompt, Audit, attempt, _can_split(stretch))).findings
        done.append(found := place(claims, text, brief, stretch))
        is_first_of_several = len(done) == 1 and len(stretches) > 1
        if found.findings and is_first_of_several and not brief.batch:
            await asyncio.to_thread(show, _together([found], text, brief))
        return found

    # Feedback on an earlier try and a picture's caption are about the whole part, so neither
    # can go with a half.
    stretches = [(0, len(text))] if earlier or variables else halves(text)
    # A picture's text ends with a caption, whose choice of words is not the author's.
    written = variables.get("ocr_text", text)
    asking = asyncio.create_task(_in_stretches_that_fit(audit, text, stretches))
    try:
        # The rules run while the LLM writes. They wait first, so that their use of the CPU does
        # not hold up the sending of other parts' calls.
        await asyncio.wait([asking], timeout=RULES_DELAY_SECONDS)
        hits = await asyncio.to_thread(rule_hits.hits_in, written, brief.options)
        detection = _together(await asking, text, brief)
    finally:
        asking.cancel()
    await rule_hits.uphold(written, hits, detection, brief, feedback, attempt)
    return detection


def _together(found: Sequence[Detection], text: str, brief: Brief) -> Detection:
    findings = [finding for each in found for finding in each.findings]
    return Detection(
        findings=house.apply(text, findings, brief.options),
        unplaced=[quote for each in found for quote in each.unplaced],
    )


async def criticise(
    text: str,
    detection: Detection,
    brief: Brief,
    attempt: int,
    images: Sequence[Image] = (),
    prompt: str = "bias_critic",
) -> Verdict:
    """Score an audit. The critic sees the rule hits that the audit left out, and edits nothing."""
    pass_mark = get_settings().bias_evaluator_min_score
    left_out = rule_hits.left_out(text, detection, brief.options)

    async def judge(stretch: Span) -> Critique:
        start, end = stretch
        question = render(
            prompt,
            images=images,
            text=text[start:end],
            findings=_lines(detection.findings, stretch),
            left_out=_lines(left_out, stretch),
            feedback=guidance(brief),
            options=brief.options,
            pass_mark=pass_mark,
            output_schema=schema_text(Critique),
        )
        return await ask(brief, question, Critique, attempt, _can_split(stretch))

    critiques = await _in_stretches_that_fit(judge, text, [(0, len(text))])
    score = min(max(min(critique.score for critique in critiques), 0), 100)
    said = " ".join(c.feedback for c in critiques if c.feedback and c.score < pass_mark)
    if score >= pass_mark:
        return Verdict(score=score)
    feedback = f"The critic scored the audit {score}, below {pass_mark}. {said}".strip()
    return Verdict(score=score, passed=False, feedback=feedback)


def _lines(findings: Sequence[Finding], stretch: Span) -> list[str]:
    within = (f for f in findings if not f.text_span or stretch[0] <= f.start_char < stretch[1])
    lines = (
        f'"{f.text_span or f.visual_element}" {f.type}, {f.severity}: {f.explanation} '
        f"-> {f.suggestion}"
        for f in within
    )
    return list(dict.fromkeys(lines))


def _can_split(stretch: Span) -> bool:
    return stretch[1] - stretch[0] > SHORTEST_PART


async def _in_stretches_that_fit(
    work: Callable[[Span], Awaitable[T]], text: str, stretches: Sequence[Span]
) -> list[T]:
    """Work on the stretches side by side. Halve any whose prompt or reply is too long."""

    async def fit(start: int, end: int) -> list[T]:
        try:
            return [await work((start, end))]
        except TooLongError:
            if not _can_split((start, end)):
                raise
        shorter = split(text[start:end], (end - start) * 2 // 3)
        return await _in_stretches_that_fit(
            work, text, [(start + a, start + b) for a, b in shorter]
        )

    # Let every call end before raising, so that what has been paid for is kept.
    done = await asyncio.gather(*(fit(*each) for each in stretches), return_exceptions=True)
    results: list[T] = []
    for each in done:
        if isinstance(each, BaseException):
            raise each
        results += each
    return results
