"""`risk`: embed, search, explain if asked; then join, format and export."""

from activities import risk
from fairsense.contracts.steps import Attempt, Score
from workflows.context import Context
from workflows.steps import Steps


class RiskSteps(Steps):
    async def execute(self, context: Context, attempt: Attempt) -> None:
        name = context.name_of(attempt)
        # A refinement searches again, with the same vectors.
        if attempt.number == 0:
            context.announce("embed")
            await context.call(risk.embed, attempt, f"Embed {name}")
        context.announce("search")
        context.announce("rmf_search")
        await context.call(risk.search, attempt, f"Find the risks and actions of {name}")
        if context.plan.llm:
            context.announce("explain")
            await context.call(risk.explain, attempt, f"Prune and explain the risks of {name}")

    async def evaluate(self, context: Context, attempt: Attempt) -> list[Score]:
        context.announce("evaluator")
        return await super().evaluate(context, attempt)

    async def finish(self, context: Context) -> None:
        for step in ("join", "format", "export"):
            context.announce(step)
