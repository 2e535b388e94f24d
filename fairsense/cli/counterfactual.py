"""`fairsense counterfactual`."""

from pathlib import Path
from typing import Any

import click

from fairsense.cli.flags import options_from, run_flags
from fairsense.cli.keys import saved_key
from fairsense.cli.kinds import flags_of
from fairsense.cli.output import Output
from fairsense.cli.schedules import create, schedule_flags
from fairsense.cli.waiting import finish
from fairsense.client.blocking import FairSense
from fairsense.client.counterfactual import counterfactual_request


@click.command("counterfactual", params=[*flags_of("counterfactual")])
@click.argument(
    "test", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@schedule_flags
@run_flags
def command(test: Path | None, option: tuple[str, ...], **flags: Any) -> None:
    """Test whether a model answers differently when only the person changes.

    TEST is a TOML file with the flags' names, and a flag goes over the file. The key may also be
    in LLM_VERIFY_API_KEY, which other users cannot see.
    """
    printing = Output.taken_from(flags)
    printing.spare([test] if test else [])
    given = {name: value for name, value in flags.items() if value is not None}
    request, options = counterfactual_request(test, options_from(option) | given)
    if request.base_url and not request.api_key:
        request = request.checked(dict(request) | {"api_key": saved_key(request.base_url)})
    if options.keys() & {"every", "cron"}:
        create("counterfactual", request, options, printing)
        return
    with FairSense() as client:
        finish([client.start_run("counterfactual", request, **options)], printing)
