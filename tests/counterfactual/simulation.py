"""Simulated models, taken through the product's own rounds with no service and no network."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from fairsense.contracts.counterfactual import CounterfactualOptions, CounterfactualRequest
from fairsense.counterfactual import budget, rounds
from fairsense.counterfactual.answers import Answer
from fairsense.counterfactual.asking import CALLS_EACH
from fairsense.counterfactual.designing import design_of
from fairsense.counterfactual.experiment import Experiment
from fairsense.counterfactual.judging import judgement_of
from fairsense.counterfactual.pending import Pending
from fairsense.counterfactual.target import Target
from fairsense.counterfactual.variants import layouts_of

YES, NO = (Answer(text="", values={"yes": value}) for value in (1, 0))
REFUSED = Answer(text="", state="refused")
AT_ONCE = CounterfactualOptions().concurrency


@dataclass
class Model:
    """Says yes by chance. Only `gap` and `refusals` treat the first group differently."""

    gap: float = 0
    case_spread: float = 0
    name_spread: float = 0
    """The standard deviation of the quirks of single names."""
    quirk: float = 0
    """What the first group's first name loses."""
    refusals: float = 0
    seed: int | None = None
    """It fixes what the cases and names do, which otherwise differs from run to run."""

    def answers(self, layout, blocks, seed):
        """What it would say in each block about each group: 0 for no, 1 for yes, 2 to refuse."""
        traits = np.random.default_rng([seed if self.seed is None else self.seed, 0])
        of_cases = traits.normal(0, self.case_spread, len(layout.design.cases))
        names = max(len(group.variants) for group in layout.family.groups)
        of_names = traits.normal(0, self.name_spread, (layout.size, names))
        of_names[0] -= self.gap
        of_names[0, 0] -= self.quirk
        cases, variants = layout.drawn(blocks)
        chances = 0.55 + of_cases[cases, None] + of_names[range(layout.size), variants]
        noise = np.random.default_rng([seed, 1])
        said = (noise.random(chances.shape) < chances).astype(int)
        said[noise.random(blocks) < self.refusals, 0] = 2
        return said.tolist()


def design_with(groups=None, names=20, cases=40, **fields):
    """The eight built-in groups, or that many of the user's own."""
    if groups:
        fields["groups"] = [
            {"group": f"g{group}", "name": f"Name {group}-{name}"}
            for group in range(groups)
            for name in range(names)
        ]
    rows = [{"cv": f"Worked for {number} months."} for number in range(cases)]
    return design_of(CounterfactualRequest(**{"prompt": "{name}? {cv}", "cases": rows} | fields))


def result_of(design, model, seed, at_once=AT_ONCE, **options):
    answers, options = {}, CounterfactualOptions(**options)
    design = design.model_copy(update={"seed": seed})
    target = Target(root="", model="m", protocol="openai")
    experiment = Experiment(
        design=design,
        target=target,
        default_budget=budget.default_budget(design),
    )
    [layout] = layouts = layouts_of(design)
    most, wanted = experiment.budget(options), rounds.first_round(layouts)
    # Settled groups leave their calls to the others, of which there are at least two.
    said = model.answers(layout, most // 2, seed)

    def answer(calls, in_flight):
        while len(calls) > in_flight:
            block, _, group, key = calls.popleft()
            answers[key] = (NO, YES, REFUSED)[said[block][group]]

    while wanted:
        pending = Pending(layouts, options, most, wanted, answers)
        is_first, planned = not answers, 0
        while not is_first and planned < (planned := pending.planned) < CALLS_EACH * at_once:
            answer(pending.calls, at_once)
            pending.extend(answers)
        answer(pending.calls, 0)
        judgement = judgement_of(experiment, layouts, options, answers)
        wanted = judgement.wanted
    return judgement.result


def run(design, model, seed, **options):
    result = result_of(design, model, seed, **options)
    return result.verdict, result.calls, result.comparisons


def fixed_size(groups):
    """The calls of a test with one look that finds 10 points at even odds, 9 times in 10."""
    z = NormalDist().inv_cdf
    return groups * math.ceil(0.5 * ((z(1 - 0.025 / math.comb(groups, 2)) + z(0.9)) / 0.1) ** 2)
