"""What the command line prints around a result."""

from click.testing import CliRunner

from fairsense.cli.main import fairsense
from fairsense.contracts.runs import Tally
from fairsense.reports.terminal import batch_summary


def test_a_batchs_counts_stand_apart_from_types_that_are_numbers():
    tally = Tally(findings=1, flagged=1, by_type={"2.1": 1})
    assert batch_summary(tally, 1) == "1 finding in 1 of 1 document.\nBy type: 2.1 (1)"


def test_the_help_cuts_no_commands_summary_short():
    listed = CliRunner().invoke(fairsense, "--help").output.partition("Commands:")[2]
    assert "counterfactual" in listed and "..." not in listed
