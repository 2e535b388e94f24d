"""The tool calls of a bias audit. Each stores its output by attempt, so a retry overwrites it."""

import asyncio

from activities.tool import LLM, MODELS, WORKFLOWS, tool
from fairsense.contracts.bias import Detection
from fairsense.contracts.steps import Attempt, Job, Score
from fairsense.workspace import Workspace

# Long enough to wait out throttling. A dead worker is noticed by its missing heartbeats.
LLM_SECONDS = 3600


@tool("bias.detect", queue=MODELS, seconds=600)
def detect(attempt: Attempt) -> None:
    from fairsense.bias import keyless

    workspace = Workspace(attempt.job)
    part = workspace.part(attempt)
    texts = [piece.text for piece in part.pieces]
    workspace.save_outputs(attempt, keyless.detect(texts, part.brief.options))


@tool("bias.analyse", queue=LLM, seconds=LLM_SECONDS)
async def analyse(attempt: Attempt) -> None:
    """A retry finds the replies that were already paid for in the cache."""
    from fairsense.bias import llm

    workspace = Workspace(attempt.job)
    part, [earlier] = await asyncio.to_thread(
        lambda: (workspace.part(attempt), workspace.failed_verdicts(attempt.hints, 1))
    )
    detection = await llm.analyse(part.pieces[0].text, part.brief, earlier, attempt.number)
    await asyncio.to_thread(workspace.save_outputs, attempt, [detection])


@tool("bias.criticise", queue=LLM, seconds=LLM_SECONDS)
async def criticise(attempt: Attempt) -> Score:
    from fairsense.bias import llm

    workspace = Workspace(attempt.job)
    part, [detection] = await asyncio.to_thread(
        lambda: (workspace.part(attempt), workspace.outputs(attempt, Detection))
    )
    text = part.pieces[0].text
    verdict = await llm.criticise(text, detection.findings, part.brief, attempt.number)
    return await asyncio.to_thread(workspace.score, attempt, "critic", [verdict])


@tool("bias.summarise", queue=WORKFLOWS, seconds=600)
def summarise(job: Job) -> None:
    from fairsense.bias.kind import wants_summary
    from fairsense.bias.summary import get_summariser

    workspace = Workspace(job)
    results = workspace.results()
    length = results.brief.options.summary_max_length
    for response in results.rows.values():
        result = response.bias_result
        if result is None or result.bias_detected is None:
            continue
        if result.text is not None and wants_summary(result.text, results.brief):
            findings = result.bias_instances or []
            result.summary = get_summariser().summarise(result.text, findings, length)
    workspace.save_results(results)
