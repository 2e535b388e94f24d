"""The tables of an audit's report."""

from fairsense.contracts.decisions import (
    Comparison,
    DecisionsResult,
    Group,
    GroupTable,
    Interval,
    ratio,
)
from fairsense.contracts.display import p_value
from fairsense.decisions import wording
from fairsense.decisions.wording import name_of, percent, title_of
from fairsense.reports.blocks import GAP_TONES, Badge, Table


def pooled(result: DecisionsResult, table: GroupTable) -> Table:
    rows: list[list[object]] = [
        [
            name_of(group.group),
            *_counts(group.selected, group.count),
            *_comparison(group, group),
            Badge("left out") if group.left_out else _badge(group.pooled_verdict or group.verdict),
        ]
        for group in table.groups
    ]
    if table.unknown:
        counts = _counts(table.unknown_selected, table.unknown)
        rows.append(["Unknown or blank", *counts, "–", "–", "–", Badge("not compared")])
    caption = f"Outcome: {result.outcome}."
    if result.adverse:
        caption += " It harms, so the ratios are of those who avoided it."
    if any(group.instead for group in table.groups):
        caption += (
            " Where a gap has a p-value above 0.05, the best-treated group is too small to show it,"
            " and its finding names the group that does."
        )
    last = "Pooled" if result.within else "Verdict"
    got = "With outcome" if result.adverse else "Selected"
    columns = [title_of(table), "People", got, "Rate", "Impact ratio", "Interval", "p", last]
    return Table(columns, rows, caption)


def like_for_like(result: DecisionsResult, table: GroupTable) -> Table:
    rows = [
        [
            name_of(group.group),
            ratio(group.within.odds_ratio, 3),
            *_comparison(group, group.within),
            _badge(group.verdict),
        ]
        for group in table.groups
        if group.within
    ]
    columns = [title_of(table), "Odds ratio", "Impact ratio", "Interval", "p", "Verdict"]
    return Table(columns, rows, f"Like for like, within each {result.within}.")


def error_rates(result: DecisionsResult, table: GroupTable) -> Table:
    rows = [
        [
            name_of(group.group),
            _with_interval(group.fpr, group.fpr_interval),
            _with_interval(group.fnr, group.fnr_interval),
            _with_interval(group.precision, group.precision_interval),
        ]
        for group in table.groups
    ]
    columns = [title_of(table), "False-positive rate", "False-negative rate", "Precision"]
    return Table(columns, rows, f"Errors, where the truth is that {result.truth}.")


def calibration(result: DecisionsResult, table: GroupTable) -> Table:
    rows = [
        [
            name_of(group.group),
            band.band,
            f"{band.count:,}",
            _with_interval(band.rate, band.interval),
        ]
        for group in table.groups
        for band in group.calibration
    ]
    caption = "A calibrated prediction has the same share in a band for every group."
    return Table([title_of(table), "Band", "People", f"Share where {result.truth}"], rows, caption)


def _counts(selected: int, count: int) -> list[str]:
    return [f"{count:,}", f"{selected:,}", percent(selected / count)]


def _comparison(group: Group, comparison: Comparison) -> list[str]:
    if comparison.reference == group.group and comparison.impact_ratio:
        return [ratio(comparison.impact_ratio), "best treated", "–"]
    return [
        ratio(comparison.impact_ratio),
        wording.ratio_range(comparison.interval),
        p_value(comparison.p_value),
    ]


def _badge(verdict: str) -> Badge:
    return Badge(verdict.replace("_", " "), GAP_TONES[verdict])


def _with_interval(rate: float | None, interval: Interval | None) -> str:
    return "–" if rate is None else f"{percent(rate)} ({wording.rate_range(interval)})"
