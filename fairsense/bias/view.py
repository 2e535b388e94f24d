"""How a bias audit is shown."""

import re
from collections.abc import Iterable

import click

from fairsense.bias.kind import ALL_DISMISSED, gravest_first, place_of
from fairsense.bias.passages import page_end, passages
from fairsense.contracts.bias import BiasResult, Finding
from fairsense.contracts.display import counted, in_words
from fairsense.kinds import Brief
from fairsense.reports.blocks import SEVERITY_TONES, Block, Headline, Table, Tone
from fairsense.reports.terminal import COLOURS, printable, width
from fairsense.reports.view import Example, View

CONTEXT = 60
_LINE_END = re.compile(r"[\r\n]")
_AUTOMATED = (
    "An automated audit misses some bias and flags some fair wording. A finding is a reason to "
    "read the passage again, not a legal judgement, and no findings is no proof of fairness."
)
_KEYLESS = "The built-in detector judges English only, and finds blatant bias best."
_PICTURE = "Writing in a picture may be misread, and a caption is a model's own description."


class BiasView(View):
    template = "fairsense.bias:result.html"
    asks = "Text to audit"
    examples = (
        Example("Job advert", "job_advert.txt"),
        Example("Poster", "poster.png"),
        Example("Spreadsheet", "adverts.csv"),
    )
    clean_is_good = True
    # For the templates.
    passages = staticmethod(passages)
    page_end = staticmethod(page_end)
    place_of = staticmethod(place_of)

    def headline(self, result: BiasResult) -> Headline:
        if findings := result.bias_instances:
            tone: Tone = "bad" if result.risk_level == "high" else "caution"
            said = result.bias_analysis.overall_assessment if result.bias_analysis else ""
            return Headline(counted(len(findings), "finding"), said.partition(": ")[2], tone)
        if result.dismissed:
            return Headline(f"{counted(len(result.dismissed), 'finding')} dismissed", ALL_DISMISSED)
        if result.status == "success":
            no_proof = "Nothing in this text was flagged. That is no proof that it is fair."
            return Headline("No bias found", no_proof, "good")
        unjudged = "Nothing was flagged in the part that could be checked."
        return Headline("No verdict", unjudged, "caution")

    def blocks(self, result: BiasResult) -> Iterable[Block]:
        rows = [
            (m.where, m.quote, in_words(m.type), m.harm or "", m.severity, m.reason, m.advice)
            for m in self.marks(result)
        ]
        if rows:
            yield Table(("Where", "Wording", "Type", "Harm", "Severity", "Why", "Suggestion"), rows)

    def terminal(self, result: BiasResult, name: str | None, lead: str) -> tuple[str, str]:
        """As a batch's row, a clean result prints nothing."""
        findings = gravest_first(result.bias_instances or [])
        listed = "".join(_finding(finding, result.text or "", name) for finding in findings)
        if result.bias_detected is None:
            return listed, f"{lead}No verdict: the audit is not whole, so it cannot be relied on.\n"
        if lead or not result.bias_analysis:
            return listed, ""
        verdict = printable(result.summary or result.bias_analysis.overall_assessment)
        if result.status == "partial":
            verdict += " This result is partial."
        return listed, click.style(verdict, bold=True) + "\n"

    def settings(self, brief: Brief) -> dict[str, str]:
        options = brief.options
        rules = [f"{name}: {len(each):,}" for name, each in options.house_rules if each]
        return {
            "Sensitivity": options.sensitivity,
            "Types of bias": ", ".join(map(in_words, options.types or [])) or "all",
            "House rules": ", ".join(rules),
        }

    def limits(self, result: BiasResult) -> list[str]:
        applies = {
            _AUTOMATED: True,
            _KEYLESS: not result.metadata.model,
            _PICTURE: result.image_base64,
        }
        return [limit for limit, does in applies.items() if does]


def _finding(finding: Finding, text: str, name: str | None) -> str:
    place = ":".join(str(each) for each in (name, finding.line, finding.column) if each)
    if finding.part:
        place += f" ({place_of(finding)})"
    elif finding.page:
        place += f" page {finding.page}"
    if finding.evidence_source in ("caption", "visual"):
        place += f" ({finding.evidence_source})"
    colour = COLOURS[SEVERITY_TONES[finding.severity]]
    sort = filter(None, [finding.type.replace("_", " "), finding.severity, finding.harm])
    label = click.style(", ".join(sort), fg=colour, bold=True)
    lines = [
        f"{printable(place.strip())}  {label}  {click.style(f'[{finding.id}]', dim=True)}".lstrip()
    ]
    if finding.text_span:
        before, after = _around(text, finding.start_char, finding.end_char)
        span = printable(" ".join(finding.text_span.split()))
        lines.append(f"  {before}{click.style(span, fg=colour, bold=True)}{after}")
        lines.append(f"  {' ' * width(before)}{click.style('^' * width(span), fg=colour)}")
    else:
        lines.append(f"  Shown: {printable(finding.visual_element or '')}")
    lines.append(f"  Why: {printable(finding.explanation)}")
    lines.append(f"  Try: {printable(finding.suggestion)}")
    return "\n".join(lines) + "\n\n"


def _around(text: str, start: int, end: int) -> tuple[str, str]:
    """The rest of the finding's line on each side, cut between words if it is long."""
    before = _LINE_END.split(text[max(0, start - CONTEXT) : start])[-1]
    after = _LINE_END.split(text[end : end + CONTEXT])[0]
    if len(before) == CONTEXT:
        before = "… " + before.split(" ", 1)[-1]
    if len(after) == CONTEXT:
        after = after.rsplit(" ", 1)[0] + " …"
    return printable(before).lstrip(), printable(after).rstrip()
