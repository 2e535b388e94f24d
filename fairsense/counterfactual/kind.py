"""The `counterfactual` kind: one piece, redone in rounds until its comparisons are settled."""

import hashlib
from collections.abc import Sequence

from fairsense.contracts.counterfactual import (
    Comparison,
    CounterfactualOptions,
    CounterfactualRequest,
    CounterfactualResult,
)
from fairsense.contracts.options import Options
from fairsense.contracts.schedules import Reading
from fairsense.counterfactual import budget, wording
from fairsense.counterfactual.experiment import Experiment, experiment_of
from fairsense.counterfactual.reading import reading_of
from fairsense.counterfactual.rounds import MOST_ROUNDS, Judgement
from fairsense.documents.model import Document
from fairsense.endpoints.target import authorise
from fairsense.kinds import Accepted, Brief, Kind, Mark, Piece, Split, Stage, Verdict
from fairsense.settings import get_settings

# A round is as long as its endpoint makes it. Heartbeats notice a worker that has died.
_ROUND_SECONDS = 7 * 86_400


class Counterfactual(Kind[Judgement]):
    title = "Counterfactual test"
    about = "Test whether a model answers differently when only the person changes."
    takes = "request"
    can_be_scheduled = True
    request = CounterfactualRequest
    options = CounterfactualOptions
    output = Judgement
    result, result_field = CounterfactualResult, "counterfactual_result"
    view = "fairsense.counterfactual.view:CounterfactualView"
    stages = (
        Stage("ask", "fairsense.counterfactual.asking:ask", "llm", _ROUND_SECONDS),
        Stage(
            "measure",
            "fairsense.counterfactual.texts:measure",
            seconds=_ROUND_SECONDS,
            when=lambda plan: "text" in plan.flags,
        ),
        Stage("compare", "fairsense.counterfactual.judging:judge", "llm"),
    )

    def accept(self, request: CounterfactualRequest, options: Options) -> Accepted:
        experiment = experiment_of(request)
        experiment.check_options(CounterfactualOptions.stored(options.given()))
        return Accepted(experiment, options, experiment.target.title, request.api_key)

    def had_secret(self, stored: str) -> bool:
        return Experiment.stored(stored).target.has_key

    def plan(self, document: Document, brief: Brief) -> Split:
        experiment = Experiment.stored(document.text).seeded(brief.run_id)
        options, design = brief.options_as(CounterfactualOptions), experiment.design
        authorise(experiment.target, get_settings())
        experiment.check_options(options)
        calls = experiment.budget(options)
        return Split(
            [Piece(text=experiment.model_dump_json())],
            wording.plan(design, calls),
            flags={design.answer},
            llm_calls=calls,
            llm_tokens=0 if design.body else calls * budget.tokens_per_call(design),
            refinements=MOST_ROUNDS,
        )

    def check(self, piece: Piece, output: Judgement, brief: Brief) -> Verdict:
        if output.wanted is None:
            return Verdict()
        doubtful = [e.group for e in output.result.comparisons if e.verdict == "inconclusive"]
        feedback = f"After {output.result.calls:,} calls, still in doubt: {', '.join(doubtful)}."
        hints = output.model_dump(include={"wanted"})
        return Verdict(score=50, passed=False, feedback=feedback, hints=hints)

    def assemble(
        self,
        document: Document,
        pieces: Sequence[Piece],
        outputs: Sequence[Judgement],
        brief: Brief,
    ) -> CounterfactualResult:
        result = outputs[0].result
        if result.verdict == "inconclusive":
            result.doubt(["The test is inconclusive, which does not show that there is no gap."])
        return result

    def marks(self, result: CounterfactualResult) -> list[Mark]:
        return [_mark(each) for each in result.comparisons if each.verdict == "gap"]

    def verdict(self, result: CounterfactualResult) -> str:
        return result.verdict.replace("_", " ")

    def reading(self, result: CounterfactualResult) -> Reading:
        return reading_of(result)

    def without(
        self, result: CounterfactualResult, dismissed: Sequence[Mark], brief: Brief
    ) -> None:
        """The measurements and the verdict stand, whatever is dismissed."""


def _mark(gap: Comparison) -> Mark:
    return Mark(
        id=hashlib.sha256(f"{gap.attribute}/{gap.group}".encode()).hexdigest()[:8],
        label=f"{gap.attribute}: gap for {gap.group}",
        type=gap.attribute.replace(" ", "_"),
        title=f"Gap for {gap.group}",
        severity="high" if abs(gap.difference) >= gap.margin else "medium",
        reason=wording.sentence(gap),
    )
