"""What the pages and the terminal call the stages of a run."""

from typing import NamedTuple


class Stage(NamedTuple):
    doing: str
    step: str | None = None
    """Its name in a page's list of steps, if it is one of them."""


STAGES = {
    "queued": Stage("Waiting"),
    "running": Stage("Working"),
    "plan": Stage("Planning", "Plan"),
    "read": Stage("Reading the file"),
    "preflight": Stage("Checking the input", "Check input"),
    "execute": Stage("Analysing", "Analyse"),
    "evaluate": Stage("Evaluating", "Evaluate"),
    "refine": Stage("Refining", "Refine"),
    "finalize": Stage("Finishing", "Finish"),
}
STARTED_BY = {
    f"orchestrator_{'posthoc' if name == 'evaluate' else name}_start": name
    for name, stage in STAGES.items()
    if stage.step
}
"""The step that each event starts."""


def doing(stage: str) -> str:
    return STAGES.get(stage, STAGES["running"]).doing
