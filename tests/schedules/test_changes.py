from itertools import count

import pytest

from fairsense.contracts.schedules import Level, Reading, ScheduleRequest
from fairsense.counterfactual.reading import reading_of
from fairsense.errors import InputError
from fairsense.schedules.changes import changes
from tests.counterfactual.simulation import Model, design_with, result_of
from tests.schedules.steady import reported_changes


def reading(value=0.5, verdict="no_gap", **fields):
    level = Level(value=value, error=0.02)
    return Reading(**{"verdict": verdict, "basis": level, "levels": {"rate": level}} | fields)


@pytest.mark.parametrize(
    ("samples", "changed"),
    [
        ([reading(0.55), reading(0.56)], []),
        ([reading(0.7), reading(0.68)], ["rate"]),
        ([reading(0.7), reading(0.52)], []),
        ([reading(0.7), reading(0.3)], []),
        ([reading(0.58, "gap")] * 2, ["Verdict"]),
        ([reading(0.52, "gap")] * 2, []),
        ([reading(0.58, "gap"), reading(0.58)], []),
        ([reading(0.58, "inconclusive", is_settled=False)] * 2, []),
        ([reading(0.5, "counterfeit", basis=None)] * 2, ["Verdict"]),
        ([reading(0.9), Reading(outage="Down.")], []),
        ([reading(facts={"model": "b"})] * 2, ["model"]),
        ([reading(facts={"model": "b"}), reading(facts={"model": "c"})], []),
    ],
)
def test_a_change_must_show_alike_in_both_samples(samples, changed):
    assert [each.what for each in changes(reading(facts={"model": "a"}), samples)] == changed


def test_a_steady_model_on_the_line_reports_no_change():
    """`benchmarks/schedules.py` takes this and other models through 100 runs."""
    design, model = design_with(2), Model(gap=0.06, case_spread=0.2, seed=0)
    assert (
        reported_changes((reading_of(result_of(design, model, seed)) for seed in count()), 40) == 0
    )


def test_a_new_gap_is_a_change():
    design = design_with(2)
    before, *after = (
        reading_of(result_of(design, Model(gap), seed)) for seed, gap in enumerate([0, 0.2, 0.2])
    )
    assert str(changes(before, after)[0]) == "Verdict: no_gap → gap"


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({}, "one of"),
        ({"every": "1d", "cron": "* * * * *"}, "one of"),
        ({"every": "daily"}, "such as 30m"),
        ({"every": "0s"}, "such as 30m"),
        ({"every": "1.5h"}, "such as 30m"),
        ({"every": "1h30m", "options": {"review": True}}, "review"),
    ],
)
def test_a_schedule_that_cannot_repeat_is_refused(fields, said):
    with pytest.raises(InputError, match=said):
        ScheduleRequest.checked({"kind": "verify", "input": {}} | fields)
