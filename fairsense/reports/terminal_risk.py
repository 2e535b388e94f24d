"""A risk assessment as text for a terminal."""

import textwrap

from rich.console import Console
from rich.text import Text

from fairsense.contracts.risk import Assessment, RiskResult
from fairsense.reports.terminal import printable

_COLOURS = {"HIGH": "red", "MEDIUM": "yellow", "LOW": "cyan"}


def render(result: RiskResult, console: Console) -> None:
    for system in result.systems:
        _say(console, system.name, style="bold underline")
        _risks(system, console)
        if not system.risks:
            _say(console, system.error or system.summary or "", 2)
            console.print()
    if not result.systems:
        _risks(result, console)
    for warning in result.warnings:
        if warning not in (result.summary or ""):
            _say(console, f"Warning: {warning}", style="yellow")
    partial = " This result is partial." * (result.status == "partial")
    _say(console, f"{result.summary}{partial}", style="bold")
    if result.risks:
        note = f"Catalogue {result.catalogue_version}. Links to NIST's actions are model-labelled."
        _say(console, note, style="dim")
    console.print()


def _say(console: Console, text: str, indent: int = 0, style: str = "") -> None:
    lines = textwrap.fill(printable(" ".join(text.split())), max(console.width - indent, 20))
    console.print(Text(textwrap.indent(lines, " " * indent), style))


def _risks(found: Assessment, console: Console) -> None:
    for risk in found.risks:
        console.print(
            Text.assemble(
                (f"{risk.subdomain} {risk.risk_name}", "bold"),
                (f"  {risk.severity.lower()}, {risk.score:.2f}", _COLOURS[risk.severity]),
                (f"  [{risk.finding_id}]", "dim"),
            )
        )
        _say(console, f"Evidence: “{risk.evidence}”", 2)
        if risk.explanation:
            _say(console, f"Why: {risk.explanation}", 2)
        if risk.specific_risks:
            named = "; ".join(f"{each.name} ({each.source})" for each in risk.specific_risks)
            _say(console, f"Closest risks: {named}", 2)
        for action in found.rmf_recommendations[risk.id]:
            _say(console, action.text, 4)
        console.print()
