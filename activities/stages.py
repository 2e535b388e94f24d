"""Makes an activity of each stage of each kind. A retry overwrites what the first try stored."""

import asyncio
import inspect
from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name
from typing import Any, TypeVar

from activities.tool import Tool, tool
from fairsense.contracts.steps import Attempt, Job, Score
from fairsense.kinds import Stage, kind_named
from fairsense.workspace import Work, Workspace

Given = TypeVar("Given")


@cache
def stage_tools(kind: str) -> list[tuple[Stage, Tool[Any, Any]]]:
    return [(stage, _tool(stage.activity(kind), stage)) for stage in kind_named(kind).stages]


@cache
def _tool(name: str, stage: Stage) -> Tool[Any, Any]:
    async def execute(attempt: Attempt) -> None:
        work, outputs = await _call(stage, lambda: _work(attempt, with_outputs=False))
        if outputs is not None:
            await asyncio.to_thread(work.workspace.save_outputs, attempt, outputs)

    async def evaluate(attempt: Attempt) -> Score:
        work, verdicts = await _call(stage, lambda: _work(attempt, with_outputs=True))
        return await asyncio.to_thread(work.workspace.score, attempt, name, verdicts)

    async def finish(job: Job) -> None:
        workspace = Workspace(job)
        results, _ = await _call(stage, workspace.results)
        await asyncio.to_thread(workspace.save_results, results)

    steps: dict[str, Any] = {"execute": execute, "evaluate": evaluate, "finish": finish}
    return tool(name, queue=stage.queue, seconds=stage.seconds)(steps[stage.step])


def _work(attempt: Attempt, with_outputs: bool) -> Work:
    workspace = Workspace(attempt.job)
    part = workspace.part(attempt)
    earlier = workspace.failed_verdicts(attempt.hints, len(part.pieces))
    outputs = workspace.outputs(attempt, kind_named(part.brief.kind).output) if with_outputs else []
    return Work(workspace, attempt, part.brief, part.pieces, earlier, outputs)


async def _call(stage: Stage, load: Callable[[], Given]) -> tuple[Given, Any]:
    """Load what the stage is given and run it. Return both that and what the stage gave."""

    def start() -> tuple[Given, Any]:
        given = load()
        return given, (resolve_name(stage.run) if isinstance(stage.run, str) else stage.run)(given)

    given, result = await asyncio.to_thread(start)
    return given, await result if inspect.isawaitable(result) else result
