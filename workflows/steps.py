"""What a kind of analysis does in the workflow: which activities run at each step of the loop."""

from activities import loop
from fairsense.contracts.steps import Attempt, RowRef, Score
from workflows.context import Context
from workflows.reading import read_document


class Steps:
    """Subclasses are deterministic and keep no state: one instance serves every run."""

    async def read(self, context: Context, ref: RowRef) -> None:
        """Turn an uploaded file into a document, stored with `Workspace.save_document`."""
        await read_document(context, ref)

    async def execute(self, context: Context, attempt: Attempt) -> None:
        """Analyse one part. An activity stores the outputs with `Workspace.save_outputs`."""
        raise NotImplementedError

    async def evaluate(self, context: Context, attempt: Attempt) -> list[Score]:
        """Judge one part. The default runs the kind's rule checks and plugins' evaluators."""
        return [await context.call(loop.check, attempt, f"Check {context.name_of(attempt)}")]

    async def finish(self, context: Context) -> None:
        """Add to the assembled results, through `Workspace.results`, before they are stored."""
