"""Installs the thin client as a user would: from a git URL, into an empty environment."""

import shutil
import subprocess
import sys
import venv

from tests.harness import ROOT

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def install(folder, *others):
    """Return the new environment's interpreter. The repository is made of the working tree."""
    repository = folder / "repository"
    for name in ("fairsense", "deploy/client"):
        heavy = shutil.ignore_patterns("__pycache__", "weights", "heads")
        shutil.copytree(ROOT / name, repository / name, ignore=heavy)
    shutil.copy(ROOT / "LICENSE", repository)
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for command in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "-m", "Copy"]):
        subprocess.run([*git, *command], check=True)

    venv.create(folder / "venv", symlinks=True)
    python = folder / "venv/bin/python"
    url = f"git+{repository.as_uri()}#subdirectory=deploy/client"
    pinned = ["--constraint", ROOT / "constraints.txt", "--no-compile"]
    subprocess.run([*PIP, "--python", python, "install", *pinned, url, *others], check=True)
    return python
