"""How a bias audit is shown."""

from collections.abc import Iterable

import click

from fairsense.bias.kind import ALL_DISMISSED
from fairsense.bias.listing import gravest_first, place_of
from fairsense.bias.passages import page_end, passages
from fairsense.bias.terminal import in_terminal
from fairsense.contracts.bias import BiasResult
from fairsense.contracts.display import counted, in_words
from fairsense.kinds import Brief
from fairsense.reports.blocks import Block, Headline, Table, Tone
from fairsense.reports.terminal import printable
from fairsense.reports.view import Example, View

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
        listed = "".join(in_terminal(finding, result, name) for finding in findings)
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
