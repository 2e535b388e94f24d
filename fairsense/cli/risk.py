"""`fairsense risk`."""

from typing import Any

import click

from fairsense.cli.analyze import analyse
from fairsense.cli.flags import input_flags


@click.command("risk")
@input_flags
@click.option("--top-k", type=int, help="Risks to report for each system. Default: 5.")
@click.option("--actions", "rmf_per_risk", type=int, help="Actions for each risk. Default: 4.")
@click.option("--explain", is_flag=True, default=None, help="Have the LLM prune and explain.")
def command(**flags: Any) -> None:
    """Assess an AI system's risks against the MIT and NIST catalogues.

    A table is one system a row. Use - to read standard input.
    """
    analyse("risk", **flags)
