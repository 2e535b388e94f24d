"""Holds an LLM to the rules: a clear rule hit stands unless the LLM rejects it with a reason."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from fairsense.bias import house
from fairsense.bias.rules import engine
from fairsense.bias.rules.book import load
from fairsense.contracts.bias import Detection, Finding
from fairsense.contracts.options import Options
from fairsense.documents.model import joined, overlapping
from fairsense.documents.quotes import locate
from fairsense.errors import BudgetError, ToolError
from fairsense.kinds import Brief, Piece
from fairsense.llm.gateway import ask
from fairsense.llm.prompts import render

CONTEXT_CHARACTERS = 300


class Ruling(BaseModel):
    quote: str
    reason: str
    verdict: Literal["biased", "harmless"]


class Rulings(BaseModel):
    rulings: list[Ruling] = Field(default_factory=list)


class Hits(NamedTuple):
    every: list[Finding]
    """What the rules find at the run's sensitivity."""
    clear: list[Finding]


def hits_in(text: str, options: Options) -> Hits:
    every = house.apply(text, engine.find(text, options), options)
    return Hits(every, _clear_hits(text, options) if every else [])


def _clear_hits(text: str, options: Options) -> list[Finding]:
    strict = options.model_copy(update={"sensitivity": "low"})
    return house.apply(text, engine.find(text, strict), strict)


def _uncovered(hits: Sequence[Finding], findings: Sequence[Finding]) -> list[Finding]:
    found = joined([(each.start_char, each.end_char) for each in findings if each.text_span])
    return [hit for hit in hits if not overlapping(found, hit.start_char, hit.end_char)]


def first_look(piece: Piece, brief: Brief) -> Detection:
    """The clear hits, to show while the LLM is at work. A keyless audit is quick without them."""
    return Detection(findings=_clear_hits(piece.text, brief.options) if brief.has_llm else [])


async def uphold(
    text: str, hits: Hits, detection: Detection, brief: Brief, feedback: Sequence[str], attempt: int
) -> None:
    """Add to an LLM's detection the clear hits that it left out and cannot argue away.

    Any other hit that it left out is noted for the critic.
    """
    if missed := _uncovered(hits.clear, detection.findings):
        rulings = await _ask_about(text, missed, brief, feedback, attempt)
        _apply(rulings, missed, text, detection, brief.model or brief.provider)
    detection.left_out = _uncovered(hits.every, detection.findings)


def left_out(text: str, detection: Detection, options: Options) -> list[Finding]:
    """The hits to show a critic. An analysis that the first release stored has noted none."""
    if detection.left_out is None:
        return _uncovered(hits_in(text, options).every, detection.findings)
    return detection.left_out


def _apply(
    rulings: Sequence[Ruling], hits: Sequence[Finding], text: str, detection: Detection, model: str
) -> None:
    quoted = [finding for finding in detection.findings if finding.text_span]
    for hit in hits:
        if reason := _reason_to_reject(hit, rulings, text):
            detection.rejections.append(
                f"A rule flagged “{hit.text_span}” for {hit.type.replace('_', ' ')} bias, "
                f"and {model} rejected that: {reason}"
            )
        else:
            quoted.append(hit)
    shown = [finding for finding in detection.findings if not finding.text_span]
    detection.findings = [*sorted(quoted, key=lambda finding: finding.start_char), *shown]
    detection.versions["rules"] = load().version


async def _ask_about(
    text: str, hits: Sequence[Finding], brief: Brief, feedback: Sequence[str], attempt: int
) -> list[Ruling]:
    around = [
        (max(hit.start_char - CONTEXT_CHARACTERS, 0), hit.end_char + CONTEXT_CHARACTERS)
        for hit in hits
    ]
    prompt = render(
        "bias_rule_hits",
        text="\n[…]\n".join(text[start:end] for start, end in joined(around)),
        hits=list(dict.fromkeys(f'"{hit.text_span}": {hit.explanation}' for hit in hits)),
        feedback=feedback,
        options=brief.options,
    )
    try:
        return (await ask(brief, prompt, Rulings, attempt)).rulings
    except BudgetError:
        raise
    except ToolError:
        return []  # a model that gives no usable answer has rejected nothing


def _reason_to_reject(hit: Finding, rulings: Sequence[Ruling], text: str) -> str | None:
    """A reason counts only if it is more than the quote again, and no other ruling disagrees."""
    own = [
        ruling
        for ruling in rulings
        if overlapping(locate(ruling.quote, text), hit.start_char, hit.end_char)
    ]
    if any(ruling.verdict == "biased" for ruling in own):
        return None
    reasons = (" ".join(ruling.reason.split()) for ruling in own)
    # A small model often gives the text, or the rule's own case against it, as its reason.
    repeated = f"{text}\n{hit.explanation}"
    return next((r for r in reasons if len(r.split()) > 1 and not only_repeats(r, repeated)), None)


def only_repeats(reason: str, text: str) -> bool:
    """Whether a model's reason is empty or copied from the text, whatever its case and marks."""
    said, written = (" ".join(re.findall(r"\w+", each.casefold())) for each in (reason, text))
    return said in written
