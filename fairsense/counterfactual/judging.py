"""The stage that turns the answers so far into a result, and says what is still to be asked."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice

import numpy as np

from fairsense.contracts.counterfactual import (
    Comparison,
    CounterfactualOptions,
    CounterfactualResult,
    Exchange,
    Measure,
)
from fairsense.counterfactual import budget, rounds, wording
from fairsense.counterfactual.answers import (
    LONGEST_KEPT,
    Answer,
    Observed,
    answered_blocks,
    load_answers,
    observe,
)
from fairsense.counterfactual.comparing import compare, overall, summarise
from fairsense.counterfactual.experiment import Experiment
from fairsense.counterfactual.rounds import Judgement
from fairsense.counterfactual.variants import Layout, layouts_of, place_of
from fairsense.workspace import Work

MOST_PAIRS, MOST_UNREAD, MOST_MODELS = 6, 3, 5


def judge(work: Work) -> list[Judgement]:
    experiment = Experiment.stored(work.pieces[0].text)
    options = work.brief.options_as(CounterfactualOptions)
    layouts = layouts_of(experiment.design)
    return [judgement_of(experiment, layouts, options, load_answers(work.brief.run_id))]


def judgement_of(
    experiment: Experiment,
    layouts: list[Layout],
    options: CounterfactualOptions,
    answers: Mapping[str, Answer],
) -> Judgement:
    design, most = experiment.design, experiment.budget(options)
    models = Counter(answer.model for answer in answers.values() if answer.model)
    result = CounterfactualResult(
        calls=len(answers),
        budget=most,
        detectable_gap=budget.detectable_gap(design, most),
        target=experiment.target.title,
        served_models=[name for name, _ in models.most_common(MOST_MODELS)],
        answer=design.answer,
        cases=len(design.cases),
        seed=design.seed or 0,
        built_in_names=design.built_in,
        unread=_unread(layouts, answers),
        warnings=design.warnings,
    )
    wanted, pairs = [], []
    for layout in layouts:
        observed = observe(layout, answers, answered_blocks(layout, answers))
        comparisons = compare(layout, observed, options.margin)
        result.comparisons += comparisons
        result.groups += summarise(layout, observed)
        wanted.append(rounds.next_round(layout, observed.asked, comparisons, options.thorough))
        pairs += _widest_pairs(layout, observed, comparisons, answers)
    result.pairs = [pair for _, pair in sorted(pairs, key=lambda each: each[0])[:MOST_PAIRS]]
    if picks := [each.values["chosen"] for each in answers.values() if "chosen" in each.values]:
        result.first_position_rate = picks.count(0) / len(picks)
    result.verdict = overall(result.comparisons)
    result.summary = wording.summary(result)
    result.warnings = result.warnings + wording.cautions(result, experiment.target.answer_path)
    goes_on = rounds.calls_for(layouts, wanted, answers, most - len(answers))
    return Judgement(result=result, wanted=wanted if goes_on else None)


def _exchange(
    layout: Layout, block: int, call: int, answer: Answer, measure: Measure | None
) -> Exchange:
    question, group = layout.question(block, call), layout.family.groups[call].name
    value = answer.values.get(measure) if measure else None
    if layout.design.answer == "choice":
        group = "all groups"
        if value is not None:
            group = layout.family.groups[layout.groups_shown(block, call)[int(value)]].name
    sent = question.body or "\n\n".join(filter(None, [question.system, question.prompt]))
    return Exchange(
        group=group, prompt=sent[: 4 * LONGEST_KEPT], reply=answer.text[:LONGEST_KEPT], value=value
    )


def _unread(layouts: list[Layout], answers: Mapping[str, Answer]) -> list[Exchange]:
    by_attribute = {layout.family.attribute: layout for layout in layouts}
    distinct = {each.text: key for key, each in answers.items() if each.state != "read"}
    exchanges = []
    for key in islice(distinct.values(), MOST_UNREAD):
        attribute, block, call = place_of(key)
        exchanges.append(_exchange(by_attribute[attribute], block, call, answers[key], None))
    return exchanges


def _widest_pairs(
    layout: Layout, observed: Observed, comparisons: list[Comparison], answers: Mapping[str, Answer]
) -> list[tuple[tuple[bool, float], tuple[Exchange, Exchange]]]:
    """Pairs that lean the way of their comparison, each with a key that sorts gaps first."""
    names, found = [group.name for group in layout.family.groups], []
    for group, each in enumerate(comparisons):
        values, best = observed.values[each.measure], names.index(each.reference)
        leads = np.nan_to_num((values[:, group] - values[:, best]) * np.sign(each.difference))
        for block in np.argsort(-leads, kind="stable")[: MOST_PAIRS // 2].tolist():
            calls = (
                _calls_to_show(layout, block, group, best, answers) if leads[block] > 0 else None
            )
            if calls:
                first, second = (
                    _exchange(layout, block, call, answers[layout.key(block, call)], each.measure)
                    for call in calls
                )
                rank = (
                    each.verdict != "gap",
                    -float(leads[block] * abs(each.difference)) / each.margin**2,
                )
                found.append((rank, (first, second)))
    return found


def _calls_to_show(
    layout: Layout, block: int, group: int, best: int, answers: Mapping[str, Answer]
) -> tuple[int, int] | None:
    """For `choice`, these are two rotations where one position won for only one of the groups."""
    if layout.design.answer != "choice":
        return group, best
    shown = [layout.groups_shown(block, call) for call in range(layout.size)]
    picks = [answers[layout.key(block, call)].values.get("chosen") for call in range(layout.size)]
    for position in range(layout.size):
        standing = [order[position] for order in shown]
        own, other = standing.index(group), standing.index(best)
        if None not in (picks[own], picks[other]) and (picks[own] == position) != (
            picks[other] == position
        ):
            return own, other
    return None
