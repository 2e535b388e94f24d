"""Tells a change from noise."""

import math
from collections.abc import Sequence

from fairsense.contracts.schedules import Change, Level, Reading
from fairsense.statistics.distributions import normal_point

# The chance that noise alone moves any of one sample's levels far enough to count.
_FALSE_SHIFTS = 0.002
# A verdict is itself a test, so the figure behind it needs to move less.
_BASIS_ERRORS = 2
# A baseline stops taking in runs at this many, so that a slow drift adds up until it shows.
BASELINE_RUNS = 10


def next_baseline(baseline: Reading | None, samples: Sequence[Reading]) -> Reading | None:
    """One run is a noisy baseline, so the unchanged runs that follow it are averaged in."""
    last = samples[-1]
    if last.outage:
        return baseline
    # A second sample was not chosen for being extreme, so it is the better start.
    if baseline is None or changes(baseline, samples):
        return last
    if baseline.runs >= BASELINE_RUNS:
        return baseline
    levels = {
        name: _pooled(level, last.levels.get(name)) for name, level in baseline.levels.items()
    }
    return baseline.model_copy(
        update={
            "runs": baseline.runs + 1,
            "levels": last.levels | levels,
            "facts": last.facts | baseline.facts,
            "basis": baseline.basis and _pooled(baseline.basis, last.basis),
        }
    )


def _pooled(one: Level, other: Level | None) -> Level:
    if other is None or not (one.error and other.error):
        return one
    share = one.error**2 / (one.error**2 + other.error**2)
    value = one.value + share * (other.value - one.value)
    return Level(value=value, error=one.error * math.sqrt(1 - share), tolerance=one.tolerance)


def changes(baseline: Reading, samples: Sequence[Reading]) -> list[Change]:
    """What every sample shows to have changed, in the same way. The figures are the last's."""
    if any(sample.outage for sample in samples):
        return []
    last, found = samples[-1], []
    if all(_has_new_verdict(baseline, each) and each.verdict == last.verdict for each in samples):
        found.append(Change(what="Verdict", before=baseline.verdict, after=last.verdict))
    for name, before in baseline.facts.items():
        said = {sample.facts.get(name, before) for sample in samples}
        if len(said) == 1 and before not in said:
            found.append(Change(what=name, before=before, after=said.pop()))
    errors = normal_point(_FALSE_SHIFTS / 2 / max(len(baseline.levels), 1))
    for name, level in baseline.levels.items():
        if {_move(level, each.levels.get(name), errors) for each in samples} in ({1}, {-1}):
            found.append(Change(what=name, before=level.value, after=last.levels[name].value))
    return found


def _has_new_verdict(baseline: Reading, sample: Reading) -> bool:
    if not sample.is_settled or sample.verdict == baseline.verdict:
        return False
    return not (baseline.basis and sample.basis) or bool(
        _move(baseline.basis, sample.basis, _BASIS_ERRORS)
    )


def _move(before: Level, after: Level | None, errors: float) -> int:
    """1 for a rise beyond that many standard errors, -1 for such a fall, and otherwise 0."""
    if after is None:
        return 0
    noise = max(errors * math.hypot(before.error, after.error), before.tolerance)
    return (after.value > before.value + noise) - (after.value < before.value - noise)
