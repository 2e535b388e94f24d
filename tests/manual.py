"""Reads the manual's examples."""

import re
import shlex

from markdown_it import MarkdownIt

from tests.harness import ROOT
from tests.in_process import call_cli


def blocks(page, *languages):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    return [each.content for each in tokens if each.type == "fence" and each.info in languages]


def follow_walkthrough(name, service, folder):
    """Run the commands of its `console` blocks. In their output, `…` stands for anything."""
    (folder / "examples").symlink_to(ROOT / "examples")
    sessions = "".join(blocks(ROOT / f"docs/walkthroughs/{name}.md", "console"))
    steps = re.findall(r"^\$ fairsense (.*)\n((?:(?!\$ ).*\n)*)", sessions, re.M)
    assert steps
    for arguments, shown in steps:
        done = call_cli(service.env | {"COLUMNS": "100"}, *shlex.split(arguments), cwd=folder)
        printed = " ".join((done.stdout + done.stderr).split())
        for passage in shown.split("…"):
            assert " ".join(passage.split()) in printed, (arguments, done.stdout, done.stderr)
