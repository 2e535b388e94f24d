"""The evaluation that every attempt gets: its kind's rule checks, and plugins' evaluators."""

from functools import cache

from fairsense import plugins
from fairsense.contracts.steps import Attempt, Score
from fairsense.errors import ToolError
from fairsense.kinds import Evaluator, Verdict, kind_named
from fairsense.workspace import Workspace


@cache
def evaluators() -> list[Evaluator]:
    return [plugins.create("evaluator", name) for name in plugins.names("evaluator")]


def check(attempt: Attempt) -> Score:
    workspace, kind = Workspace(attempt.job), kind_named(attempt.job.kind)
    part = workspace.part(attempt)
    outputs = workspace.outputs(attempt, kind.output)
    if len(outputs) != len(part.pieces):
        raise ToolError("The analysis did not cover all of the input.")
    checks = [kind.check, *(evaluator.evaluate for evaluator in evaluators())]
    verdicts = [
        _together([each(piece, output, part.brief) for each in checks])
        for piece, output in zip(part.pieces, outputs, strict=True)
    ]
    return workspace.score(attempt, "rules", verdicts)


def _together(verdicts: list[Verdict]) -> Verdict:
    failed = [verdict for verdict in verdicts if not verdict.passed]
    return Verdict(
        score=min(verdict.score for verdict in verdicts),
        passed=not failed,
        feedback=" ".join(verdict.feedback for verdict in failed if verdict.feedback) or None,
        hints={name: hint for verdict in failed for name, hint in verdict.hints.items()},
    )
