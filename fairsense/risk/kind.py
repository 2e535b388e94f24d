"""The `risk` kind: one piece for each system, joined into a result."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

from fairsense.contracts.base import SEVERITIES
from fairsense.contracts.risk import Assessment, RiskResult, System
from fairsense.documents.model import Document
from fairsense.documents.tables.model import Table
from fairsense.errors import InputError
from fairsense.kinds import Brief, Kind, Mark, Piece, Split, Stage, Verdict
from fairsense.risk import findings
from fairsense.risk.answers import RiskOptions, check_answers
from fairsense.risk.catalogue.model import SUBDOMAINS
from fairsense.risk.conclusions import conclude
from fairsense.risk.export import html_table
from fairsense.risk.findings import Findings
from fairsense.risk.impact import gravity, standing
from fairsense.risk.inventory import descriptions, names_in, read_inventory
from fairsense.system import extras
from fairsense.system.checks import Check

PACK = 96
PROMPT = "risk_explain"
SPARE_CANDIDATES = 3
"""This many are offered beyond `top_k`, to replace those that the LLM prunes."""
MOST_CHARACTERS = 12_000
"""Of a description, for the LLM."""
CALL_TOKENS, CANDIDATE_TOKENS = 300, 170
MOST_WARNINGS = 20
# Long enough to download a model, or to wait out throttling.
STAGE_SECONDS = 3600
DOUBTFUL = "It is not clear that this text describes an AI system, so these risks are tentative."
NO_AI_SYSTEM = (
    "This text does not seem to describe an AI system, so no risks were assessed. "
    "If it does, say what the AI does, with what data, and whom it affects."
)


class Risk(Kind[Findings]):
    title = "AI risk assessment"
    about = (
        "Rate an AI system’s impact, screen it under the EU AI Act, and list risks and controls."
    )
    reads_tables = True
    options = RiskOptions
    form = ("top_k", "explain")
    stages = (
        # A refinement searches again, with the same vectors.
        Stage("embed", "fairsense.risk.steps:embed_part", seconds=STAGE_SECONDS, once=True),
        Stage(
            "search",
            "fairsense.risk.steps:search_part",
            seconds=STAGE_SECONDS,
            events=("search", "rmf_search"),
        ),
        Stage(
            "explain",
            "fairsense.risk.steps:explain_part",
            "llm",
            STAGE_SECONDS,
            when=lambda plan: plan.llm,
        ),
    )
    events: ClassVar = {"evaluate": ("evaluator",), "finish": ("join", "format", "export")}
    output = Findings
    result_field = "risk_result"
    view = "fairsense.risk.view:RiskView"
    prompt: ClassVar[str | None] = PROMPT

    def uses_llm(self, brief: Brief) -> bool:
        return brief.has_llm and brief.options.explain

    def admit(self, brief: Brief) -> None:
        extras.require("risk")
        check_answers(brief.options_as(RiskOptions).answers)

    def plan(self, document: Document, brief: Brief) -> Split:
        if inventory := read_inventory(document):
            rows, _ = inventory
            pieces = [Piece(text=row.text) for row in rows if not row.error]
            reason = f"A table of {len(rows):,} systems, one a row"
        else:
            pieces = [Piece(text=document.text)] if document.text.strip() else []
            reason = f"One description of {len(document.text):,} characters"
        if not pieces:
            raise InputError("There is no description to assess. Say what the AI system does.")
        reason += ", ranked against MIT's subdomains"
        if not self.uses_llm(brief):
            return Split(pieces, f"{reason}.", pack=PACK)
        candidates = min(brief.options.top_k + SPARE_CANDIDATES, len(SUBDOMAINS))
        tokens = sum(min(len(piece.text), MOST_CHARACTERS) // 4 for piece in pieces)
        tokens += len(pieces) * (CALL_TOKENS + CANDIDATE_TOKENS * candidates)
        reason += f" and explained by {brief.model or brief.provider}."
        return Split(pieces, reason, llm_calls=len(pieces), llm_tokens=tokens)

    def check(self, piece: Piece, output: Findings, brief: Brief) -> Verdict:
        return findings.check(piece.text, output, brief.options)

    def assemble(
        self, document: Document, pieces: Sequence[Piece], outputs: Sequence[Findings], brief: Brief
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

    def marks(self, result: RiskResult) -> list[Mark]:
        named: list[tuple[str, Assessment]] = [(f"{s.name}: ", s) for s in result.systems]
        return [mark for name, found in named or [("", result)] for mark in _marks(name, found)]

    def verdict(self, result: RiskResult) -> str | None:
        return None if result.describes_ai_system else "not an AI system"

    def without(self, result: RiskResult, dismissed: Sequence[Mark], brief: Brief) -> None:
        ids = {mark.id for mark in dismissed}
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
            _sum_up(result, brief.options.top_k)
        result.html_table = html_table(result)

    def row_names(self, table: Table, column: int) -> list[str]:
        return names_in(table)

    def row_texts(self, table: Table) -> list[str]:
        return descriptions(table)

    def doctor(self, download: bool) -> Iterable[Check]:
        from fairsense.risk.doctor import check

        return extras.left_out("risk") or check(download)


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


def _marks(name: str, found: Assessment) -> Iterator[Mark]:
    """A mark for each risk. The screening is no finding to dismiss: answers change it."""
    for risk in found.risks:
        yield Mark(
            id=risk.finding_id,
            label=f"{name}{risk.subdomain} {risk.risk_name}",
            type=risk.subdomain,
            title=f"{risk.subdomain} {risk.risk_name}",
            severity=risk.severity.lower(),
            quote=risk.evidence,
            reason=f"{name}{standing(found)} {risk.explanation or risk.description}".lstrip(),
            advice=" ".join(action.text for action in found.rmf_recommendations[risk.id]),
        )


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
