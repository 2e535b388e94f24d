"""The `bias_text` kind: how text is split, checked and put together again."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import ClassVar

from fairsense.bias import house
from fairsense.bias.assembly import is_exact, placed, warn_of_unjudged
from fairsense.bias.listing import gravest_first, place_of
from fairsense.bias.rewrite import replaceable, rewrite
from fairsense.bias.splitting import split
from fairsense.bias.summary import BUILTIN, assessment, get_summariser
from fairsense.contracts.base import SEVERITIES
from fairsense.contracts.bias import BiasAnalysis, BiasResult, Detection, Finding
from fairsense.contracts.display import counted
from fairsense.contracts.options import HouseRules
from fairsense.documents.model import Document, Span, overlap, overlapping
from fairsense.errors import InputError
from fairsense.kinds import Brief, Kind, Mark, Piece, Split, Stage, Verdict
from fairsense.reports.highlight import highlight
from fairsense.settings import get_settings
from fairsense.system.checks import Check

SUMMARISE, COMPOSE_SUMMARY = "summarise", "compose_summary"
SUMMARY_FROM = 500
KEYLESS_PART, KEYLESS_PACK = 20_000, 128
# An LLM's time goes on writing findings, so short calls side by side finish sooner; but each call
# repeats the instructions, so a long text takes larger parts. (Length of text, length of part.)
LLM_PARTS = ((12_000, 3600), (50_000, 7000), (float("inf"), 9500))
LONGEST_UNHALVED = 1800
CALL_TOKENS, CRITIC_TOKENS = 1000, 450
ALL_DISMISSED = "Everything that was flagged has been dismissed."
# Long enough to wait out throttling. A dead worker is noticed by its missing heartbeats.
LLM_SECONDS = 3600

DETECT = Stage(
    "bias.detect",
    "fairsense.bias.stages:detect",
    when=lambda plan: not plan.llm,
    events=("analyze",),
)
ANALYSE = Stage(
    "bias.analyse",
    "fairsense.bias.stages:analyse",
    "llm",
    LLM_SECONDS,
    when=lambda plan: plan.llm,
    events=("analyze",),
)
CRITICISE = Stage(
    "bias.criticise",
    "fairsense.bias.stages:criticise",
    "llm",
    LLM_SECONDS,
    "evaluate",
    when=lambda plan: plan.critic,
    events=(),
)
SUMMARY = Stage(
    "bias.summarise",
    "fairsense.bias.stages:summarise",
    "workflows",
    step="finish",
    when=lambda plan: SUMMARISE in plan.flags,
    events=("summarize",),
)
# A plugin's summariser may be slow. The built-in one is quicker than a trip through a queue.
OWN_SUMMARY = replace(
    SUMMARY,
    name="bias.compose_summary",
    queue=None,
    when=lambda plan: COMPOSE_SUMMARY in plan.flags,
)


def summary_flags(is_wanted: bool) -> set[str]:
    if not is_wanted:
        return set()
    return {COMPOSE_SUMMARY if get_settings().summariser in BUILTIN else SUMMARISE}


def _split_without_blanks(text: str, size: int) -> list[Span]:
    return [(start, end) for start, end in split(text, size) if text[start:end].strip()]


def halves(text: str) -> list[Span]:
    """The stretches of a part that an LLM is first asked about. Its critic reads it whole."""
    return _split_without_blanks(text, max(len(text) * 2 // 3, LONGEST_UNHALVED))


def wants_summary(text: str, brief: Brief) -> bool:
    asked = brief.options.enable_summary
    return len(text) > SUMMARY_FROM if asked is None else asked


class BiasText(Kind[Detection]):
    title = "Bias audit"
    about = "Find biased wording in adverts, documents, pictures and spreadsheets."
    form = ("sensitivity",)
    reads_markup = True
    stages: Sequence[Stage] = (DETECT, ANALYSE, CRITICISE, SUMMARY, OWN_SUMMARY)
    events: ClassVar = {"finish": ("highlight",)}
    output = Detection
    result_field = "bias_result"
    view = "fairsense.bias.view:BiasView"
    first_look = "fairsense.bias.rule_hits:first_look"
    prompt: ClassVar[str | None] = "bias_text"

    def uses_llm(self, brief: Brief) -> bool:
        return brief.has_llm

    def admit(self, brief: Brief) -> None:
        if brief.options.house_rules != HouseRules():
            house.validate(brief.options)

    def plan(self, document: Document, brief: Brief) -> Split:
        text = document.text
        size = KEYLESS_PART
        if brief.has_llm:
            size = next(part for length, part in LLM_PARTS if len(text) <= length)
        pieces = [Piece(start=a, text=text[a:b]) for a, b in _split_without_blanks(text, size)]
        if not pieces:
            raise InputError(" ".join(["There is no text to audit.", *document.gaps]))
        analyser = brief.model or brief.provider if brief.has_llm else "the keyless detector"
        plan = Split(
            pieces,
            f"{len(text):,} characters in {counted(len(pieces), 'part')}, audited by {analyser}.",
            flags=summary_flags(wants_summary(text, brief)),
        )
        if not brief.has_llm:
            plan.pack = KEYLESS_PACK
            return plan
        tokens = len(text.encode()) // 4
        plan.llm_calls = sum(map(self.calls_to_analyse, pieces))
        plan.llm_tokens = tokens + plan.llm_calls * CALL_TOKENS
        if get_settings().evaluator_enabled:
            plan.llm_calls += len(pieces)
            plan.llm_tokens += tokens + len(pieces) * CRITIC_TOKENS
        return plan

    def calls_to_analyse(self, piece: Piece) -> int:
        return 2 if len(piece.text) > LONGEST_UNHALVED else 1

    def check(self, piece: Piece, output: Detection, brief: Brief) -> Verdict:
        spans = [finding for finding in output.findings if finding.text_span]
        if output.unplaced:
            quotes = "; ".join(output.unplaced)
            return Verdict(
                score=50,
                passed=False,
                feedback=f"{len(output.unplaced)} of the model's quotes were not in the text, "
                "and were dropped.",
                hints={"prompt": f"Copy quotes exactly. These are not in the text: {quotes}"},
            )
        if not all(is_exact(finding, piece.text) for finding in spans):
            return Verdict(score=0, passed=False, feedback="A finding did not match the text.")
        if any(first.end_char > second.start_char for first, second in pairwise(spans)):
            return Verdict(score=50, passed=False, feedback="Two findings overlap.")
        return Verdict()

    def assemble(
        self,
        document: Document,
        pieces: Sequence[Piece],
        outputs: Sequence[Detection],
        brief: Brief,
    ) -> BiasResult:
        result = BiasResult(text=document.text)
        ignored = document.ignored if brief.options.allow_ignore_comments else []
        found = placed(document, pieces, outputs, brief)
        kept = [it for it in found if not overlapping(ignored, it.start_char, it.end_char)]
        self.report(result, kept)
        if count := len(found) - len(kept):
            result.ignored = count
            result.warnings.append(f"Comments in the text ignore {counted(count, 'finding')}.")
        for output in outputs:
            result.metadata.versions |= output.versions
        result.warnings += dict.fromkeys(each for output in outputs for each in output.rejections)
        warn_of_unjudged(result, document, pieces, outputs, ignored)
        return result

    def report(self, result: BiasResult, findings: list[Finding]) -> None:
        """Set everything in a result that follows from its findings."""
        level = max((f.severity for f in findings), key=SEVERITIES.index, default=SEVERITIES[0])
        result.bias_detected, result.risk_level = bool(findings), level
        result.bias_instances = findings
        result.bias_analysis = BiasAnalysis(
            bias_detected=bool(findings),
            risk_level=level,
            bias_instances=findings,
            overall_assessment=assessment(findings),
        )
        result.highlighted_html = highlight(result.text or "", findings)
        result.rewritten_text = rewrite(*replaceable(result, findings))
        if result.status == "partial":
            result.doubt([])

    def marks(self, result: BiasResult) -> list[Mark]:
        return [
            Mark(
                id=finding.id,
                label=f'{finding.type}: "{finding.text_span or finding.visual_element}"',
                type=finding.type,
                severity=finding.severity,
                harm=finding.harm,
                span=(finding.start_char, finding.end_char) if finding.text_span else None,
                rule=f"bias/{finding.type}",
                quote=finding.text_span or finding.visual_element or "",
                reason=finding.explanation,
                advice=finding.suggestion,
                where=place_of(finding),
                line=finding.line,
                column=finding.column,
                page=finding.page,
                details={name: finding[name] for name in ("replacement", "confidence", "source")},
            )
            for finding in gravest_first(result.bias_instances or [])
        ]

    def doctor(self, download: bool) -> Iterable[Check]:
        from fairsense.bias.doctor import check

        # The kinds that are built on this one share its LLM, which is tried once.
        return check() if type(self) is BiasText else ()

    def is_dismissed(self, mark: Mark, dismissed: Sequence[Mark]) -> bool:
        """An LLM may quote a word more or less next time, so an overlap is enough."""
        if super().is_dismissed(mark, dismissed):
            return True
        if mark.span is None:
            return False
        return any(
            each.span == mark.span
            or (each.span and each.type == mark.type and overlap(each.span, mark.span))
            for each in dismissed
        )

    def without(self, result: BiasResult, dismissed: Sequence[Mark], brief: Brief) -> None:
        ids = {mark.id for mark in dismissed}
        findings = [each for each in result.bias_instances or [] if each.id not in ids]
        self.report(result, findings)
        if findings and result.summary is not None:
            length = brief.options.summary_max_length
            result.summary = get_summariser().summarise(result.text or "", findings, length)
        elif not findings:
            result.summary = result.summary and ALL_DISMISSED
            if result.bias_analysis:
                result.bias_analysis.overall_assessment = ALL_DISMISSED

    def accept_findings(self, result: BiasResult, ids: list[str], only: bool) -> None:
        result.accepted, result.only_accepted = ids, only
        if only:
            result.rewritten_text = rewrite(*replaceable(result, result.to_act_on()))
