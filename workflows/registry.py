"""Finds every workflow, activity and kind's steps, built in or from a plugin."""

import importlib
import pkgutil
from collections.abc import Iterator
from functools import cache
from typing import Any

from activities.text_kinds import analyser
from activities.tool import Tool
from fairsense import plugins
from fairsense.contracts.steps import Attempt
from fairsense.kinds import BUILTIN_KINDS, kind_named
from fairsense.text_kind import TextKind
from workflows.plugged import Guarded, OneStep
from workflows.steps import Steps

BUILTIN_STEPS = {
    "bias_text": "workflows.kinds.bias_text:BiasTextSteps",
    "bias_image": "workflows.kinds.bias_image:BiasImageSteps",
    "bias_image_vlm": "workflows.kinds.bias_image:BiasImageVlmSteps",
    "risk": "workflows.kinds.risk:RiskSteps",
    "verify": "workflows.kinds.verify:VerifySteps",
}


@cache
def steps_for(kind: str) -> Steps:
    if kind in _analysers():
        return OneStep(_analysers()[kind])
    steps: Steps = plugins.create("steps", kind, BUILTIN_STEPS)
    return steps if kind in BUILTIN_STEPS else Guarded(kind, steps)


def load_steps() -> None:
    """Load every kind's steps before any workflow does: its sandbox would keep them to itself."""
    for kind in plugins.names("kind", BUILTIN_KINDS):
        steps_for(kind)


@cache
def _analysers() -> dict[str, Tool[Attempt, None]]:
    """An activity for each plugin's kind that has no steps of its own."""
    analysers = {}
    for name in set(plugins.names("kind")) - set(plugins.names("steps", BUILTIN_STEPS)):
        kind: object = kind_named(name)
        if not isinstance(kind, TextKind):
            why = "it is not a TextKind, and has no entry point in fairsense.steps"
            raise plugins.broken("kind", name, why)
        analysers[name] = analyser(name, kind)
    return analysers


def _members(package: str) -> Iterator[Any]:
    path = importlib.import_module(package).__path__
    for found in pkgutil.walk_packages(path, f"{package}."):
        yield from vars(importlib.import_module(found.name)).values()


def all_workflows() -> list[type]:
    classes = (each for each in _members("workflows") if isinstance(each, type))
    return list({each: None for each in classes if "__temporal_workflow_definition" in vars(each)})


def all_tools() -> list[Tool[Any, Any]]:
    tools = {each.name: each for each in _members("activities") if isinstance(each, Tool)}
    added = [("kind", name, each) for name, each in _analysers().items()]
    for name in plugins.names("activities"):
        members = vars(plugins.load("activities", name)).values()
        added += [("activities", name, each) for each in members if isinstance(each, Tool)]
    for slot, name, each in added:
        if tools.setdefault(each.name, each) is not each:
            raise plugins.broken(slot, name, f"another activity is named {each.name!r}")
    return list(tools.values())
