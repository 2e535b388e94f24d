"""Makes an audit's result from a table's counts."""

import hashlib
import json
import re
from collections.abc import Sequence

import numpy as np

from fairsense.contracts.decisions import (
    CalibrationBand,
    Comparison,
    DecisionsOptions,
    DecisionsResult,
    Group,
    GroupTable,
    Interval,
)
from fairsense.decisions.cautions import cautions
from fairsense.decisions.comparing import Comparer
from fairsense.decisions.counting import Counts, Tally, count
from fairsense.decisions.reading import read_columns
from fairsense.decisions.spellings import GRANTED_OR_REFUSED, YES_OR_NO, plain
from fairsense.decisions.wording import too_few
from fairsense.documents.tables.columns import words_of
from fairsense.errors import InputError
from fairsense.statistics.proportions import Sample, rate_interval

_HARMFUL = re.compile(
    r"\b(reject(ed|ion)?|deni(ed|al)|declined|refus(ed|al)|fired|terminat(ed|ion)|dismiss(ed|al)"
    r"|laid off|layoff|redundan(t|cy)|disciplined|suspen(ded|sion)|evict(ed|ion)|arrest(ed)?"
    r"|failed|flagged|fraud|risk)\b"
)
_AVOIDED = re.compile(r"(no|not|never|low)\b")


def audit(
    data: bytes, name: str | None, options: DecisionsOptions, sheet: str | None = None
) -> DecisionsResult:
    tally = count(read_columns(data, name, options.columns, sheet), options)
    if options.adverse is None and _sounds_harmful(tally.rule, options.positive):
        # Taken the wrong way round, the ratios would name the best-treated group as the worst.
        raise InputError(
            f"The outcome ({tally.rule}) sounds as if it harms the person who gets it. "
            "Say whether it does, with --adverse or --no-adverse."
        )
    result = DecisionsResult(
        people=tally.people,
        no_outcome=tally.no_outcome,
        outcome=tally.rule,
        adverse=bool(options.adverse),
        median=tally.median,
        within=tally.within,
        truth=tally.truth,
        ll144=options.ll144,
        min_share=options.min_share,
        tables=[_table(tally, counts, options) for counts in tally.tables],
        merged=tally.merged,
        notes=tally.notes,
    )
    verdicts = [group.verdict for group in result.compared()]
    if "gap" in verdicts:
        result.verdict = "gap"
    elif set(verdicts) == {"no_gap"}:
        result.verdict = "no_gap"
    else:
        result.doubt([too_few(verdicts.count("inconclusive"))])
    if tally.uncounted:
        result.doubt(tally.uncounted)
    return result


def _sounds_harmful(rule: str, positive: Sequence[str]) -> bool:
    """Where "no" under "rejected" counts, a harm is avoided. Under "hired", it is a harm."""
    values, words = list(map(plain, positive)), words_of(rule)
    is_no = any(YES_OR_NO.get(each) == "no" for each in values)
    if _HARMFUL.search(words):
        return not (is_no or any(map(_AVOIDED.match, values)))
    is_withheld = is_no and "yes" in map(GRANTED_OR_REFUSED.get, words.split())
    return is_withheld or "no" in map(GRANTED_OR_REFUSED.get, values)


def _table(tally: Tally, counts: Counts, options: DecisionsOptions) -> GroupTable:
    # The largest group always stays, so that every table has a verdict.
    sizes = counts.pooled.count[:, 0]
    kept = np.flatnonzero(sizes >= min(options.min_share * tally.people, sizes.max())).tolist()

    def compare(sample: Sample) -> dict[int, Comparison]:
        favoured = sample.complement() if options.adverse else sample
        comparer = Comparer(
            [counts.names[index] for index in kept],
            Sample(favoured.selected[kept], favoured.count[kept]),
            len(tally.tables),
        )
        return {index: comparer.compare(place) for place, index in enumerate(kept)}

    pooled, alike = compare(counts.pooled), compare(counts.strata) if counts.strata else {}
    groups = [_group(tally, counts, index, pooled.get(index)) for index in range(len(counts.names))]
    for index, comparison in alike.items():
        group = groups[index]
        group.within, group.pooled_verdict = comparison, group.verdict
        group.verdict, group.needed = comparison.verdict, comparison.needed
    for index, group in enumerate(groups):
        _add_errors(group, counts, index, tally.bands)
    return GroupTable(
        columns=counts.columns,
        groups=groups,
        unknown=int(counts.unknown.size),
        unknown_selected=int(counts.unknown.selected.sum()),
        cautions=cautions(tally, counts, groups, bool(options.adverse)),
    )


def _group(tally: Tally, counts: Counts, index: int, comparison: Comparison | None) -> Group:
    selected, size = int(counts.pooled.selected[index, 0]), int(counts.pooled.count[index, 0])
    # A gap that was dismissed for one outcome must be reported again for another.
    name = json.dumps([tally.rule, counts.columns, counts.names[index]])
    return Group(
        **dict(comparison or Comparison()),
        id=hashlib.sha256(name.encode()).hexdigest()[:12],
        group=counts.names[index],
        count=size,
        selected=selected,
        rate=selected / size,
        rate_interval=rate_interval(selected, size),
        left_out=comparison is None,
    )


def _add_errors(group: Group, counts: Counts, index: int, bands: list[str]) -> None:
    if counts.happened is None or counts.not_happened is None or counts.bands is None:
        return
    right, happened = counts.happened.selected[index, 0], counts.happened.count[index, 0]
    wrong, others = counts.not_happened.selected[index, 0], counts.not_happened.count[index, 0]
    group.fpr, group.fpr_interval = _share(wrong, others)
    group.fnr, group.fnr_interval = _share(happened - right, happened)
    group.precision, group.precision_interval = _share(right, right + wrong)
    for place, band in enumerate(bands):
        size = counts.bands.count[index, place]
        rate, interval = _share(counts.bands.selected[index, place], size)
        if rate is not None and interval:
            group.calibration.append(
                CalibrationBand(band=band, count=int(size), rate=rate, interval=interval)
            )


def _share(part: float, whole: float) -> tuple[float | None, Interval | None]:
    part, whole = float(part), float(whole)
    return (part / whole, rate_interval(part, whole)) if whole else (None, None)
