"""The flags that several commands share, and how they become a request's options."""

import json
import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import click

from fairsense.cli.folders import CONFIG_FILE, Exclusions
from fairsense.client.runs import options_body
from fairsense.contracts.base import SEVERITIES, unknown_name
from fairsense.contracts.options import Options
from fairsense.errors import InputError

F = TypeVar("F", bound=Callable[..., Any])

FORMATS = "text|json|csv|xlsx|html|markdown|sarif|marked"


def _together(*flags: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for flag in reversed(flags):
            command = flag(command)
        return command

    return decorate


output_flags = _together(
    click.option(
        "--format",
        metavar=FORMATS,
        help="What to write. Default: what -o's extension means, or else text.",
    ),
    click.option(
        "-o",
        "--output",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Write to this file.",
    ),
    click.option(
        "--fail-on", type=click.Choice(SEVERITIES), help="Exit 1 on findings this severe."
    ),
)
text_or_json = click.option("--format", type=click.Choice(["text", "json"]), default="text")
detach_flag = click.option("--detach", is_flag=True, help="Print the run's id and return at once.")
option_flag = click.option(
    "--option", multiple=True, metavar="NAME=VALUE", help="Any request option; VALUE may be JSON."
)
bias_flags = _together(
    click.option(
        "--sensitivity",
        type=click.Choice(["low", "balanced", "high"]),
        help="Low reports only clear bias, and high also doubtful wording. Default: balanced.",
    ),
    click.option("--types", metavar="A,B", help="Report only these types of bias."),
)
run_flags = _together(
    click.option(
        "--review", is_flag=True, default=None, help="Hold the result until someone approves it."
    ),
    click.option("--dry-run", is_flag=True, default=None, help="Print the plan and its estimate."),
    option_flag,
    detach_flag,
    output_flags,
)
table_flags = _together(
    click.option("--sheet", help="A workbook's sheet, by its name or its number."),
    click.option(
        "--header/--no-header",
        default=None,
        help="Whether a table's first row names its columns. Default: worked out.",
    ),
)
input_flags = _together(
    click.argument("files", nargs=-1),
    click.option("--text", help="Analyse this text."),
    click.option("--column", help="The column of a table that holds the text."),
    table_flags,
    click.option(
        "--config", type=click.Path(path_type=Path), help=f"Default: the nearest {CONFIG_FILE}."
    ),
    run_flags,
)


def split(lists: tuple[str, ...]) -> list[str]:
    """The values of a flag that takes `A,B` and may be repeated."""
    return [each.strip() for listed in lists for each in listed.split(",") if each.strip()]


def pairs_from(pairs: tuple[str, ...], flag: str) -> dict[str, Any]:
    """A flag's NAME=VALUE pairs. A value is read as JSON where it can be."""
    values = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not equals:
            raise InputError(f"{flag} takes NAME=VALUE, not {pair!r}.")
        values[name] = text
        with suppress(ValueError):
            values[name] = json.loads(text)
    return values


def options_from(
    option: tuple[str, ...], config: dict[str, Any] | None = None, **flags: Any
) -> dict[str, Any]:
    """Options from the file, then `--option`, then flags of their own."""
    options = (config or {}) | pairs_from(option, "--option")
    options |= {name: value for name, value in flags.items() if value is not None}
    if isinstance(options.get("types"), str):
        options["types"] = [name.strip().lower() for name in options["types"].split(",")]
    return options_body(options)


def read_config(path: Path | None) -> tuple[dict[str, Any], Exclusions]:
    """Read a TOML file: the one named, or the nearest in this folder or above it."""
    nearby = (folder / CONFIG_FILE for folder in (Path.cwd(), *Path.cwd().parents))
    path = path or next((each for each in nearby if each.is_file()), None)
    if path is None:
        return {}, Exclusions()
    from fairsense.documents.text import decode

    try:
        options = tomllib.loads(decode(path.read_bytes()))
        if problem := unknown_name(options, [*Options.names(), "exclude"]):
            raise InputError(problem)
        patterns = options.pop("exclude", [])
        if not isinstance(patterns, list) or not all(isinstance(it, str) for it in patterns):
            raise InputError('exclude takes a list of patterns, such as ["archive/", "*.csv"].')
        return options_body(options), Exclusions(patterns, path.parent)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (tomllib.TOMLDecodeError, InputError) as error:
        raise InputError(f"{path}: {error}") from None
