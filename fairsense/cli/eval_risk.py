"""`fairsense eval risk`."""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from fairsense.cli.evaluating import file_argument, finished_batches
from fairsense.cli.flags import text_or_json
from fairsense.client.blocking import FairSense
from fairsense.contracts.display import counted
from fairsense.contracts.runs import Response
from fairsense.evaluation.risk import RankedCase, by_subdomain, measure, read_cases
from fairsense.evaluation.screening import ScreenedCase, measure_screening


@click.command("risk")
@file_argument
@click.option("--explain", is_flag=True, help="Measure the ranking after the LLM has pruned it.")
@text_or_json
def command(file: Path, explain: bool, format: str) -> None:
    """Measure risks, impact and EU AI Act categories on labelled descriptions.

    FILE is JSON Lines or a table with `text` (or an inventory's columns), and any of these labels:
    `subdomains` (codes such as 7.3; none for text that describes no AI system), `flagged` (1 for
    high impact, else 0) and `category` (prohibited, high_risk, exempt, transparency or minimal).
    """
    cases = read_cases(file)
    outcomes: list[RankedCase] = []
    screened: list[ScreenedCase] = []
    versions: dict[str, str] = {}
    failed = 0
    texts = [case.text for case in cases]
    with FairSense() as client:
        for case, response in zip(cases, _assessed(client, texts, explain), strict=True):
            result = response.risk_result
            assert result is not None
            if case.subdomains is not None:
                ranked = [risk.subdomain for risk in result.risks]
                outcomes.append(RankedCase(case.subdomains, ranked))
            screened.append(ScreenedCase.of(case, result))
            failed += result.status == "failed"
            versions |= response.metadata.versions
    figures = [*measure(outcomes), *measure_screening(screened)]
    firsts = {code: (sum(hits), len(hits)) for code, hits in by_subdomain(outcomes).items()}
    if format == "json":
        report = {
            "rows": len(cases),
            "failed": failed,
            "figures": [figure.model_dump() for figure in figures],
            "by_subdomain": {code: {"first": a, "rows": b} for code, (a, b) in firsts.items()},
            "versions": versions,
        }
        click.echo(json.dumps(report, indent=2))
        return
    for each in figures:
        interval = f"95%: {each.low:.3f} to {each.high:.3f}"
        click.echo(f"{each.name:29}{each.value:.3f}  ({interval}; {counted(each.rows, 'row')})")
    if failed:
        click.echo(f"Not analysed, and so counted as not assessed: {counted(failed, 'row')}.")
    if firsts:
        click.echo("\nRanked first, by subdomain:")
    for code, (hits, rows) in firsts.items():
        click.echo(f"  {code}  {hits:,} of {rows:,}")
    click.echo("\n" + ", ".join(f"{name} {version}" for name, version in versions.items()))


def _assessed(client: FairSense, texts: list[str], explain: bool) -> Iterator[Response]:
    for batch in finished_batches(client, texts, "risk", {"explain": explain}):
        yield from batch.rows()
        batch.delete()
