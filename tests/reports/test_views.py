"""What a page is drawn from: passages, a batch's rows, rewrites and escaped Markdown."""

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from api.routes.fragments import passages_view, result_view
from api.routes.rewrite import rewrite_run
from fairsense.bias import passages
from fairsense.contracts.runs import Choice
from fairsense.errors import ConflictError, NotFoundError
from fairsense.reports.as_markdown import plain
from fairsense.reports.browsing import RowQuery, browse
from fairsense.reports.stored_run import StoredRun
from tests.reports import stored

PIECES = ["young", " ", "\n", "man\npower", "😀" * 700, "A plain sentence. " * 50, "很好。" * 300]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join).filter(str.strip))
def test_passages_hold_all_the_text_and_each_finding_once(text):
    findings = stored.audited(text).bias_result.bias_instances
    if findings:
        findings.append(findings[0].model_copy(update={"text_span": "", "visual_element": "a man"}))
    made = passages.passages(text, findings)
    stretches = [stretch for passage in made for stretch in passage.stretches]
    assert "".join(words for words, _ in stretches) == text
    assert [words for words, number in stretches if number] == [f.text_span for f in findings[:-1]]
    assert sorted(n for passage in made for n in passage.numbers) == [*range(1, len(findings) + 1)]
    assert all(0 < passage.length < 6000 for passage in made)


@given(st.lists(st.sampled_from([*"\\`*_[]()<>|#~&!$@-+=.: \n1a", "www", "://", "amp;", "---"])))
def test_markdown_shows_any_text_as_it_is(pieces):
    text = " ".join("".join(pieces).split())
    html = MarkdownIt().enable(["table", "strikethrough"]).render(plain("".join(pieces)))
    if text:
        paragraph = lxml.html.fromstring(html)
        assert (paragraph.tag, len(paragraph), paragraph.text) == ("p", 0, text)


def test_a_text_with_very_many_findings_comes_in_parts(monkeypatch):
    monkeypatch.setattr(passages, "PAGE_FINDINGS", 100)
    text = "We need a young salesman to win new accounts.\n" * 120
    run = stored.single(stored.audited(text))
    response, seen, parts = result_view(run), "", 0
    while True:
        page, parts = lxml.html.fromstring(response.body.decode()), parts + 1
        seen += "".join(each.text_content() for each in page.find_class("words"))
        if not (more := page.xpath("//@data-start")):
            break
        response = passages_view(run, int(more[0]))
    assert (seen, parts) == (text, 3)


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ({}, [0, 1, 2, 3, 4, 5]),
        ({"outcome": "flagged"}, [0, 3]),
        ({"outcome": "clean"}, [1]),
        ({"outcome": "partial"}, [4]),
        ({"outcome": "failed"}, [2, 5]),
        ({"type": "age"}, [3]),
        ({"type": "gender", "severity": "high"}, []),
        ({"severity": "medium"}, [0]),
        ({"q": "SALESMAN j-0"}, [0]),
        ({"sort": "findings", "descending": True, "outcome": "flagged"}, [0, 3]),
        ({"sort": "severity", "descending": True}, [3, 0, 1, 2, 4, 5]),
        ({"offset": 4}, [4, 5]),
    ],
)
def test_a_batchs_rows_are_filtered_and_sorted(query, rows):
    texts = ["A salesman, a salesman.", "Fair.", "", "Be young.", "Half read.", "Never reached."]
    results = [*map(stored.audited, texts[:4]), stored.audited(texts[4], partial="Cut.")]
    run = stored.table(["id", "text"], [[f"J-{n}", t] for n, t in enumerate(texts)], results)
    page, total = browse(StoredRun(run), RowQuery(**query))
    assert ([row.index for row in page], total) == (rows, len(rows) + query.get("offset", 0))
    outcomes = ["findings", "no findings", "not analysed", "findings", "partial", "not analysed"]
    assert [(row.name, row.excerpt, row.outcome) for row in page] == [
        (f"J-{row}", texts[row], outcomes[row]) for row in rows
    ]


def test_a_rewrite_makes_only_the_replacements_asked_for():
    response = stored.audited("😀 A salesman, a young salesman.")
    first, _, last = (each.id for each in response.bias_result.bias_instances)
    run = stored.single(response)

    def rewritten(**request):
        return tuple(rewrite_run(run, Choice(**request)).model_dump().values())

    assert rewritten() == (response.bias_result.rewritten_text, 2, 1)
    assert rewritten(skip=[first]) == ("😀 A salesman, a young salesperson.", 1, 1)
    assert rewritten(only=[first, last], skip=[last]) == (
        "😀 A salesperson, a young salesman.",
        1,
        0,
    )
    assert rewritten(only=[]) == (response.bias_result.text, 0, 0)


def test_a_pictures_caption_is_no_part_of_its_rewrite():
    response = stored.audited("Salaries for a salesman\n\nA salesman at a desk.")
    response.bias_result.ocr_text = "Salaries for a salesman"
    assert rewrite_run(stored.single(response), Choice()).text == "Salaries for a salesperson"


def test_only_an_audit_can_be_rewritten():
    with pytest.raises(ConflictError):
        rewrite_run(stored.single(None, error="It failed."), Choice())
    with pytest.raises(NotFoundError, match="Give `row`"):
        rewrite_run(stored.table(["text"], [["a"]]), Choice(row=2))
    with pytest.raises(NotFoundError):
        passages_view(stored.single(None, error="It failed.", kind="risk"), 0)


@pytest.mark.parametrize("caption", ["A young man.", "young people"])
def test_a_caption_starts_a_passage_of_its_own(caption):
    result = stored.audited(f"We need a salesman.\n\n{caption}").bias_result
    writing, described = passages.passages(result.text, result.bias_instances, caption)
    assert (writing.starts_caption, described.starts_caption) == (False, True)
    assert ("".join(words for words, _ in described.stretches), described.numbers) == (caption, [2])
