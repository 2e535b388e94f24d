"""What a person does in the pages, from start to end."""

import re
import threading

from playwright.sync_api import expect

from tests.documents.samples import workbook
from tests.fake_llm import Answer, claim, planted
from tests.integration.installing import install_other, search_path
from tests.reports.files import read_csv, read_xlsx
from tests.web.steps import (
    MARKUP,
    button,
    check_accessible,
    choose_files,
    downloaded,
    settled,
    start,
)


def test_audit_a_text_choose_among_its_findings_and_hand_it_on(page, keyless, tmp_path):
    text = f"😀 {MARKUP}\nThe chairman will plan manpower for the year."
    page.goto(keyless.url)
    button(page, "Start analysis").click()
    expect(page.get_by_role("alert")).to_have_text("Paste some text or choose a file first.")
    check_accessible(page)
    page.get_by_label("Text to audit").fill(text)
    start(page)
    settled(page)
    expect(page.locator("mark")).to_have_text(["chairman", "manpower"])
    assert page.locator(".words").text_content() == text
    expect(page.locator("#steps .done")).to_have_count(5)
    assert page.url.split("/")[-1] in page.get_by_text("Open in Temporal").get_attribute("href")

    # By keyboard alone: from a mark to its card, and on to the card's buttons.
    page.locator(".words a").last.focus()
    for key in ("Enter", "Tab", "Tab", "Space"):
        page.keyboard.press(key)
    expect(button(page, "Dismiss finding 2")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".dismissed")).to_contain_text("manpower")
    expect(button(page, "Dismiss finding 2")).to_be_focused()
    button(page, "Copy corrected text").click()
    expect(page.get_by_text("Copied.").first).to_be_visible()
    copied = page.evaluate("() => navigator.clipboard.readText()")
    assert copied == text.replace("chairman", "chair")
    check_accessible(page)

    page.reload()
    button(page, 'Restore gender: "manpower"').click()
    expect(page.locator("mark")).to_have_text(["chairman", "manpower"])
    button(page, "Dismiss finding 2").click()
    report = tmp_path / "report.html"
    report.write_bytes(downloaded(page, "html"))
    run_url = page.url
    page.goto(report.as_uri())
    expect(page.locator("mark")).to_have_text(["chairman"])
    expect(page.locator(".passage")).to_have_css("display", "grid")
    check_accessible(page)

    page.goto(run_url)
    button(page, "Delete").click()
    button(page, "Delete for good").click()
    page.wait_for_url("**/runs")
    page.goto(run_url)
    expect(page.get_by_role("heading", name="There is no such run")).to_be_visible()


def test_choose_a_sheet_and_overrule_its_header(page, keyless):
    data = workbook(ads=[["text"], ["You will build the reports."]], more=[["Notes"], ["Salesman"]])
    page.goto(keyless.url)
    choose_files(page, **{"a.xlsx": data})
    page.get_by_role("combobox", name="Sheet").select_option("more")
    expect(page.get_by_text("Line 1 was taken for the header")).to_be_visible()
    page.get_by_role("combobox", name="First row").select_option("Is an ordinary row")
    expect(page.get_by_text("2 rows, each analysed on its own.")).to_be_visible()
    start(page)
    expect(page.locator(".rows tbody tr")).to_contain_text(["Notes", "Salesman"])


def test_audit_a_spreadsheet(page, keyless, tmp_path):
    fair = "You will build the weekly reports."
    texts = {7: "The chairman will plan manpower.", 30: "", 55: "We need a salesman."}
    rows = [f"J-{row},{texts.get(row, fair)},{fair}" for row in range(1, 61)]
    table = "\n".join(["ref,<i>first</i>,second", *rows]).encode()
    page.goto(keyless.url)
    choose_files(page, **{f"{MARKUP}.csv": table})
    expect(page.get_by_text("60 rows, each analysed on its own.")).to_be_visible()
    button(page, "Start analysis").click()
    expect(page.get_by_role("alert")).to_have_text("Pick the column that holds the text.")
    page.get_by_role("radio", name="<i>first</i>").check()
    check_accessible(page)
    start(page)
    settled(page, "Completed in part")
    expect(page.locator(".verdict")).to_contain_text("1 could not be analysed.")
    numbers = page.locator(".rows tbody th")
    button(page, "Next").click()
    expect(page.get_by_text("51 to 60 of 60")).to_be_visible()
    page.get_by_label("Outcome").select_option("Not analysed")
    expect(page.locator(".rows tbody tr")).to_contain_text(["is blank"])
    page.get_by_label("Outcome").select_option("With findings")
    expect(numbers).to_have_text(["8", "56"])
    page.locator("#sort-row").click()
    expect(numbers).to_have_text(["56", "8"])
    check_accessible(page)
    page.get_by_label("Search").fill("no such words")
    expect(page.get_by_text("No document matches")).to_be_visible()
    page.get_by_label("Search").fill("j-7")
    expect(numbers).to_have_text(["8"])

    button(page, "Open row 8").click()
    button(page, "Dismiss finding 1").click()
    button(page, "Edit corrected text").click()
    expect(page.get_by_label("Corrected text")).to_have_value("The chairman will plan staffing.")
    page.keyboard.press("Escape")
    rows = read_xlsx(downloaded(page, "xlsx"))["Rows"]
    assert (len(rows), rows[7][:5]) == (61, ("J-7", texts[7], fair, "findings", 1))
    (report := tmp_path / "report.html").write_bytes(downloaded(page, "html"))
    page.goto(report.as_uri())
    expect(page.locator(".entry").last).to_contain_text(
        re.compile(r"Row 56 \(J-55\).*We need a salesman\.", re.S)
    )


