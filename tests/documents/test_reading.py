"""Files go through the real service. Failures of OCR and of parsers are staged in this process."""

from dataclasses import replace

import pytest
from temporalio.exceptions import ApplicationError
from temporalio.testing import ActivityEnvironment

from activities import documents
from fairsense import FairSense
from fairsense.contracts.options import Options
from fairsense.contracts.steps import Job, RowRef
from fairsense.documents.model import Document
from fairsense.errors import InputError, ToolError
from fairsense.kinds import Brief
from fairsense.runs.routing import Entry
from fairsense.runs.submissions import Submission, accept
from fairsense.store.access import get_store
from fairsense.vision import recurring
from fairsense.workspace import Order, Subject, Workspace
from tests.documents.samples import (
    FULL_PAGE,
    docx,
    finding,
    lines,
    locked_pdf,
    paragraph,
    pdf,
    scan,
    upload,
    workbook,
)


@pytest.mark.parametrize(
    ("name", "data", "line", "column"),
    [
        ("a.md", "`salesman`\n\n- Ask the **chair**man.".encode("utf-16"), 3, 13),
        ("a.bin", docx(paragraph("Hello.") + paragraph("Ask the chair", "man.")), None, None),
    ],
    ids=["markdown", "docx"],
)
def test_a_finding_points_into_the_users_file(keyless, name, data, line, column):
    response = upload(keyless, name, data)
    found = finding(response, "chairman")
    assert (found["line"], found["column"]) == (line, column)
    assert "salesman" not in response.json()["bias_result"]["text"]


def test_a_finding_in_a_word_file_names_its_part_and_heading_in_every_report(keyless):
    body = paragraph('<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>', "Roles") + paragraph(
        "Ask the chairman."
    )
    response = upload(keyless, "a.docx", docx(body, header1=paragraph("We need a salesman.")))
    found = [finding(response, word) for word in ("chairman", "salesman")]
    assert [(each["part"], each["heading"]) for each in found] == [
        ("body", "Roles"),
        ("header", None),
    ]
    for format in ("html", "markdown", "csv", "sarif"):
        path = f"/v1/runs/{response.json()['run_id']}/report"
        report = keyless.http.get(path, params={"format": format}).text
        assert "body, under “Roles”" in report.replace("\\u201c", "“").replace("\\u201d", "”")


def test_pasted_html_is_read_and_an_address_is_left_alone(keyless):
    text = '<p class="foreman">Ask the <b>chair</b>man at https://example.org/salesman/a.</p>'
    response = keyless.http.post("/v1/analyze", json={"content": text})
    result = response.json()["bias_result"]
    assert [each["text_span"] for each in result["bias_instances"]] == ["chairman"]
    assert finding(response, "chairman")["column"] == text.index("chair") + 1
    assert result["rewritten_text"].endswith(" at https://example.org/salesman/a.")


def test_text_that_the_first_release_accepted_keeps_its_offsets():
    staged, subject = Staged(b""), Subject(text="<p>Hello</p>")
    assert staged.workspace.document(subject, staged.brief).text == subject.text


def test_a_sheet_and_its_header_can_be_chosen_but_not_changed_later(keyless):
    data = workbook(
        ads=[["text"], ["Hello there."]], more=[["Notes"], ["Ask the <b>chairman</b>."]]
    )
    files = {"file": ("a.xlsx", data)}
    preview = keyless.http.post("/v1/preview?sheet=more", files=files).json()
    assert (preview["sheets"][1:], preview["columns"]) == (["ads", "more"], ["Notes"])
    fields = {"sheet": "more", "options": '{"header": false}'}
    job = keyless.http.post("/v1/batch/upload", files=files, data=fields).json()["job_id"]
    with FairSense(keyless.url) as client:
        run = client.run(job)
        texts = [row.bias_result.text for row in run.rows()]
        assert texts == ["Notes", "Ask the chairman."]
        with pytest.raises(InputError, match="Start a new one"):
            run.refine(sheet="ads")


