"""Runs the command line in the tests' own process, which saves a second of imports each time.

A test of signals, terminals, plugins or the start of a service needs `harness.run_cli`.
"""

import os
from contextlib import chdir
from pathlib import Path
from subprocess import CompletedProcess
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from fairsense.cli import exits
from fairsense.cli.main import fairsense
from fairsense.settings import get_settings


def call_cli(env, *arguments, stdin=None, cwd=None):
    """Takes and gives what `harness.run_cli` does."""
    command = ["fairsense", *map(str, arguments)]
    get_settings.cache_clear()
    try:
        with (
            patch.dict(os.environ, env, clear=True),
            patch("sys.argv", command),
            chdir(cwd or Path(env["FAIRSENSE_HOME"]).parent),
            CliRunner().isolation(stdin) as (out, err, _),
            pytest.raises(SystemExit) as ended,
        ):
            exits.run(fairsense)
    finally:
        get_settings.cache_clear()
    printed = (stream.getvalue().decode() for stream in (out, err))
    return CompletedProcess(command, ended.value.code or 0, *printed)
