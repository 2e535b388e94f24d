"""What the command line prints around a result."""

from itertools import pairwise

import click
import pytest
from click.testing import CliRunner

from fairsense.bias.terminal import in_terminal
from fairsense.cli.main import fairsense
from fairsense.contracts.base import Mark
from fairsense.contracts.runs import Tally
from fairsense.loop.marks import tally_of
from fairsense.reports.terminal import batch_summary
from tests.reports.stored import audited


def test_a_batchs_summary_names_types_that_are_codes():
    tally = tally_of([("success", [Mark(id="a", label="A", type="2.1", title="2.1 Privacy")])])
    assert batch_summary(tally, 1) == "1 finding in 1 of 1 document.\nBy type:\n  2.1 Privacy (1)"


def test_counts_are_in_words_and_the_gravest_come_first():
    tally = Tally(by_type={"sexual_orientation": 3}, by_severity={"low": 2, "high": 1})
    assert batch_summary(tally, 1).splitlines()[1:] == [
        "By type: sexual orientation (3)",
        "By severity: high (1), low (2)",
    ]


@pytest.mark.parametrize("columns", [30, 60, 80, 200])
@pytest.mark.parametrize("quote", ["young", " ".join(["young"] * 20)])
def test_a_finding_fits_the_terminal_so_its_underline_stays_in_place(monkeypatch, columns, quote):
    monkeypatch.setenv("COLUMNS", str(columns))
    before = "word   " * 30
    result = audited(f"{before}young").bias_result
    result.text = f"{before}{quote} {before}"
    finding = result.bias_instances[0].model_copy(
        update={"text_span": quote, "end_char": len(before + quote)}
    )
    _, *lines = click.unstyle(in_terminal(finding, result, None)).splitlines()
    assert max(map(len, lines)) <= columns
    underlined = [
        line[carets.index("^") : len(carets)] for line, carets in pairwise(lines) if "^" in carets
    ]
    assert " ".join(underlined) == quote


def test_the_help_cuts_no_commands_summary_short():
    listed = CliRunner().invoke(fairsense, "--help").output.partition("Commands:")[2]
    assert "counterfactual" in listed and "..." not in listed
