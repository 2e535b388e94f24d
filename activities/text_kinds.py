"""The activity of a plugin's `TextKind`."""

import asyncio
import inspect
from collections.abc import Sequence

from activities.tool import Tool, tool
from fairsense.contracts.steps import Attempt
from fairsense.kinds import Brief, Verdict
from fairsense.text_kind import Remarks, TextKind
from fairsense.workspace import Workspace


def analyser(name: str, kind: TextKind) -> Tool[Attempt, None]:
    def remarks_on(text: str, brief: Brief, earlier: Sequence[Verdict]) -> object:
        found = kind.analyse(text, brief, earlier)
        return found if inspect.isawaitable(found) else list(found)

    @tool(f"{name}.analyse", queue=kind.queue, seconds=3600)
    async def analyse(attempt: Attempt) -> None:
        """A retry analyses the whole part again, and overwrites its outputs."""
        workspace = Workspace(attempt.job)
        part = await asyncio.to_thread(workspace.part, attempt)
        tries = await asyncio.to_thread(workspace.failed_verdicts, attempt.hints, len(part.pieces))
        outputs = []
        for piece, earlier in zip(part.pieces, tries, strict=True):
            found = await asyncio.to_thread(remarks_on, piece.text, part.brief, earlier)
            found = await found if inspect.isawaitable(found) else found
            outputs.append(Remarks.model_validate({"remarks": found}))
        await asyncio.to_thread(workspace.save_outputs, attempt, outputs)

    return analyse
