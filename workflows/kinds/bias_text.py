"""`bias_text`: analyse, summarise, highlight."""

import asyncio

from temporalio.exceptions import ActivityError

from activities import bias
from activities.tool import Tool
from fairsense.contracts.steps import Attempt, Score
from workflows.context import STOPPING, Context, failure_of
from workflows.steps import Steps


class BiasTextSteps(Steps):
    analyser: Tool[Attempt, None] = bias.analyse
    critic: Tool[Attempt, Score] = bias.criticise

    async def execute(self, context: Context, attempt: Attempt) -> None:
        context.announce("analyze")
        tool = self.analyser if context.plan.llm else bias.detect
        await context.call(tool, attempt, f"Analyse {context.name_of(attempt)}")

    async def evaluate(self, context: Context, attempt: Attempt) -> list[Score]:
        if not context.plan.critic:
            return await super().evaluate(context, attempt)
        critique, checks = await asyncio.gather(
            self._criticise(context, attempt), super().evaluate(context, attempt)
        )
        return [*checks, critique]

    async def _criticise(self, context: Context, attempt: Attempt) -> Score:
        try:
            return await context.call(self.critic, attempt, f"Critique {context.name_of(attempt)}")
        except ActivityError as error:
            failure = failure_of(error)
            if failure.type in STOPPING:
                raise
            # A critic that fails must not cost the user the analysis.
            note = f"The critic could not check the findings. {failure.message}"
            return Score(value=0, passed=False, refinable=False, note=note)

    async def finish(self, context: Context) -> None:
        if "summarise" in context.plan.flags:
            context.announce("summarize")
            await context.call(bias.summarise, context.job, "Summarise the findings")
        context.announce("highlight")
