"""Has the LLM prune and explain the candidate risks, and settle factors that are unknown."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from fairsense.contracts.risk import Factor, Risk
from fairsense.contracts.steps import Attempt
from fairsense.documents.quotes import locate
from fairsense.kinds import Brief, Verdict
from fairsense.llm.gateway import ask
from fairsense.llm.prompts import render
from fairsense.risk.findings import Findings
from fairsense.risk.impact import FACTORS
from fairsense.risk.kind import MOST_CHARACTERS, PROMPT

AROUND_EVIDENCE = 300
KEPT_NONE = "The model kept none of the candidate risks, so they are shown unpruned."


class Kept(BaseModel):
    id: str
    reason: str
    quote: str


class Settled(BaseModel):
    name: str
    effect: str
    finding: str
    quote: str


class Review(BaseModel):
    risks: list[Kept]
    factors: list[Settled] = Field(default_factory=list)


def candidates_name(attempt: Attempt) -> str:
    """Where the search leaves its findings for this step."""
    return f"candidates-{attempt.part}-{attempt.number}"


async def explain(
    text: str, found: Findings, brief: Brief, earlier: Sequence[Verdict], attempt: int
) -> None:
    """Narrow the findings to what the LLM keeps."""
    if not found.risks:
        return
    hints = [str(verdict.hints["prompt"]) for verdict in earlier if "prompt" in verdict.hints]
    factors = found.profile.factors if found.profile else []
    unknown = {each.name: each for each in factors if each.effect == "unknown"}
    prompt = render(
        brief.prompt or PROMPT,
        text=_excerpt(text, found.risks),
        candidates=found.risks,
        factors={name: FACTORS[name].subject for name in unknown},
        options=brief.options,
        feedback=[*brief.feedback, *hints],
    )
    review = await ask(brief, prompt, Review, attempt)
    for factor in unknown.values():
        for answer in review.factors:
            if answer.name.strip() == factor.name:
                _settle(factor, answer, text)
    offered = {name: risk for risk in found.risks for name in (risk.subdomain, risk.id)}
    kept: dict[str, Risk] = {}
    for each in review.risks:
        if risk := offered.get(each.id.strip()):
            kept.setdefault(risk.id, _explained(risk, each, text))
        else:
            found.invented += 1
    risks = [kept[risk.id] for risk in found.risks if risk.id in kept]
    if not risks:
        # An empty reply must never read as "no risks".
        found.warnings.append(KEPT_NONE)
    found.pruned = bool(risks)
    found.keep((risks or found.risks)[: brief.options.top_k])


def _explained(risk: Risk, kept: Kept, text: str) -> Risk:
    """A quote that is not in the text is dropped, and the ranker's sentence stays."""
    risk = risk.model_copy(update={"explanation": kept.reason.strip() or None})
    for start, end in locate(kept.quote, text)[:1]:
        risk.evidence, risk.start_char, risk.end_char = text[start:end], start, end
    return risk


def _settle(factor: Factor, answer: Settled, text: str) -> None:
    """A factor stays unknown unless the quote is in the text."""
    effect = answer.effect.strip().lower()
    if effect in ("raises", "lowers") and (found := locate(answer.quote, text)):
        start, end = found[0]
        factor.effect = "raises" if effect == "raises" else "lowers"
        factor.finding, factor.by_llm = answer.finding.strip(), True
        factor.evidence, factor.start_char, factor.end_char = text[start:end], start, end


def _excerpt(text: str, risks: Sequence[Risk]) -> str:
    """Shorten a long description to its opening and the passages that the candidates quote."""
    if len(text) <= MOST_CHARACTERS:
        return text
    opening = MOST_CHARACTERS // 2
    spans = sorted({(r.start_char, r.end_char) for r in risks if r.end_char > opening})
    passages = (text[start - AROUND_EVIDENCE : end + AROUND_EVIDENCE] for start, end in spans)
    return "\n[…]\n".join([text[:opening], *passages])
