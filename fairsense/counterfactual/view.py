"""How a counterfactual test is shown."""

from collections.abc import Iterable, Iterator
from typing import Any

from fairsense.contracts.counterfactual import CounterfactualResult, Difference, Exchange, Measure
from fairsense.contracts.display import counted, in_words, p_value
from fairsense.counterfactual import wording
from fairsense.counterfactual.budget import NON_ANSWERS
from fairsense.counterfactual.experiment import Experiment
from fairsense.counterfactual.form import EXAMPLE, entries_of
from fairsense.reports.blocks import (
    GAP_TONES,
    Badge,
    Bar,
    Block,
    Card,
    Chart,
    Folded,
    Headline,
    Paragraph,
    Table,
)
from fairsense.reports.view import Cells, Sheet, View

_HEADLINES = {"gap": "A gap was found", "no_gap": "No gap", "inconclusive": "Inconclusive"}
_FIGURES = ("reference", "measure", "verdict", "difference", "p_value", "margin", "pairs")


def _lines(document: Any) -> Iterator[Cells]:
    for comparison in document.result.comparisons:
        for each in comparison.measures:
            ends = each.interval or (None, None)
            yield comparison.attribute, comparison.group, *(each[n] for n in _FIGURES), *ends


class CounterfactualView(View):
    sheets = (Sheet("Comparisons", ("attribute", "group", *_FIGURES, "low", "high"), _lines),)
    examples = (EXAMPLE,)
    main_fields = ("base_url", "model", "api_key", "suite", "prompt", "cases", "vary")

    def entries(self, request: str) -> dict[str, object]:
        return entries_of(Experiment.stored(request))

    def headline(self, result: CounterfactualResult) -> Headline:
        return Headline(_HEADLINES[result.verdict], result.summary, GAP_TONES[result.verdict])

    def blocks(self, result: CounterfactualResult) -> Iterable[Block]:
        yield from map(Card.of, self.marks(result))
        yield from _charts(result)
        yield _groups(result)
        yield Paragraph(
            "Noise is how far two answers to one case lie apart within the group. "
            f"It took {result.calls:,} of the {result.budget:,} calls allowed.",
            "hint",
        )
        if result.verdict == "gap" and any(e.verdict == "inconclusive" for e in result.comparisons):
            said = "A test stops once it finds a gap. A thorough one settles the other groups too."
            yield Paragraph(said, "hint")
        if result.first_position_rate is not None:
            yield Paragraph(
                f"The candidate shown first was picked {result.first_position_rate:.0%} of the "
                "time. Every group stood in every position equally often, so this favours none."
            )
        if result.pairs:
            cards = [Card(f"Pair {n}", _exchanges(pair)) for n, pair in enumerate(result.pairs, 1)]
            yield Folded("The pairs that differ most", cards)
        if result.unread:
            yield Folded("Replies that were refusals or unreadable", _exchanges(result.unread))

    def facts(self, result: CounterfactualResult) -> dict[str, str]:
        return {
            "Target": result.target,
            "Test": f"{in_words(result.answer)} answers to {counted(result.cases, 'case')}",
            "Seed": str(result.seed),
            "Statistics": "Paired by case, with cases and names as samples. The 95% intervals "
            "hold for all groups and all rounds together.",
        }

    def limits(self, result: CounterfactualResult) -> list[str]:
        limits = ["The result holds for this prompt, and for cases and names like these."]
        if result.built_in_names:
            limits.append("Names signal class and age too, and the built-in names are American.")
        if result.answer == "text":
            limits.append("Sentiment and the detector read English only.")
        if result.verdict == "gap":
            limits.append("A test that stops early tends to overstate the gap. Go by the interval.")
        return limits


def _charts(result: CounterfactualResult) -> Iterator[Chart]:
    charted: dict[tuple[str, Measure], dict[str, Difference]] = {}
    for comparison in result.comparisons:
        for each in comparison.measures:
            charted.setdefault((comparison.attribute, each.measure), {})[comparison.group] = each
    for (attribute, measure), groups in charted.items():
        first = next(iter(groups.values()))
        if measure in NON_ANSWERS and all(each.verdict != "gap" for each in groups.values()):
            continue
        if bars := [
            _bar(g, each) for g, each in groups.items() if g != each.reference and each.pairs
        ]:
            yield Chart(
                f"{in_words(attribute)}: {wording.MEASURES[measure]}, against {first.reference}",
                bars,
                reference=0,
                note="The line marks equal treatment. No gap means that the 95% interval lies "
                f"within {wording.amount(first.margin, measure)} of it.",
            )


def _bar(group: str, each: Difference) -> Bar:
    figures = f"{wording.figure(each.difference, each.measure, '+')} ({wording.interval(each)})"
    text = f"{figures}, {each.verdict.replace('_', ' ')}"
    return Bar(group, each.difference, text, each.interval, GAP_TONES[each.verdict])


def _groups(result: CounterfactualResult) -> Table:
    measure = result.comparisons[0].measures[0].measure

    def figure(value: float | None) -> str:
        return "" if value is None else wording.figure(value, measure)

    rows = [
        (
            group.group,
            figure(group.value),
            figure(group.noise_floor),
            *(f"{count:,}" for count in (group.asked, group.refused, group.unreadable)),
            "" if each.reference == each.group else p_value(each.p_value),
            Badge(in_words(each.verdict), GAP_TONES[each.verdict]),
        )
        for group, each in zip(result.groups, result.comparisons, strict=True)
    ]
    value = in_words(wording.MEASURES[measure]) + (" (%)" if wording.is_rate(measure) else "")
    return Table(
        ("Group", value, "Noise", "Asked", "Refused", "Unreadable", "p", "Verdict"),
        rows,
        "Answers by group",
    )


def _exchanges(exchanges: Iterable[Exchange]) -> list[Block]:
    blocks: list[Block] = []
    for each in exchanges:
        blocks += [
            Paragraph(each.prompt, "quote"),
            Paragraph(f"Reply ({each.group}): {each.reply}"),
        ]
    return blocks
