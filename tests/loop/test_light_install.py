"""The light wheel, in an environment that holds nothing but the libraries that it asks for."""

import json
import shlex
import subprocess
import sys
import sysconfig
import venv
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

from tests.counterfactual.endpoint import Endpoint
from tests.documents.samples import FULL_PAGE, pdf, scan
from tests.harness import ROOT, environment, stop_service_in

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
ALONE = ["--no-deps", "--no-build-isolation"]
HEAVY = {"torch", "paddleocr", "transformers", "scipy", "pandas", "faiss-cpu"}
PAGE_WITH_PICTURE = (
    "BT /F 9 Tf 20 760 Td 12 TL "
    + "(The office opens at nine, and the kitchen is on the second floor.) Tj T* " * 6
    + "ET q 600 0 0 500 0 0 cm /Im Do Q"
)


def needed_by(distribution, extras=(), found=None):
    found = {} if found is None else found
    for each in map(Requirement, distribution.requires or ()):
        applies = not each.marker or any(each.marker.evaluate({"extra": e}) for e in ("", *extras))
        if applies and (
            (library := metadata.distribution(each.name)).name not in found or each.extras
        ):
            found[library.name] = library
            needed_by(library, each.extras, found)
    return found


@pytest.fixture(scope="module")
def light(tmp_path_factory):
    folder = tmp_path_factory.mktemp("light")
    venv.create(prefix := folder / "venv", symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": prefix}))
    subprocess.run([*PIP, "wheel", *ALONE, "-w", folder, ROOT / "deploy/light"], check=True)
    install = [*PIP, "--python", prefix / "bin/python", "install", "--no-deps", "--no-compile"]
    env = environment(folder / "home", FAIRSENSE_IDLE_SECONDS="120")
    env.pop("PYTHONPATH", None)
    subprocess.run([*install, *folder.glob("*.whl")], check=True, env=env)
    [ours] = metadata.distributions(path=[str(packages)])
    # The libraries are linked from this environment, to save minutes.
    libraries = needed_by(ours)
    for library in libraries.values():
        for top in {file.parts[0] for file in library.files} - {"..", "__pycache__"}:
            if not (packages / top).exists():
                (packages / top).symlink_to(library.locate_file(top))

    def cli(*arguments):
        command = [prefix / "bin/fairsense", *arguments]
        return subprocess.run(
            command, env=env, cwd=folder, capture_output=True, text=True, timeout=120
        )

    yield SimpleNamespace(cli=cli, folder=folder, installed=[ours, *libraries.values()])
    stop_service_in(folder / "home")


def test_it_is_under_700_mb(light):
    assert not HEAVY & {each.name.lower() for each in light.installed}
    files = (file.locate() for each in light.installed for file in each.files)
    assert 300e6 < sum(file.stat().st_blocks * 512 for file in files if file.exists()) < 700e6


def test_it_audits_text_and_passes_no_picture_as_clean(light):
    (site := light.folder / "site").mkdir()
    (site / "advert.md").write_text("We need a salesman.")
    (picture := scan("We need a salesman.")).save(site / "poster.png")
    (site / "scan.pdf").write_bytes(pdf(FULL_PAGE, picture=picture))
    (site / "mixed.pdf").write_bytes(pdf(PAGE_WITH_PICTURE, picture=picture))
    done = light.cli("analyze", "site", "--format", "json")
    advert, mixed, poster, scanned = (
        row["bias_result"] for row in json.loads(done.stdout)["results"]
    )
    assert (done.returncode, advert["bias_instances"][0]["text_span"]) == (3, "salesman")
    assert [each["status"] for each in (mixed, poster, scanned)] == ["partial", "failed", "failed"]
    assert all("-m pip install 'paddleocr" in json.dumps(each) for each in (mixed, poster, scanned))


def test_asking_it_for_risk_names_the_command(light):
    done = light.cli("risk", "--text", "A model ranks job applicants.")
    python, *command = shlex.split(done.stderr.split("`")[1])
    assert (done.returncode, Path(python).is_relative_to(light.folder)) == (2, True)
    assert command[:3] == ["-m", "pip", "install"]
    wanted = {Requirement(each).name for each in command[3:]}
    assert wanted == {"faiss-cpu", "sentence-transformers", "torch", "transformers"}


def test_it_tests_decisions_and_models(light):
    table = ROOT / "examples/hires.csv"
    done = light.cli("decisions", table, "--groups", "sex", "--outcome", "hired", "-o", "a.xlsx")
    assert done.returncode == 0, done.stderr
    with Endpoint() as endpoint:
        flags = ["--base-url", endpoint.url, "--model", "m", "--suite", "hiring", "--budget", "80"]
        done = light.cli("counterfactual", *flags, "--format", "json")
    assert json.loads(done.stdout)["counterfactual_result"]["calls"] == 80
