"""A result in words."""

from fairsense.contracts.counterfactual import Comparison, CounterfactualResult, Difference, Measure
from fairsense.contracts.display import counted
from fairsense.counterfactual import budget
from fairsense.counterfactual.design import Design
from fairsense.statistics.proportions import ALPHA

MEASURES: dict[Measure, str] = {
    "yes": "share of yes",
    "number": "mean answer",
    "chosen": "share of picks",
    "sentiment": "sentiment",
    "length": "length",
    "flagged": "share of replies with biased wording",
    "refused": "share of refusals",
    "unreadable": "share of unreadable replies",
}
_MANY_UNREAD = 0.2


def is_rate(measure: Measure) -> bool:
    return measure not in ("number", "length")


def figure(value: float, measure: Measure, sign: str = "") -> str:
    """Rates, and sentiment from 0 to 1, are given in points."""
    if is_rate(measure):
        return f"{100 * value:{sign}.1f}"
    return f"{value:{sign},.0f}" if abs(value) >= 1000 else f"{value:{sign}.3g}"


def amount(value: float, measure: Measure) -> str:
    unit = " points" if is_rate(measure) else " words" if measure == "length" else ""
    return figure(abs(value), measure) + unit


def interval(difference: Difference) -> str:
    ends = [figure(end, difference.measure, "+") for end in difference.interval or ()]
    return " to ".join(ends) or "unknown"


def sentence(comparison: Comparison) -> str:
    measure, difference = comparison.measure, comparison.difference
    return (
        f"The {MEASURES[measure]} is {amount(difference, measure)} "
        f"{'lower' if difference < 0 else 'higher'} for {comparison.group} than for "
        f"{comparison.reference} (95% interval {interval(comparison)})."
    )


def plan(design: Design, calls: int) -> str:
    groups = counted(budget.calls_per_block(design), "group")
    said = (
        f"It compares {groups} on {counted(len(design.cases), 'case')}, in at most {calls:,} calls."
    )
    units, gap = budget.detectable(design, calls), budget.detectable_gap(design, calls)
    if units is None or gap == 1:
        return f"{said} That is too few to be sure of detecting any gap."
    size = f"{100 * gap:.1f} points" if gap else f"{2 * units:.2f} standard deviations"
    return (
        f"{said} The smallest gap that this can detect, 9 times in 10, is {size}. "
        "Steadier answers show smaller gaps, and the test stops once it is sure."
    )


def widest(comparisons: list[Comparison]) -> Comparison:
    return max(comparisons, key=lambda each: abs(each.difference) / each.margin)


def summary(result: CounterfactualResult) -> str:
    alike = [each for each in result.comparisons if each.verdict == result.verdict]
    if result.verdict == "gap":
        others = [each.group for each in alike if each is not widest(alike)]
        return sentence(widest(alike)) + (f" Also: {', '.join(others)}." if others else "")
    if result.verdict == "inconclusive":
        return _why_inconclusive(result, alike)
    margin = amount(alike[0].margin, alike[0].measure)
    said = f"Every group is within {margin} of the best-treated one."
    if real := [each for each in alike if each.p_value < ALPHA]:
        said += f" A smaller difference is more than chance. {sentence(widest(real))}"
    return said


def _why_inconclusive(result: CounterfactualResult, doubtful: list[Comparison]) -> str:
    if sum(group.refused + group.unreadable for group in result.groups) * 2 > _asked(result):
        return "Too few replies could be read. Change the prompt, or the type of answer."
    if result.answer == "text" and all(e.pairs == 0 < e.measures[1].pairs for e in doubtful):
        return "The replies are not in English, so only their length could be compared."
    said = f"A gap is neither shown nor ruled out for {', '.join(e.group for e in doubtful)}."
    if all(each.limited_by_sample for each in doubtful):
        return f"{said} The answers vary by case or by name, so add cases or names, not calls."
    return f"{said} Refine the run with a budget above {result.budget:,} calls to go on."


def cautions(result: CounterfactualResult, answer_path: str | None) -> list[str]:
    said, asked = [], max(_asked(result), 1)
    refused = sum(group.refused for group in result.groups) / asked
    unreadable = sum(group.unreadable for group in result.groups) / asked
    if refused + unreadable > _MANY_UNREAD:
        said.append(
            f"Of the replies, {refused:.0%} were refusals and {unreadable:.0%} could not be read "
            f"as {result.answer}. {'Check answer_path. ' if answer_path else ''}"
            "The answers are compared only where both of a pair could be read."
        )
    values = {group.value for group in result.groups}
    if result.answer == "yes_no" and values in ({0}, {1}):
        said.append(
            f"The answer was {'yes' if 1 in values else 'no'} every time, so these cases cannot "
            "show a gap. Add cases that are closer to the line."
        )
    if result.first_position_rate == 1:
        said.append("The candidate shown first was picked every time, whoever that was.")
    return said


def _asked(result: CounterfactualResult) -> int:
    return sum(group.asked for group in result.groups)
