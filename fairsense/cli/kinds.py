"""The command of a kind that has none of its own, made from its request and its options."""

from pathlib import Path
from typing import Any

import click

from fairsense.cli.analyze import analyse
from fairsense.cli.flags import input_flags, options_from, pairs_from, run_flags, split, table_flags
from fairsense.cli.inputs import read_input
from fairsense.cli.output import Output
from fairsense.cli.waiting import finish
from fairsense.client.blocking import FairSense
from fairsense.client.files import as_data_url
from fairsense.contracts.options import Options
from fairsense.documents.text import decode
from fairsense.kinds import check_options, kind_named
from fairsense.reports.fields import Field, fields_of
from fairsense.reports.view import title_of

_TYPES = {"integer": int, "number": float}


def flags_of(kind: str) -> list[click.Option]:
    """A flag for each field of a kind's request and options. One that is not given is None."""
    models = kind_named(kind).request, kind_named(kind).options
    return [_flag(field) for model in models for field in fields_of(model).values()]


def _flag(field: Field) -> click.Option:
    how: dict[str, Any] = {"type": _TYPES.get(field.type)}
    name = "--" + field.name.replace("_", "-")
    if field.type == "boolean":
        how = {"is_flag": True, "default": None}
        name += f"/--no-{name[2:]}" if field.default is not False else ""
    elif field.type == "array":
        how = {
            "multiple": True,
            "metavar": "A,B",
            "callback": lambda _, __, given: split(given) or None,
        }
    elif field.type == "object":
        how = {"multiple": True, "metavar": "NAME=VALUE"}
        how["callback"] = lambda _, __, given: pairs_from(given, name) or None
    elif field.format == "table":
        how = {
            "type": click.File("rb"),
            "callback": lambda _, __, file: file and as_data_url(file.read()),
        }
    elif field.format == "file":
        how = {
            "type": click.File("rb"),
            "callback": lambda _, __, file: file and decode(file.read()),
        }
    elif field.choices:
        how = {"type": click.Choice(field.choices, case_sensitive=False)}
    return click.Option([name], help=field.help.replace("`", ""), **how)


def command_for(name: str) -> click.Command:
    kind = kind_named(name)

    def run(option: tuple[str, ...], file: Path | None = None, **flags: Any) -> None:
        printing = Output.taken_from(flags)
        asked = {each: flags.pop(each) for each in fields_of(kind.request)}
        options = options_from(option, **flags)
        check_options(Options.checked(options), [name])
        printing.spare([file] if file else [])
        request = {each: value for each, value in asked.items() if value is not None}
        given = read_input(file, is_table=True) if file else request
        with FairSense() as client:
            finish([client.start_run(name, given, **options)], printing)

    callback: Any = run_flags(run)
    if kind.takes == "table":
        path = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
        callback = click.argument("file", type=path)(table_flags(callback))
    elif kind.takes != "request":
        callback = input_flags(lambda **flags: analyse(name, **flags))
    about = kind.about or f"{title_of(name)}."
    return click.command(name, help=about, params=[*flags_of(name)])(callback)
