"""`fairsense eval bias`."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from fairsense.cli.evaluating import file_argument, finished_batches
from fairsense.cli.flags import option_flag, options_from, text_or_json
from fairsense.client.blocking import FairSense
from fairsense.contracts.bias import BiasResult
from fairsense.errors import InputError, RunFailedError
from fairsense.evaluation.bias import Figures, Part, Report, difference, score
from fairsense.evaluation.bias_data import Sample, read_samples
from fairsense.evaluation.figure import Figure
from fairsense.reports.terminal import aligned, printable


@click.command("bias")
@file_argument
@text_or_json
@click.option("--sensitivity", type=click.Choice(["low", "balanced", "high"]))
@click.option("--compare", nargs=2, metavar="A B", help="Two prompt versions, side by side.")
@click.option("--worst", type=click.IntRange(0), default=10, help="Errors to list of each kind.")
@option_flag
def command(
    file: Path,
    format: str,
    sensitivity: str | None,
    compare: tuple[str, str] | None,
    worst: int,
    option: tuple[str, ...],
) -> None:
    """Measure the configured analyser on labelled text.

    FILE is JSON Lines, or the same packed with gzip. A row is a sentence or a whole document. It
    has `text`, and either `biased` or `spans` (pairs of offsets), or both. It may have `arguable`
    (spans that are not scored), `types`, `source` and `id`.
    """
    options = options_from(option, {"enable_summary": False}, sensitivity=sensitivity)
    samples = read_samples(file)
    with FairSense() as client:
        if compare and client.health().llm_provider == "local":
            raise InputError("Only an LLM has prompts to compare. Set FAIRSENSE_LLM_PROVIDER.")
        variants = [options | {"prompt": prompt} for prompt in compare] if compare else [options]
        if compare:  # a misspelt second prompt should not cost the whole of the first run
            client.start(samples[0].text, **variants[1], dry_run=True).result()
        results = [_analyse(client, samples, variant) for variant in variants]
    reports = [score(samples, each, worst) for each in results]
    change = difference(samples, *results) if compare else None
    click.echo(_as_json(reports, change) if format == "json" else _as_text(reports, change))
    for report in reports:
        if not report.rows:
            raise RunFailedError(f"No row could be analysed. {report.failed[0].detail}")


def _analyse(
    client: FairSense, samples: Sequence[Sample], options: dict[str, Any]
) -> list[BiasResult]:
    results: list[BiasResult] = []
    for batch in finished_batches(client, [it.text for it in samples], "bias_text", options):
        results += [row.bias_result or BiasResult(errors=["No result."]) for row in batch.rows()]
    if len(results) != len(samples):
        raise RunFailedError("The batch was stopped before every row was analysed.")
    return results


def _as_json(reports: list[Report], change: Figures | None) -> str:
    if change is None:
        return reports[0].model_dump_json(indent=2)
    gains = {name: figure and figure.model_dump() for name, figure in change.items()}
    return json.dumps(
        {"reports": [it.model_dump() for it in reports], "difference": gains}, indent=2
    )


def _as_text(reports: list[Report], change: Figures | None) -> str:
    columns = [(it.prompt or "keyless", it.figures) for it in reports]
    columns += [("difference", change)] if change else []
    rows = [["", *(title for title, _ in columns)]]
    rows += [
        [_label(name), *(_cell(figures[name]) for _, figures in columns)]
        for name in reports[0].figures
    ]
    lines = [f"Analyser: {reports[0].analyser}. Brackets hold 95% intervals.", "", *aligned(rows)]
    for report in reports:
        lines += ["", f"== {report.prompt} =="] if change else []
        lines += _details(report)
    return "\n".join(map(printable, lines))


def _details(report: Report) -> Iterator[str]:
    yield ""
    yield (
        f"{report.rows:,} rows scored, {report.partial:,} of them on a partial result. "
        f"{len(report.failed):,} failed, and count in no figure."
    )
    yield from _parts("type", report.by_type)
    if len(report.by_source) > 1:
        yield from _parts("source", report.by_source)
    for title, mistakes in (
        ("False alarms, most confident first", report.false_alarms),
        ("Misses, shortest first", report.misses),
        ("Failed rows", report.failed[:10]),
    ):
        yield from ("", f"{title}:") if mistakes else ()
        for mistake in mistakes:
            yield f"  {mistake.id}: {textwrap.shorten(mistake.text, 160, placeholder=' …')}"
            yield f"      {' '.join(mistake.detail.split())}"


def _parts(title: str, parts: dict[str, Part]) -> list[str]:
    if not parts:
        return []
    header = [title, "rows", *map(_label, next(iter(parts.values())).figures)]
    rows = [[name, f"{it.rows:,}", *map(_cell, it.figures.values())] for name, it in parts.items()]
    return ["", *aligned([header, *rows])]


def _label(name: str) -> str:
    return name.replace("_", " ").replace("f1", "F1").replace("10000", "10,000")


def _cell(figure: Figure | None) -> str:
    return f"{figure.value:.3f} [{figure.low:.2f}, {figure.high:.2f}]" if figure else "-"
