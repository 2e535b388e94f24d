"""The product works when installed outside the checkout, from a wheel or from a git URL."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.harness import ROOT, environment, stop_service_in

SHIPPED = (
    "activities",
    "api",
    "fairsense",
    "workflows",
    "worker.py",
    "pyproject.toml",
    "README.md",
    "LICENSE",
    ".gitignore",
)


def run(*command, **how):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **how)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    for name in SHIPPED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run(*git, *command)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_audits(repository, tmp_path, source):
    pip, alone = [sys.executable, "-m", "pip"], ["--no-deps", "--no-build-isolation"]
    target = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(*pip, "wheel", *alone, "--wheel-dir", tmp_path, repository)
        [target] = tmp_path.glob("*.whl")
    venv.create(prefix := tmp_path / "venv")
    # The dependencies are borrowed, to save minutes. The checkout itself stays out of reach.
    packages = Path(sysconfig.get_path("purelib", vars={"base": prefix}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib") + os.linesep)
    python = prefix / "bin" / "python"
    run(python, "-m", "pip", "install", "--ignore-installed", *alone, target)
    where = run(python, "-c", "import fairsense; print(fairsense.__file__)", cwd=tmp_path)
    assert where.startswith(str(prefix))
    env = environment(tmp_path / "home")
    try:
        printed = run(
            prefix / "bin" / "fairsense",
            "analyze",
            "--text",
            "We need a salesman.",
            env=env,
            cwd=tmp_path,
        )
    finally:
        stop_service_in(tmp_path / "home")
    assert "salesperson" in printed
