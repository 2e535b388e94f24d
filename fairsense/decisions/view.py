"""An audit's report: its gaps in sentences, then each table with its charts."""

from collections.abc import Iterable, Iterator

from fairsense.contracts.decisions import FOUR_FIFTHS, DecisionsResult, Group, GroupTable, ratio
from fairsense.contracts.display import counted
from fairsense.decisions import ll144, sheets, tables, wording
from fairsense.decisions.wording import name_of, people, percent, title_of
from fairsense.reports.blocks import (
    GAP_TONES,
    Bar,
    Block,
    Card,
    Chart,
    Folded,
    Heading,
    Headline,
    Items,
    Paragraph,
    Tone,
)
from fairsense.reports.view import Example, View

_MOST_BARS = 40
_MOST_UNFOLDED = 5
_NOT_AN_AUDITOR = "This report prepares an audit. It does not replace an independent auditor."


class DecisionsView(View):
    sheets = sheets.SHEETS
    examples = (
        Example(
            "Hiring decisions",
            "hires.csv",
            {"groups": ["sex", "race"], "outcome": "hired"},
            "The applicants are invented. The audit compares how often each group was hired.",
        ),
    )
    main_fields = ("groups", "outcome", "positive", "adverse")

    def headline(self, result: DecisionsResult) -> Headline:
        doubts = sum(group.verdict == "inconclusive" for group in result.compared())
        cautions = sum(len(table.cautions) for table in result.tables)
        small = sum(map(wording.is_small_difference, result.compared()))
        details = [f"{people(result.people)} counted"]
        if doubts:
            details.append(f"{counted(doubts, 'group')} inconclusive")
        if small:
            details.append(f"{counted(small, 'small but significant difference')}")
        if any(map(wording.disagrees, result.compared())):
            details.append("the pooled and like-for-like results disagree")
        if cautions:
            details.append(f"{counted(cautions, 'caution')} to read")
        detail = "; ".join(details) + "."
        if marks := self.marks(result):
            return Headline(f"{counted(len(marks), 'gap')} in outcomes", detail, "bad")
        if result.verdict == "gap":
            return Headline("Every gap has been dismissed", detail)
        if result.verdict == "inconclusive":
            return Headline("Inconclusive: a gap is neither shown nor ruled out", detail, "caution")
        tone: Tone = "caution" if cautions or small else "good"
        kind = "like-for-like " if result.within else ""
        return Headline(f"No gap: every {kind}impact ratio is above four fifths", detail, tone)

    def blocks(self, result: DecisionsResult) -> Iterable[Block]:
        if result.ll144:
            yield from ll144.summary(result)
            yield Heading("Tests beyond what the rule asks")
        for mark in self.marks(result):
            yield Card.of(mark)._replace(title=mark.label)
        if cautions := [caution for table in result.tables for caution in table.cautions]:
            yield from (Heading("Cautions"), Items(cautions))
        for table in result.tables:
            yield Heading(f"By {title_of(table)}")
            yield from _figures(result, table)
        yield Heading("What was counted")
        yield Items(wording.how_read(result))
        yield Paragraph(_NOT_AN_AUDITOR, "hint")

    def facts(self, result: DecisionsResult) -> dict[str, str]:
        facts = {
            "Impact ratio": "A group's favourable rate over that of the best-treated group.",
            "Verdicts": "No gap: the ratio's whole interval is above 0.8. Gap: it is not, and the "
            "difference is significant. Inconclusive: neither.",
            "Tests": "Fisher's exact test, or for large counts a chi-square test with a continuity "
            "correction. Each p-value is twice the one-sided one.",
            "Correction": "The tables share a 5% chance of any false gap equally, and within a "
            "table every pair of groups does (Bonferroni). Ratios' intervals are widened likewise.",
            "Intervals": "Miettinen and Nurminen's for ratios, and Wilson's 95% for rates.",
        }
        if result.within:
            facts["Like for like"] = (
                f"Verdicts rest on the Mantel-Haenszel ratio and test within each {result.within}, "
                "or on the exact test where counts are small."
            )
        return facts

    def limits(self, result: DecisionsResult) -> list[str]:
        limits = [
            "A gap shows that outcomes differ, not why, and not that any law was broken.",
            "Four fifths is a rule of thumb (29 CFR 1607.4(D)). A smaller difference can matter.",
            "The tests take each row for another person, decided independently of the rest.",
        ]
        if result.within:
            limits.append(f"Who ends up in which {result.within} may itself be unequal.")
        if result.truth:
            limits.append("Error rates take the truth column as right, though it may be biased.")
        return limits


def _figures(result: DecisionsResult, table: GroupTable) -> Iterator[Block]:
    yield tables.pooled(result, table)
    if result.within:
        yield tables.like_for_like(result, table)
    yield from _charts(result, table)
    if small := list(filter(wording.is_small_difference, table.groups)):
        said = [wording.difference(result, table, group) for group in small]
        yield from _listed("Significant, but above four fifths", said)
    if doubts := [group for group in table.groups if group.verdict == "inconclusive"]:
        yield from _listed("Not settled", [wording.doubt(result, group) for group in doubts])
    if result.truth:
        yield tables.error_rates(result, table)
        yield Folded(f"Calibration by {title_of(table)}", [tables.calibration(result, table)])


def _listed(title: str, sentences: list[str]) -> list[Block]:
    if len(sentences) > _MOST_UNFOLDED:
        return [Folded(f"{title}: {len(sentences):,} groups", [Items(sentences)])]
    return [Paragraph(f"{title}:"), Items(sentences)]


def _charts(result: DecisionsResult, table: GroupTable) -> Iterator[Block]:
    largest = {each.id for each in sorted(table.groups, key=lambda g: -g.count)[:_MOST_BARS]}
    groups = [group for group in table.groups if group.id in largest]
    cut = f" Only the {_MOST_BARS} largest groups are drawn." if groups != table.groups else ""
    rates = list(map(_rate_bar, groups))
    yield Chart(f"Rate by {title_of(table)}", rates, note=f"Lines are 95% intervals.{cut}")
    if ratios := list(filter(None, map(_ratio_bar, groups))):
        within = f", within each {result.within}" if result.within else ""
        title = f"Impact ratio by {title_of(table)}{within}"
        yield Chart(title, ratios, FOUR_FIFTHS, f"The upright line is four fifths.{cut}")


def _rate_bar(group: Group) -> Bar:
    text = f"{percent(group.rate)} ({wording.rate_range(group.rate_interval)})"
    return Bar(name_of(group.group), group.rate, text, group.rate_interval)


def _ratio_bar(group: Group) -> Bar | None:
    comparison = group.within or group
    if comparison.impact_ratio is None or comparison.interval is None:
        return None
    low, high = comparison.interval
    is_best = comparison.reference == group.group
    spread = "best treated" if is_best else wording.ratio_range(comparison.interval)
    text = f"{ratio(comparison.impact_ratio)} ({spread})"
    # One tiny group's interval would squeeze all the others into a corner.
    drawn = low, min(high, max(1.5, comparison.impact_ratio))
    return Bar(name_of(group.group), comparison.impact_ratio, text, drawn, GAP_TONES[group.verdict])
