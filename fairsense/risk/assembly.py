"""Puts a risk result together from each system's findings, and takes dismissed risks out."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence, Set

from fairsense.contracts.base import SEVERITIES
from fairsense.contracts.risk import Assessment, RiskResult, System
from fairsense.documents.model import Document
from fairsense.errors import InputError
from fairsense.kinds import Brief, Piece
from fairsense.risk.answers import RiskOptions
from fairsense.risk.conclusions import conclude
from fairsense.risk.export import html_table
from fairsense.risk.findings import Findings
from fairsense.risk.impact import gravity
from fairsense.risk.inventory import read_inventory

MOST_WARNINGS = 20
DOUBTFUL = "It is not clear that this text describes an AI system, so these risks are tentative."
NO_AI_SYSTEM = (
    "This text does not seem to describe an AI system, so no risks were assessed. "
    "If it does, say what the AI does, with what data, and whom it affects."
)


def assemble(
    document: Document, pieces: Sequence[Piece], outputs: Sequence[Findings], brief: Brief
) -> RiskResult:
    row = pieces[0].row + 1
    suffix = f":{row}" if brief.batch else ""
    answers = brief.options_as(RiskOptions).answers
    if inventory := read_inventory(document):
        rows, warnings = inventory
        assessed = zip((piece.text for piece in pieces), outputs, strict=True)
        result = RiskResult(warnings=warnings)
        for number, each in enumerate(rows):
            unread = each.text, Findings(error=each.error)
            text, found = unread if each.error else next(assessed)
            concluded = _concluded(found, text, answers, f"{suffix}:{number + 1}")
            facts = {"row": number, "name": each.name, "text": text, "error": found.error}
            result.systems.append(System(**dict(concluded), **facts))
            if problem := found.error or found.gap:
                result.status = "partial"
                result.warnings.append(f"Row {number + 1}: {problem}")
        _sum_up(result, brief.options.top_k)
    else:
        [found] = outputs
        concluded = _concluded(found, document.text, answers, suffix)
        result = RiskResult(**dict(concluded), text=document.text)
        if found.gap:
            result.status, result.warnings = "partial", [found.gap]
    if all(output.error for output in outputs):
        raise InputError(outputs[0].error)

    result.warnings = [*_notes(result, outputs, brief), *result.warnings[:MOST_WARNINGS]]
    result.embedding = _mean([output.embedding for output in outputs if output.embedding])
    result.metadata.versions = outputs[0].versions
    result.catalogue_version = outputs[0].versions["catalogue"]
    result.html_table = html_table(result)
    result.csv_path = f"/v1/runs/{brief.run_id}/risks.csv"
    if brief.batch:
        result.csv_path += f"?row={row}"
    return result


def dismiss(result: RiskResult, ids: Set[str], top_k: int) -> None:
    every: Sequence[Assessment] = result.systems or [result]
    for found in every:
        kept = [risk for risk in found.risks if risk.finding_id not in ids]
        if gone := {risk.id for risk in found.risks if risk.finding_id in ids}:
            doubtful = (found.summary or "").startswith(DOUBTFUL)
            found.risks = [risk.model_copy(update={"rank": n}) for n, risk in enumerate(kept)]
            found.rmf_recommendations = {r.id: found.rmf_recommendations[r.id] for r in kept}
            found.summary = _summary(found, doubtful)
            found.controls = [c for c in found.controls if c.called_for_by not in gone]
    if result.systems:
        result.risks, result.rmf_recommendations = [], {}
        _sum_up(result, top_k)
    result.html_table = html_table(result)


def _concluded(found: Findings, text: str, answers: Mapping[str, str], suffix: str) -> Assessment:
    """One system's findings, each with its id, and what follows from them."""
    found.keep([risk.model_copy(update={"finding_id": risk.id + suffix}) for risk in found.risks])
    assessment = Assessment(
        describes_ai_system=found.describes_ai_system,
        summary=None if found.error else _summary(found, found.doubtful),
        risks=found.risks,
        rmf_recommendations=found.rmf_recommendations,
    )
    # A run that version 0.1.0 began has findings with no profile.
    if found.profile:
        conclude(assessment, text, found.profile, answers, suffix)
    return assessment


def _summary(found: Assessment, doubtful: bool) -> str:
    if not found.describes_ai_system:
        return NO_AI_SYSTEM
    if not found.risks:
        return "Every risk that was found has been dismissed."
    likeliest = (risk for risk in found.risks[:3] if not risk.is_weak)
    names = "; ".join(f"{risk.risk_name} ({risk.subdomain})" for risk in likeliest)
    likely = f"Most likely to apply: {names}."
    return f"{DOUBTFUL} {likely}" if doubtful else likely


def _sum_up(result: RiskResult, top_k: int) -> None:
    """Give a table the gravest risks of any row, and the impact of its gravest row."""
    every = [(risk, system) for system in result.systems for risk in system.risks]
    every.sort(key=lambda pair: (SEVERITIES.index(pair[0].severity.lower()), pair[0].score))
    for risk, system in reversed(every):
        if risk.id not in result.rmf_recommendations and len(result.risks) < top_k:
            result.risks.append(risk.model_copy(update={"rank": len(result.risks)}))
            result.rmf_recommendations[risk.id] = system.rmf_recommendations[risk.id]
    gravest = min(result.systems, key=gravity)
    result.impact, result.eu_ai_act = gravest.impact, gravest.eu_ai_act
    result.controls = gravest.controls
    counts = Counter(system.describes_ai_system for system in result.systems)
    result.describes_ai_system = counts[True] > 0
    result.summary = f"Rows assessed: {counts[True]:,} of {len(result.systems):,}."
    if counts[False]:
        result.summary += f" Rows that describe no AI system: {counts[False]:,}."
    if counts[None]:
        result.summary += f" Rows that could not be read: {counts[None]:,}."


def _notes(result: RiskResult, outputs: Sequence[Findings], brief: Brief) -> list[str]:
    notes = list(dict.fromkeys(warning for output in outputs for warning in output.warnings))
    if result.describes_ai_system is False:
        notes.append(NO_AI_SYSTEM)
    if not result.systems and outputs[0].doubtful:
        notes.append(DOUBTFUL)
    if brief.options.explain and not brief.has_llm:
        notes.append("The risks are not explained: that needs an LLM. Set FAIRSENSE_LLM_PROVIDER.")
    return notes


def _mean(vectors: list[list[float]]) -> list[float]:
    if len(vectors) == 1:
        return vectors[0]
    total = [sum(column) for column in zip(*vectors, strict=True)]
    length = math.hypot(*total) or 1
    return [round(value / length, 5) for value in total]
