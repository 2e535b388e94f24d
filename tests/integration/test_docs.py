"""The manual's examples are true.

A page's Python blocks run in order as one program, and so do its `curl` commands. A block whose
first line is a comment naming a file is a quotation, and must be in that file.
"""

import re
import subprocess
import sys
import textwrap

import pytest

from fairsense.contracts.callers import Notification
from tests.harness import ROOT
from tests.manual import blocks, follow_walkthrough

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
QUOTATION = re.compile(r"# (\S+/\S+\.\w+)\n(.*)", re.S)


def programs():
    for page in PAGES:
        python = [block for block in blocks(page, "python") if not QUOTATION.match(block)]
        curl = [block for block in blocks(page, "sh") if re.match('curl.*"\\$FAIRSENSE_URL', block)]
        for name, command, found in (
            ("python", [sys.executable, "-c"], python),
            ("curl", ["sh", "-ec"], curl),
        ):
            if found:
                yield pytest.param(command, "\n".join(found), id=f"{page.name}-{name}")


@pytest.mark.parametrize(("command", "program"), list(programs()))
def test_a_pages_examples_run(confined, listener, tmp_path, command, program):
    assert not re.search(r"https?://", program), "take URLs from the environment"
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    given = {"FAIRSENSE_URL": confined.url, "ENDPOINT_URL": f"{listener.url}/llm"}
    env = confined.env | given | {"ENDPOINT_KEY": "sk-of-the-manual"}
    done = subprocess.run(
        [*command, program], env=env, cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


# The compliance walkthrough is with the tests of risks. The others need model servers, or a
# service of their own to kill.
def test_the_adverts_walkthrough_shows_what_its_commands_print(keyless, tmp_path):
    follow_walkthrough("adverts", keyless, tmp_path)


def test_each_link_leads_to_a_file_and_a_heading():
    for page in [*PAGES, ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md"]:
        for link in re.findall(r"\]\((?!https?:)(\S+?)\)", page.read_text(encoding="utf-8")):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), (page.name, link)
            if anchor:
                headings = re.findall("^#+ (.+)", target.read_text(encoding="utf-8"), re.M)
                anchors = [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]
                assert anchor in anchors, (page.name, link)


def test_each_quotation_is_in_its_file():
    found = (QUOTATION.match(block) for page in PAGES for block in blocks(page, "python", "toml"))
    quotations = [each.groups() for each in found if each]
    assert quotations
    for name, lines in quotations:
        source = (ROOT / name).read_text(encoding="utf-8")
        assert any(textwrap.indent(lines, " " * n) in source for n in range(0, 20, 4)), lines


def test_the_webhooks_body_is_as_shown():
    [shown] = blocks(ROOT / "docs/http.md", "json")
    assert Notification.model_validate_json(shown).model_dump_json() == re.sub(r"\s", "", shown)


def test_every_route_is_in_the_table(confined):
    page = (ROOT / "docs/http.md").read_text(encoding="utf-8")
    for path in confined.http.get("/openapi.json").json()["paths"]:
        assert "/" + re.sub(r"/{\w+}$", "", path).rpartition("/")[2] in page, path
