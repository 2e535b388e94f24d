import gzip
import json
import math
from statistics import fmean

import pytest

from fairsense.contracts.bias import BiasResult, Finding
from fairsense.errors import InputError
from fairsense.evaluation.bias import difference, score
from fairsense.evaluation.bias_data import Sample, read_samples
from fairsense.statistics.intervals import bootstrap, bootstrap_sums
from tests.in_process import call_cli

ROWS = [
    {"text": "We need a salesman.", "biased": True, "types": ["gender"], "spans": [[10, 18]]},
    {"text": "The office opens at nine.", "biased": False, "spans": [], "source": "plain"},
    {"text": "Older workers need not apply.", "biased": False, "id": "mislabelled"},
    {"text": "Wir suchen eine junge Sekretärin.", "biased": True, "id": "german"},
]


def write(path, rows):
    data = "\n".join(map(json.dumps, rows)).encode()
    path.write_bytes(gzip.compress(data) if path.suffix == ".gz" else data)
    return path


def result(*spans, kind="age"):
    fields = {"severity": "low", "text_span": "x", "explanation": "x", "suggestion": "x"}
    found = [
        Finding(type=kind, start_char=a, end_char=b, confidence=0.5, source="m", **fields)
        for a, b in spans
    ]
    return BiasResult(bias_detected=bool(found), bias_instances=found)


def sample(biased, spans=None, **fields):
    return Sample(id="x", text="one two three four", biased=biased, spans=spans, **fields)


def test_figures_match_a_count_by_hand():
    samples = [
        sample(True, [(0, 7)], types=["age"]),
        sample(True, [(0, 3)], types=["age"]),
        sample(True, types=["age"], source="other"),
        sample(False, []),
        sample(False, []),
        sample(True, [(0, 18)]),
    ]
    failed = BiasResult(status="failed", errors=["Down."])
    results = [result((5, 13)), result(), result((0, 3), kind="gender"), result((0, 3)), result()]
    report = score(samples, [*results, failed])
    assert {name: figure.value for name, figure in report.figures.items()} == pytest.approx(
        {
            "balanced_accuracy": (2 / 3 + 1 / 2) / 2,
            "precision": 2 / 3,
            "recall": 2 / 3,
            "false_alarm_rate": 1 / 2,
            "span_f1": 2 / (2 + 4),
            "finding_precision": 1 / 2,
            "span_recall": 1 / 2,
            "wrong_per_10000_words": 10_000 / 16,
        }
    )
    assert report.by_type["age"].figures["recall_with_right_type"].value == pytest.approx(1 / 3)
    assert report.by_source["other"].figures["false_alarm_rate"] is None
    assert (report.rows, len(report.misses), len(report.false_alarms)) == (5, 1, 1)
    assert [it.detail for it in report.failed] == ["Down."]


def test_a_document_is_scored_by_its_spans_and_arguable_words_are_left_out(tmp_path):
    row = {"text": "word " * 5000, "spans": [[0, 9], [500, 504]], "arguable": [[100, 104]]}
    samples = read_samples(
        write(tmp_path / "a.jsonl", [row, {"text": "word " * 5000, "spans": []}])
    )
    assert [it.biased for it in samples] == [True, False]
    report = score(samples, [result((5, 9), (100, 104), (200, 204)), result((10, 14))])
    figures = {name: figure.value for name, figure in report.figures.items()}
    assert figures["finding_precision"] == pytest.approx(1 / 3)
    assert (figures["span_recall"], figures["wrong_per_10000_words"]) == (0.5, 2)
    assert [len(it.text) for it in report.misses] == [124]
    assert len(report.false_alarms) == 2


def test_a_difference_is_paired_and_skips_rows_that_either_side_failed():
    samples = [sample(True)] * 3
    change = difference(samples, [result()] * 3, [result((0, 3)), result((0, 3)), BiasResult()])
    assert (change["recall"].value, change["recall"].low) == (1, 1)


def test_both_bootstraps_give_the_textbook_interval():
    rows = [1] * 100 + [0] * 300
    margin = 1.96 * math.sqrt(0.25 * 0.75 / 400)
    expected = pytest.approx((0.25, 0.25 - margin, 0.25 + margin), abs=0.006)
    assert bootstrap(rows, fmean) == expected
    assert bootstrap_sums([(it, 1) for it in rows], lambda sums: sums[0] / sums[1]) == expected
    assert all(map(math.isnan, bootstrap([1], lambda _: math.nan)))


def test_packed_and_tabular_files_read_alike(tmp_path):
    plain = read_samples(write(tmp_path / "a.jsonl", ROWS))
    assert read_samples(write(tmp_path / "a.jsonl.gz", ROWS)) == plain
    assert [it.spans for it in plain] == [[(10, 18)], [], None, None]
    table = tmp_path / "a.csv"
    table.write_text('Text;Biased;Types\nNo women please.;TRUE;"Gender, age"\nAll welcome.;no;\n')
    assert [(it.biased, it.types) for it in read_samples(table)] == [
        (True, ["gender", "age"]),
        (False, []),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"text": "a", "biased": true}\n{"text": "b"}', "line 2, 'biased'"),
        ("a.jsonl", '{"text": "a", "biased": true}\n{"text": ', "Line 2"),
        ("a.jsonl", '{"text": "a", "biased": true, "spans": [[0, 9]]}', "outside the text"),
        ("a.jsonl", '{"text": "a", "biased": true, "types": ["tall"]}', "'types'"),
        ("a.jsonl.gz", "not packed", "not a whole gzip file"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_samples(tmp_path / name)


def test_the_command_scores_the_keyless_analyser_and_reports_failed_rows(keyless, tmp_path):
    path = write(tmp_path / "rows.jsonl", ROWS)
    report = json.loads(call_cli(keyless.env, "eval", "bias", path, "--format", "json").stdout)
    assert report["rows"] == 3
    assert report["figures"]["balanced_accuracy"]["value"] == 0.75
    assert [it["id"] for it in report["false_alarms"]] == ["mislabelled"]
    assert [it["id"] for it in report["failed"]] == ["german"]
    refused = call_cli(keyless.env, "eval", "bias", path, "--compare", "a", "b")
    assert (refused.returncode, "Only an LLM" in refused.stderr) == (2, True)
