"""`fairsense eval ocr`."""

from pathlib import Path

import click

from fairsense.cli.evaluating import file_argument
from fairsense.cli.flags import text_or_json
from fairsense.evaluation.ocr import Report, evaluate


@click.command("ocr")
@file_argument
@text_or_json
def command(file: Path, format: str) -> None:
    """Measure OCR on labelled pictures.

    FILE is JSON Lines or CSV with the fields `file` (a picture, relative to FILE), `text` (its
    writing) and, if known, `biased` (true or false).
    """
    report = evaluate(file)
    for warning in report.warnings:
        click.echo(warning, err=True)
    click.echo(report.model_dump_json(indent=2) if format == "json" else _as_text(report))


def _as_text(report: Report) -> str:
    width = max(len("picture"), *(len(each.file) for each in report.pictures))
    verdicts = {True: "right", False: "wrong", None: ""}
    lines = [f"{'picture':{width}}  recall  precision  seconds  verdict"]
    lines += [
        f"{each.file:{width}}  {each.recall:6.3f}  {each.precision:9.3f}  {each.seconds:7.2f}  "
        f"{verdicts[each.judged_rightly]}".rstrip()
        for each in report.pictures
    ]
    lines += ["", f"{len(report.pictures)} pictures, read by {' and '.join(report.engines)}"]
    for name, mean in (("recall", report.recall), ("precision", report.precision)):
        lines.append(f"Word {name}: {mean.value:.3f} (95%: {mean.low:.3f} to {mean.high:.3f})")
    lines.append(f"Median time: {report.median_seconds:.2f} s a picture")
    if report.labelled:
        lines.append(f"Judged rightly with no key: {report.judged_rightly} of {report.labelled}")
    return "\n".join(lines)
