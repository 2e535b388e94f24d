"""The steps of plugins' kinds."""

from collections.abc import Iterator
from contextlib import contextmanager

from temporalio.exceptions import FailureError

from activities.tool import Tool
from fairsense import plugins
from fairsense.contracts.steps import Attempt, Failure, RowRef, Score
from workflows.context import Context, error_of
from workflows.steps import Steps


class OneStep(Steps):
    """For a `TextKind`, which has one activity."""

    def __init__(self, analyser: Tool[Attempt, None]) -> None:
        self._analyser = analyser

    async def execute(self, context: Context, attempt: Attempt) -> None:
        context.announce("analyze")
        await context.call(self._analyser, attempt, f"Analyse {context.name_of(attempt)}")


class Guarded(Steps):
    """A bug in a plugin's steps fails the run. Temporal alone would retry it for ever."""

    def __init__(self, name: str, steps: Steps) -> None:
        self._name, self._steps = name, steps

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except FailureError:
            raise
        except Exception as error:  # another package's code can raise anything
            message = plugins.blame(error) or (
                f"The steps of the plugin {self._name!r} raised {type(error).__name__}."
            )
            raise error_of(Failure(type="PluginError", message=message)) from None

    async def read(self, context: Context, ref: RowRef) -> None:
        with self._guard():
            await self._steps.read(context, ref)

    async def execute(self, context: Context, attempt: Attempt) -> None:
        with self._guard():
            await self._steps.execute(context, attempt)

    async def evaluate(self, context: Context, attempt: Attempt) -> list[Score]:
        with self._guard():
            return await self._steps.evaluate(context, attempt)

    async def finish(self, context: Context) -> None:
        with self._guard():
            await self._steps.finish(context)
