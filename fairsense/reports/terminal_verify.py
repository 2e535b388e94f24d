"""Shows an endpoint check in a terminal."""

from itertools import groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

from fairsense.contracts.verify import Verification

_COLOURS = {
    **dict.fromkeys(("pass", "authentic", "third_party"), "green"),
    **dict.fromkeys(("warn", "authentic_degraded", "inconclusive"), "yellow"),
    **dict.fromkeys(("fail", "suspicious", "counterfeit"), "red"),
    "error": "magenta",
    "skip": "dim",
}


def render(result: Verification, console: Console) -> None:
    """The verdict comes last, where the eye lands."""
    words = result.labels
    console.print(Text(f"{words['label.heading']}: {result.model} @ {result.base_url}", "bold"))
    ran = [probe for probe in result.probes if probe.rounds]
    for group, probes in groupby(ran, lambda probe: probe.group):
        score = f" {result.group_scores[group]:.0f}" if group in result.group_scores else ""
        console.print(Text.assemble("\n", (words[f"group.{group}"], "bold"), (score, "dim")))
        table = Table.grid(padding=(0, 1))
        table.add_column(width=6, no_wrap=True)
        table.add_column(width=17, no_wrap=True)
        table.add_column(overflow="fold")
        for probe in probes:
            status = Text(words[f"status.{probe.status}"], _COLOURS[probe.status])
            evidence = Text(probe.evidence)
            if probe.status in ("fail", "error") and probe.excerpts:
                evidence.append(f"\n“{' '.join(probe.excerpts[0].split())}”", "dim")
            table.add_row(status, probe.id, evidence)
        console.print(table)

    console.print(Text(f"\n{words['label.trace']}", "bold"))
    for note in result.trace:
        console.print(Text(f"  {note.text}"))
    for warning in result.warnings:
        console.print(Text(f"  {warning}", "yellow"))
    verdict = words[f"authenticity.{result.authenticity}"]
    console.print(
        Text.assemble(
            f"\n{words['label.authenticity']}: ",
            (verdict, f"bold {_COLOURS[result.authenticity]}"),
            f"   {words['label.origin']}: {words[f'origin.{result.origin}']}",
            f"   {words['label.score']}: {result.score:g}/100",
            f"   {words['label.seed']}: {result.seed}",
            f"\n{result.summary}",
        )
    )