def test_a_long_scan_is_read_in_child_workflows(keyless):
    data = pdf(
        *["0 0 1 1 re f"] * 41,
        "BT /F 1 Tf 1 6 Td (Ask the chairman.) Tj ET",
        page_keys="/MediaBox[0 0 12 12]",
    )
    response = upload(keyless, "scan.pdf", data)
    assert finding(response, "chairman")["page"] == 42
    assert "and 21 more: no writing" in " ".join(response.json()["bias_result"]["warnings"])
    histories = keyless.histories(response.json()["run_id"])
    assert sum("/read-" in history.workflow_id for history in histories) == 3


@pytest.mark.parametrize(
    ("data", "cause"),
    [(locked_pdf(), "password"), (docx(""), "No text")],
    ids=["locked", "no text"],
)
def test_an_unreadable_file_is_refused(keyless, data, cause):
    response = upload(keyless, "file", data)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


class Staged:
    """One file in a workspace, with the activities run as the workflow runs them."""

    def __init__(self, data):
        get_store().database.migrate()
        run = accept(Submission("t", [Entry("bias_text", "", "text")], Options()))
        job = Job(run_id=run.run_id, kind="bias_text")
        self.ref, self.workspace = RowRef(job=job, row=0), Workspace(job)
        self.brief = Brief(run_id=job.run_id, tenant="t", kind=job.kind)
        self.subject = Subject(file=self.workspace.key("file"))
        self.workspace.put("file", data)
        self.workspace.save("order", Order(brief=self.brief, subjects=[self.subject]))

    async def read(self):
        environment = ActivityEnvironment()
        environment.info = replace(environment.info, workflow_id=self.ref.job.run_id)
        run = environment.run
        for page in (await run(documents.read_file.activity, self.ref)).pages:
            ref = documents.ScanRef(job=self.ref.job, row=0, page=page)
            await run(documents.read_scanned_page.activity, ref)
        await run(documents.join_pages.activity, self.ref)
        return self.workspace.document(self.subject, self.brief)


@pytest.fixture
def recognised(monkeypatch):
    """What OCR gives for each page in turn. Once the list is used up, OCR fails."""
    texts = []

    def read_picture(png, options):
        if not texts:
            raise ToolError("No engine. Run `fairsense doctor`.")
        return Document(text=texts.pop(0))

    monkeypatch.setattr(recurring, "read_picture", read_picture)
    return texts


async def test_a_scan_fails_without_ocr_and_a_retry_repeats_no_page(recognised):
    staged = Staged(pdf(FULL_PAGE, "q 500 0 0 700 0 0 cm /Im Do Q", picture=scan("Words")))
    recognised.append("First.")
    with pytest.raises(ApplicationError, match="fairsense doctor"):
        await staged.read()
    assert staged.workspace.document(staged.subject, staged.brief) is None
    recognised.append("Second.")
    assert (await staged.read()).text == "First.\n\nSecond."


async def test_a_cover_photo_without_ocr_is_a_gap_until_it_is_read_again(recognised):
    staged = Staged(pdf(FULL_PAGE, *[lines("Hello.")] * 10, picture=scan("Words")))
    document = await staged.read()
    assert document.text.count("Hello.") == 10
    assert document.gaps[0].startswith("Page 1: ") and "fairsense doctor" in document.gaps[0]
    assert document.can_retry
    recognised.append("Cover.")
    document = await staged.read()
    assert document.text.startswith("Cover.") and not (document.gaps or document.can_retry)


async def test_a_parser_that_runs_out_of_time_harms_no_other_file(recognised, monkeypatch):
    data = pdf(lines("Hello."), FULL_PAGE)
    with monkeypatch.context() as patch:
        patch.setattr(documents, "PARSE_SECONDS", 0)
        with pytest.raises(ApplicationError) as error:
            await Staged(data).read()
    assert error.value.type == "InputError"
    monkeypatch.setattr(documents, "RENDER_SECONDS", 0)
    document = await Staged(data).read()
    assert document.text == "Hello."
    assert "Page 2: It could not be drawn" in document.gaps[0]
