"""The tool calls of a bias audit. A retried LLM call finds its reply in the cache."""

from fairsense.bias import llm
from fairsense.bias.kind import wants_summary
from fairsense.bias.summary import get_summariser
from fairsense.contracts.bias import Detection
from fairsense.kinds import Verdict
from fairsense.workspace import Results, Work


def detect(work: Work) -> list[Detection]:
    from fairsense.bias import keyless

    return keyless.detect([piece.text for piece in work.pieces], work.brief.options)


async def analyse(work: Work, **variables: str) -> list[Detection]:
    [piece], [earlier] = work.pieces, work.earlier

    def show(found: Detection) -> None:
        work.workspace.save_early_outputs(work.attempt, [found])

    number = work.attempt.number
    return [await llm.analyse(piece.text, work.brief, earlier, number, show, **variables)]


async def criticise(work: Work) -> list[Verdict]:
    [piece], [detection] = work.pieces, work.outputs
    return [await llm.criticise(piece.text, detection, work.brief, work.attempt.number)]


def summarise(results: Results) -> None:
    length = results.brief.options.summary_max_length
    for response in results.rows.values():
        result = response.bias_result
        if result is None or result.bias_detected is None:
            continue
        if result.text is not None and wants_summary(result.text, results.brief):
            findings = result.bias_instances or []
            result.summary = get_summariser().summarise(result.text, findings, length)