def test_drop_files_and_a_picture(page, keyless):
    page.goto(keyless.url)
    choose_files(page, **{"broken.xlsx": b"PK\x03\x04 cut short"})
    expect(page.get_by_role("alert")).to_contain_text("damaged")
    button(page, "Poster").click()
    expect(page.locator("#files b")).to_have_text(["poster.png"])
    page.evaluate(
        """(name) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(["The foreman decides."], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        "<img src=x onerror=alert(1)>.txt",
    )
    start(page)
    settled(page)
    expect(page.locator(".rows b")).to_have_text(["poster.png", "<img src=x onerror=alert(1)>.txt"])
    button(page, "Open row 1").click()
    expect(page.locator("dialog mark", has_text="salesman")).to_be_visible()
    expect(page.locator("dialog .words h3")).to_contain_text("A model’s description")
    assert page.locator(".picture img").evaluate(
        "(img) => img.decode().then(() => img.naturalWidth)"
    )
    check_accessible(page)


def test_assess_the_example_system(page, keyless):
    page.goto(keyless.url)
    page.get_by_label("AI risk assessment").check()
    button(page, "Loan scoring system").click()
    expect(page.locator("[name=text]")).to_have_value(re.compile("small loans"))
    page.get_by_label("Most risks to list").fill("2")
    start(page)
    settled(page)
    expect(page.locator(".card[data-finding]")).to_have_count(2)
    expect(page.get_by_role("heading", name="EU AI Act: high-risk", exact=True)).to_be_visible()
    assert "Govern" in page.locator(".card td").all_text_contents()
    check_accessible(page)
    role = page.get_by_label("Are you the provider")
    role.select_option("deployer")
    button(page, "Send answers").first.click()
    expect(role).to_be_hidden()
    settled(page)
    expect(page.locator("td", has_text=re.compile("^Provider$"))).to_have_count(0)
    page.get_by_label("Most risks to list").fill("3")
    button(page, "Refine").click()
    expect(page.locator(".card[data-finding]")).to_have_count(3)


def test_a_plugins_kind_gets_a_form_questions_and_dismissals(page, start_service, tmp_path):
    site = install_other(tmp_path / "site", "[fairsense.kind]\nblanks = table_plugin:Blanks")
    page.goto(start_service(PYTHONPATH=search_path(site)).url)
    page.get_by_label("Blank cells").check()
    choose_files(page, **{"people.csv": b"name,phone,email\nAl,,\nBo,,b@example.com\nCy,1,\n"})
    for name in ("phone", "email"):
        page.get_by_role("group", name="Columns to check").get_by_label(name).check()
    page.get_by_label("Most blank").fill("0.5")
    check_accessible(page)
    start(page)
    settled(page)
    cards = page.locator(".card[data-finding]")
    expect(cards).to_contain_text(["phone is 67% blank", "email is 67% blank"])
    expect(page.get_by_label("Columns to check")).to_have_value("phone, email")
    check_accessible(page)
    page.get_by_label("Is email needed?").select_option("Optional")
    button(page, "Send answers").click()
    expect(cards).to_have_count(1)
    button(page, "Dismiss Blank").click()
    expect(page.locator(".verdict")).to_have_text("Every finding has been dismissed")


def test_review_a_result_from_the_history_and_send_it_back(page, openai_service, llm):
    def script(call):
        if not call.is_critic:
            quotes = [planted(7001), planted(7002)][: 1 + ("missed one" in call.user)]
            return {"findings": [claim(each, reason=MARKUP, suggestion=MARKUP) for each in quotes]}
        return None

    llm.script = script
    page.goto(openai_service.url)
    page.get_by_label("Text to audit").fill(f"{MARKUP} No {planted(7001)} or {planted(7002)}.")
    page.get_by_label("Hold the result for review").check()
    start(page)
    settled(page, "Waiting for review")
    openai_service.http.post("/v1/analyze", json={"content": "A newer run, 7003."})

    page.get_by_role("link", name="History").click()
    expect(page.locator("#others")).to_contain_text("A newer run, 7003.")
    expect(page.locator("tbody a").first).to_contain_text(MARKUP)
    check_accessible(page)
    page.get_by_label("Search").fill("nothing has this title")
    expect(page.get_by_text("No run matches")).to_be_visible()
    page.get_by_label("Search").fill("7001")
    page.locator("#waiting a").click()

    button(page, "Send back…").click()
    page.keyboard.type(f"You missed one. {MARKUP}")
    button(page, "Send back").click()
    expect(page.locator("mark")).to_have_count(2)
    expect(page.locator(".card").first).to_contain_text(MARKUP)
    expect(page.locator(".iterations")).to_contain_text(f"You missed one. {MARKUP}")
    check_accessible(page)
    button(page, "Dismiss finding 1").click()
    button(page, "Approve result").click()
    settled(page)
    expect(page.locator("mark")).to_have_text([planted(7002)])


def test_a_failed_run_says_why_and_can_be_retried(page, openai_service, llm):
    llm.script = lambda call: Answer("Incorrect API key.", status=401)
    page.goto(openai_service.url)
    page.get_by_label("Text to audit").fill(f"We want no {planted(7004)}.")
    start(page)
    expect(page.locator("#failure")).to_contain_text("key")
    expect(page.locator("#steps .stopped")).to_have_count(1)
    expect(page.locator("#result")).to_be_hidden()
    llm.script = None
    button(page, "Retry").click()
    expect(page.locator("mark")).to_have_text([planted(7004)])


def test_sign_in_and_follow_a_run_through_a_reload_a_restart_and_a_cancel(page, start_service, llm):
    service = start_service(FAIRSENSE_API_KEYS="hr:key-of-hr,legal:key-of-legal", **llm.settings())
    go_on = threading.Event()
    llm.script = lambda call: go_on.wait(120) and None
    page.goto(f"{service.url}/runs")
    key = page.locator("[name=key]")
    key.fill("wrong")
    key.press("Enter")
    expect(page.get_by_text("That key was not accepted.")).to_be_visible()
    check_accessible(page)
    key.fill("key-of-hr")
    key.press("Enter")
    page.get_by_role("link", name="Start an analysis").click()
    page.get_by_label("Text to audit").fill(f"We want no {planted(7005)}. No women need apply.")
    start(page)
    now = page.locator("#steps .now")
    expect(now).to_contain_text("Analyse")
    page.reload()
    expect(now).to_contain_text("Analyse")
    expect(page.locator("#provisional")).to_contain_text(re.compile("Provisional.*women", re.S))
    check_accessible(page)

    service.child("api").kill()
    expect(page.locator("#offline")).to_be_visible()
    expect(page.locator("#offline")).to_be_hidden()
    button(page, "Cancel run").click()
    expect(page.locator("#status")).to_have_text("Cancelled")
    go_on.set()
    button(page, "Retry").click()
    settled(page)
    assert page.locator("#log li", has_text="Plan").count() == 2
    expect(page.locator("#provisional")).to_be_hidden()
    assert planted(7005) in [row["quote"] for row in read_csv(downloaded(page, "csv"))]

    run_id = page.url.split("/")[-1]
    page.goto(f"{service.url}/runs")
    expect(page.get_by_text(planted(7005))).to_be_visible()
    with page.expect_popup() as opened:
        page.evaluate("(url) => void open(url)", f"/runs/{run_id}")
    settled(other_tab := opened.value)
    button(page, "Sign out").click()
    expect(other_tab.get_by_role("heading", name="Sign in")).to_be_visible()
    assert planted(7005) not in other_tab.content() and "examples/v1" not in other_tab.content()
    assert service.http.post("/examples/sentiment", json={"text": "a"}).status_code == 404
    key.fill("key-of-legal")
    key.press("Enter")
    expect(button(page, "Sign out")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("link", name="Start an analysis")).to_be_visible()
    expect(page.get_by_text(planted(7005))).to_have_count(0)
    page.goto(f"{service.url}/runs/{run_id}")
    expect(page.get_by_role("heading", name="There is no such run")).to_be_visible()
    other = {"Authorization": "Bearer key-of-legal"}
    own = service.http.post("/v1/analyze", json={"content": "Hello."}, headers=other).json()
    for path in (f"{run_id}/view", f"{run_id}/report", f"{own['run_id']}/report?also={run_id}"):
        assert service.http.get(f"/v1/runs/{path}", headers=other).status_code == 404
        assert service.http.get(f"/v1/runs/{path}").status_code == 401
