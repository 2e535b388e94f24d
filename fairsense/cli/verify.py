"""`fairsense verify`, with llm-verify's flags, settings and exit codes."""

import locale
import os
import sys
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

import click

from fairsense.cli.flags import detach_flag, split
from fairsense.cli.keys import saved_key
from fairsense.cli.output import Output, write
from fairsense.cli.progress import follow
from fairsense.cli.schedules import create, schedule_flags
from fairsense.cli.waiting import finish, resumable
from fairsense.client.blocking import FairSense
from fairsense.client.runs import raise_for_failure
from fairsense.contracts.endpoints import ApiProtocol
from fairsense.contracts.verify import Depth, VerifyRequest
from fairsense.settings import ENV_FILE, read_env_file

_ENDPOINT = ("base_url", "api_key", "model", "protocol")
_PATH = click.Path(path_type=Path, allow_dash=True)


@click.command("verify")
@click.option("--base-url", help="Default: LLM_VERIFY_BASE_URL, else the configured provider.")
@click.option("--api-key", help="Default: LLM_VERIFY_API_KEY, which other users cannot see.")
@click.option("--model", help="Default: LLM_VERIFY_MODEL.")
@click.option(
    "--protocol",
    type=click.Choice(get_args(ApiProtocol), case_sensitive=False),
    help="Default: inferred from the URL and the model.",
)
@click.option("--env-file", type=click.Path(exists=True, dir_okay=False), help="Default: .env.")
@click.option("--claimed-model", help="What the seller says it serves. Default: --model.")
@click.option(
    "--depth",
    type=click.Choice(get_args(Depth), case_sensitive=False),
    help="How many samples to take. Default: balanced.",
)
@click.option("--concurrency", type=int, help="Requests at once. Default: 8.")
@click.option("--timeout", type=float, help="Seconds for one reply. Default: 120.")
@click.option("--only", multiple=True, metavar="A,B", help="Run only these probes or groups.")
@click.option("--skip", multiple=True, metavar="A,B", help="Leave out these probes or groups.")
@click.option("--model-only", is_flag=True, help="Judge the model, not the service around it.")
@click.option("--turbo", is_flag=True, help="The fewest requests that say something.")
@click.option("--seed", type=int, help="Repeat an earlier run's questions.")
@click.option("--lang", metavar="en|zh", help="Default: LLM_VERIFY_LANG, else the locale.")
@click.option("-o", "--out", "--output", type=_PATH, help="The report's file or folder.")
@click.option("--json", type=_PATH, is_flag=False, flag_value="-", help="Also write JSON here.")
@click.option(
    "--format",
    type=click.Choice(["text", "json", "html", "markdown", "csv", "sarif"]),
    help="Write only this, to -o or stdout. Default: a summary and an HTML report.",
)
@click.option("--quiet", is_flag=True, help="Print no progress and no summary.")
@click.option("--no-color", is_flag=True, help="Print without colours.")
@click.option("--no-open", is_flag=True, help="Do not open the report in a browser.")
@schedule_flags
@detach_flag
def command(
    out: Path | None,
    json: Path | None,
    format: str | None,
    quiet: bool,
    no_color: bool,
    no_open: bool,
    detach: bool,
    every: str | None,
    cron: str | None,
    **flags: Any,
) -> None:
    """Check that an LLM endpoint is what it claims.

    Exit 0 if it is sound, 1 if it is suspicious, counterfeit or inconclusive, 2 on a hard gate.
    """
    if no_color or os.environ.get("NO_COLOR"):
        click.get_current_context().color = False
    request = _request(**flags)
    if every is not None or cron is not None:
        endpoint = request.model_dump(exclude_unset=True)
        options = endpoint.pop("options") | {"every": every, "cron": cron}
        return create("verify", endpoint, options, Output("json" if json else format, out))
    outputs = _outputs(format, out, json, quiet)
    with FairSense() as client:
        handle = client.start_verify(request)
        if detach:
            return finish([handle], Output(format, detach=True))
        with resumable([handle]):
            run = handle.wait() if quiet else follow(handle)
        raise_for_failure(run)
        for output in outputs:
            write([(handle, run)], output)
    assert run.result and run.result.verification
    result = run.result.verification
    for output in outputs:
        if output.output and not quiet:
            click.echo(f"{result.labels['label.report']}: {output.output}", err=True)
            if output.format == "html" and not no_open and sys.stdout.isatty():
                webbrowser.open(output.output.absolute().as_uri())
    raise click.exceptions.Exit(result.exit_code)


def _request(env_file: str | None, lang: str | None, **flags: Any) -> VerifyRequest:
    """A flag overrides the file, and the file overrides the environment."""
    saved = read_env_file(Path(env_file) if env_file else ENV_FILE, interpolate=False)

    def setting(name: str) -> str | None:
        name = f"LLM_VERIFY_{name.upper()}"
        return saved.get(name) or os.environ.get(name) or None

    typed_key = flags["api_key"]
    endpoint = {name: flags.pop(name) or setting(name) for name in _ENDPOINT}
    # A saved key belongs to one endpoint, so no other is sent it, nor is the configured provider.
    url = endpoint["base_url"]
    endpoint["api_key"] = typed_key or (saved_key(url, saved) if url else None)
    endpoint["protocol"] = endpoint["protocol"] and endpoint["protocol"].lower()
    for name in ("only", "skip"):
        flags[name] = split(flags[name])
    options = {name: value for name, value in flags.items() if value is not None}
    asked = lang or setting("lang")
    options["lang"] = asked[:2].lower() if asked else _language_of_locale()
    return VerifyRequest.checked({**endpoint, "options": options})


def _language_of_locale() -> str:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    with suppress(ValueError):
        name = name or locale.getlocale()[0]
    return "zh" if (name or "").lower().startswith(("zh", "chinese")) else "en"


def _outputs(format: str | None, out: Path | None, json: Path | None, quiet: bool) -> list[Output]:
    outputs = [Output("json", _file(json, "json"))] if json else []
    if format:
        outputs.append(Output(format, out and _file(out, format)))
    elif out or all(output.output for output in outputs):
        suffix = (out.suffix if out and not out.is_dir() else "").lower()
        by_suffix = suffix in (".json", ".md", ".csv", ".sarif", ".txt")
        outputs.append(Output(None if by_suffix else "html", _file(out or Path(), "html")))
    if not (format or quiet) and all(output.output for output in outputs):
        outputs.insert(0, Output("text"))
    return outputs


def _file(path: Path, suffix: str) -> Path | None:
    """The file to write: None means stdout, and a folder gets a new file inside it."""
    if str(path) == "-":
        return None
    with suppress(OSError):  # `Output` says so if the file cannot be written
        path.parent.mkdir(parents=True, exist_ok=True)
    name = f"fairsense-verify-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.{suffix}"
    return path / name if path.is_dir() else path
