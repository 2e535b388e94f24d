"""The tool calls of a risk assessment. A retry overwrites what the first try stored."""

import asyncio

from activities.tool import LLM, MODELS, tool
from fairsense.contracts.steps import Attempt
from fairsense.workspace import Workspace

# Long enough to download a model, or to wait out throttling. A dead worker is noticed by its
# missing heartbeats.
STEP_SECONDS = 3600


@tool("risk.embed", queue=MODELS, seconds=STEP_SECONDS)
def embed(attempt: Attempt) -> None:
    """Embed every sentence of every system in the part."""
    from fairsense.risk import steps

    steps.embed_part(Workspace(attempt.job), attempt)


@tool("risk.search", queue=MODELS, seconds=STEP_SECONDS)
def search(attempt: Attempt) -> None:
    """Rank the subdomains, and search the catalogue for each one's risks and actions."""
    from fairsense.risk import steps

    steps.search_part(Workspace(attempt.job), attempt)


@tool("risk.explain", queue=LLM, seconds=STEP_SECONDS)
async def explain(attempt: Attempt) -> None:
    """A retry finds the reply that was already paid for in the cache."""
    from fairsense.risk import explain
    from fairsense.risk.findings import Findings

    workspace = Workspace(attempt.job)
    part, found, [earlier] = await asyncio.to_thread(
        lambda: (
            workspace.part(attempt),
            workspace.load(explain.candidates_name(attempt), Findings),
            workspace.failed_verdicts(attempt.hints, 1),
        )
    )
    await explain.explain(part.pieces[0].text, found, part.brief, earlier, attempt.number)
    await asyncio.to_thread(workspace.save_outputs, attempt, [found])
