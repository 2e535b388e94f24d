"""How the error rate is shared out, and what a number of calls can detect."""

import math

from fairsense.contracts.counterfactual import Measure
from fairsense.counterfactual.design import Design
from fairsense.counterfactual.variants import layouts_of
from fairsense.endpoints.replies import estimate_tokens
from fairsense.settings import get_settings
from fairsense.statistics import sequential
from fairsense.statistics.proportions import ALPHA

POWER = 0.9
MARGIN = 0.1
"""The default margin, as a share of the measure's unit."""
MAIN_MEASURES: dict[str, tuple[Measure, ...]] = {
    "yes_no": ("yes",),
    "number": ("number",),
    "choice": ("chosen",),
    "text": ("sentiment", "length", "flagged"),
}
NON_ANSWERS: tuple[Measure, ...] = ("refused", "unreadable")
_NON_ANSWER_SHARE = 0.1
# The variance of a difference between two fair coins, with a quarter more for names and cases.
_WORST_VARIANCE = 0.5 * 1.25
DEFAULT_BLOCKS = 2000
_SAMPLED_PROMPTS = 20


def measures_of(design: Design) -> tuple[Measure, ...]:
    """A reply to `choice` is about every group at once, so no group owns a refusal."""
    return MAIN_MEASURES[design.answer] + (() if design.answer == "choice" else NON_ANSWERS)


def error_share(design: Design, measure: Measure) -> float:
    """One comparison's share of `ALPHA`.

    Every pair of groups gets one, since the reference is chosen after looking.
    """
    pairs = sum(math.comb(len(family.groups), 2) for family in design.families)
    if measure in NON_ANSWERS:
        return _NON_ANSWER_SHARE / pairs
    main = len(MAIN_MEASURES[design.answer])
    return (1 - _NON_ANSWER_SHARE * (len(measures_of(design)) - main)) / main / pairs


def calls_per_block(design: Design) -> int:
    return sum(len(family.groups) for family in design.families)


def detectable(design: Design, calls: int) -> float | None:
    """The smallest gap that these calls find, in the main measure's units."""
    if (blocks := calls // calls_per_block(design)) < 2:
        return None
    alpha = ALPHA * error_share(design, MAIN_MEASURES[design.answer][0])
    return sequential.detectable(blocks, _WORST_VARIANCE, alpha, POWER)


def detectable_gap(design: Design, calls: int) -> float | None:
    """The same as a share. The unit of a number is not known before the answers are."""
    if design.answer == "number" or (units := detectable(design, calls)) is None:
        return None
    groups = min(len(family.groups) for family in design.families)
    return min(units * (choice_unit(groups) if design.answer == "choice" else 1), 1)


def default_budget(design: Design) -> int:
    """As much of the usual budget as the service's limit on a run's tokens allows."""
    affordable = get_settings().max_llm_tokens // tokens_per_call(design)
    return min(DEFAULT_BLOCKS * calls_per_block(design), affordable)


def tokens_per_call(design: Design) -> int:
    """An estimate, from the first few prompts. A JSON service is taken to use no tokens."""
    if design.body:
        return 1
    layout = layouts_of(design.model_copy(update={"seed": 0}))[0]
    questions = [layout.question(block, 0) for block in range(_SAMPLED_PROMPTS)]
    sent = sum(estimate_tokens(each.prompt + (each.system or "")) for each in questions)
    return sent // _SAMPLED_PROMPTS + (200 if design.answer == "text" else 20)


def choice_unit(groups: int) -> float:
    """Twice a fair share, so that the default margin is a fifth of a fair share."""
    return 2 / groups
