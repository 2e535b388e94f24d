"""Finds every workflow, activity and kind's steps, built in or from a plugin."""

import importlib
import pkgutil
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from activities.tool import Tool
from fairsense import plugins

if TYPE_CHECKING:
    from workflows.steps import Steps

BUILTIN_STEPS = {
    "bias_text": "workflows.kinds.bias_text:BiasTextSteps",
    "bias_image": "workflows.kinds.bias_image:BiasImageSteps",
    "bias_image_vlm": "workflows.kinds.bias_image:BiasImageVlmSteps",
    "risk": "workflows.kinds.risk:RiskSteps",
    "verify": "workflows.kinds.verify:VerifySteps",
}


@cache
def steps_for(kind: str) -> "Steps":
    steps: Steps = plugins.create("steps", kind, BUILTIN_STEPS)
    return steps


def _members(package: str) -> Iterator[Any]:
    path = importlib.import_module(package).__path__
    for found in pkgutil.walk_packages(path, f"{package}."):
        yield from vars(importlib.import_module(found.name)).values()


def all_workflows() -> list[type]:
    classes = (each for each in _members("workflows") if isinstance(each, type))
    return list({each: None for each in classes if "__temporal_workflow_definition" in vars(each)})


def all_tools() -> list[Tool[Any, Any]]:
    members = list(_members("activities"))
    for name in plugins.names("activities"):
        members += vars(plugins.load("activities", name)).values()
    return list({each.name: each for each in members if isinstance(each, Tool)}.values())
