from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from fairsense.bias.merge import merge
from fairsense.contracts.bias import Finding


def finding(text, words, source, replacement=None, **fields):
    start = text.index(words)
    place = {"text_span": words, "start_char": start, "end_char": start + len(words)}
    usual = {"type": "gender", "severity": "medium", "confidence": 0.7, "suggestion": "Reword."}
    return Finding(
        **place, **usual | fields, explanation=source, source=source, replacement=replacement
    )


def shown(findings):
    return [(it.text_span, it.source, it.replacement) for it in findings]


def test_a_replacement_keeps_its_span_and_credits_the_model():
    text = "Experienced salesman required."
    rule = finding(text, "salesman", "gender.job-title", "salesperson")
    [merged] = merge(text, [finding(text, "salesman required", "model", confidence=0.9), rule])
    assert shown([merged]) == [("salesman", "gender.job-title+model", "salesperson")]
    assert merged.confidence == 0.9


def test_what_a_wider_finding_adds_is_not_lost():
    text = "Women are too soft to be chairman."
    found = [
        finding(text, "Women are too soft to be chairman", "model"),
        finding(text, "chairman", "gender.job-title", "chair"),
    ]
    assert shown(merge(text, found)) == [
        ("Women are too soft", "model", None),
        ("chairman", "gender.job-title+model", "chair"),
    ]


def test_findings_with_no_replacement_grow_into_one_with_the_rules_reason():
    text = "Women are too emotional to lead."
    found = [
        finding(text, "too emotional to lead", "model", severity="high"),
        finding(text, "Women are too emotional", "stereotype.negative"),
    ]
    [merged] = merge(text, found)
    assert merged.text_span == "Women are too emotional to lead"
    assert (merged.explanation, merged.severity) == ("stereotype.negative", "medium")


def test_one_wide_finding_does_not_fuse_two_types():
    text = "No women, no Muslims."
    found = [
        finding(text, "No women, no Muslims", "model"),
        finding(text, "No women", "exclusion.no-group"),
        finding(text, "no Muslims", "exclusion.no-group", type="religion"),
    ]
    assert [it.type for it in merge(text, found)] == ["gender", "religion"]


TEXT = "no young women or old men may lead the night team"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.integers(0, len(TEXT) - 1),
            st.integers(1, 30),
            st.sampled_from(["house", "age.young", "model"]),
            st.sampled_from([None, "x"]),
        ),
        max_size=8,
    )
)
def test_results_are_exact_apart_and_keep_every_source(drawn):
    found = [finding(TEXT, TEXT[at : at + size], *rest) for at, size, *rest in drawn]
    merged = merge(TEXT, found)
    assert all(TEXT[it.start_char : it.end_char] == it.text_span for it in merged)
    assert all(a.end_char <= b.start_char for a, b in pairwise(merged))
    sources = {source for it in merged for source in it.source.split("+")}
    assert sources == {it.source for it in found}
    replaceable = {(it.start_char, it.end_char) for it in found if it.replacement}
    assert all((it.start_char, it.end_char) in replaceable for it in merged if it.replacement)
