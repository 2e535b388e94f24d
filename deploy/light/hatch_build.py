"""Builds the light wheel from the repository's own files and its `pyproject.toml`."""

import tomllib
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.requirements import Requirement

# An sdist carries the repository's files in a folder of this name.
IN_SDIST = "repository"


def repository(here: str) -> tuple[Path, dict[str, Any]]:
    root = Path(here, IN_SDIST) if Path(here, IN_SDIST).is_dir() else Path(here).parents[1]
    return root, tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))


class LightMetadata(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        _, whole = repository(self.root)
        project, left_out = whole["project"], whole["tool"]["fairsense"]["light"]
        for field in ("description", "license", "requires-python", "scripts"):
            metadata[field] = project[field]
        metadata["version"] = f"{project['version']}+light"
        needs = {Requirement(each).name: each for each in project["dependencies"]}
        extras = {extra: [needs[name] for name in names] for extra, names in left_out.items()}
        optional = {each for extra in extras.values() for each in extra}
        metadata["dependencies"] = [each for each in needs.values() if each not in optional]
        metadata["optional-dependencies"] = extras


class LightFiles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root, whole = repository(self.root)
        shipped = whole["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
        if self.target_name == "wheel":
            build_data["force_include"] |= {str(root / name): name for name in shipped}
            build_data["extra_metadata"][str(root / "LICENSE")] = "LICENSE"
        else:
            for name in (*shipped, "LICENSE", "pyproject.toml"):
                build_data["force_include"][str(root / name)] = f"{IN_SDIST}/{name}"
