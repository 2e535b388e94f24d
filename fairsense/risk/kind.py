"""The `risk` kind: one piece for each system, joined into a result."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from fairsense.contracts.risk import Assessment, RiskResult
from fairsense.documents.model import Document
from fairsense.documents.tables.model import Table
from fairsense.errors import InputError
from fairsense.kinds import Brief, Kind, Mark, Piece, Split, Stage, Verdict
from fairsense.risk import assembly, findings
from fairsense.risk.answers import RiskOptions, check_answers
from fairsense.risk.catalogue.model import SUBDOMAINS
from fairsense.risk.findings import Findings
from fairsense.risk.impact import standing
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
# Long enough to download a model, or to wait out throttling.
STAGE_SECONDS = 3600


class Risk(Kind[Findings]):
    title = "AI risk assessment"
    about = (
        "Rate an AI system’s impact, screen it under the EU AI Act, and list risks and controls."
    )
    reads_tables = True
    options = RiskOptions
    form = ("top_k", "explain")
    stages = (
        # Stored histories have this activity, so it must exist for them to replay. No new plan
        # lists it, since the search embeds the text itself.
        Stage(
            "embed", lambda work: None, when=lambda plan: plan.stages is None, once=True, events=()
        ),
        Stage(
            "search",
            "fairsense.risk.steps:search_part",
            seconds=STAGE_SECONDS,
            events=("embed", "search", "rmf_search"),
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
        return assembly.assemble(document, pieces, outputs, brief)

    def marks(self, result: RiskResult) -> list[Mark]:
        named: list[tuple[str, Assessment]] = [(f"{s.name}: ", s) for s in result.systems]
        return [mark for name, found in named or [("", result)] for mark in _marks(name, found)]

    def verdict(self, result: RiskResult) -> str | None:
        return None if result.describes_ai_system else "not an AI system"

    def without(self, result: RiskResult, dismissed: Sequence[Mark], brief: Brief) -> None:
        assembly.dismiss(result, {mark.id for mark in dismissed}, brief.options.top_k)

    def row_names(self, table: Table, column: int) -> list[str]:
        return names_in(table)

    def row_texts(self, table: Table) -> list[str]:
        return descriptions(table)

    def doctor(self, download: bool) -> Iterable[Check]:
        from fairsense.risk.doctor import check

        return extras.left_out("risk") or check(download)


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
