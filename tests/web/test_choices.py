"""Finishing the work on a run's page: choosing, editing, deciding once and taking the file."""

import socket
import threading
from pathlib import Path

from playwright.sync_api import expect

from fairsense.contracts.verify import VerifyRequest
from tests.fake_llm import KEY, planted
from tests.harness import until
from tests.reports.files import read_csv
from tests.texts import fresh
from tests.web.steps import button, check_accessible, downloaded, settled

ONLY = "Make only the changes that I accepted"


def open_run(page, service, run, status="Completed"):
    page.goto(f"{service.url}/runs/{run.run_id}")
    settled(page, status)


def download_with(page, name):
    with page.expect_download() as waiting:
        button(page, name).click()
    return waiting.value.suggested_filename, Path(waiting.value.path()).read_bytes()


def test_choices_last_and_edits_are_checked_again_and_reach_the_file(page, keyless):
    text = "A **salesman** works here. The chairman leads. We plan our manpower.\r\n"
    run = keyless.client.start_file(("annonce école.md", text.encode()))
    open_run(page, keyless, run)
    other = page.context.new_page()
    open_run(other, keyless, run)

    page.route("**/choices", lambda route: route.abort(), times=1)
    button(page, "Dismiss finding 3").click()
    expect(page.locator(".card").last).to_contain_text("Not saved.")
    expect(button(page, "Dismiss finding 3")).to_have_attribute("aria-pressed", "false")
    button(page, "Dismiss finding 3").click()
    expect(page.locator(".verdict h2")).to_have_text("2 findings")
    button(page, "Undo").click()
    expect(page.locator(".verdict h2")).to_have_text("3 findings")
    button(page, "Dismiss finding 2").click()
    button(page, "Accept finding 1").click()
    page.get_by_label(ONLY).check()
    expect(other.get_by_label(ONLY)).to_be_checked()
    expect(other.locator(".dismissed")).to_contain_text("chairman")
    other.close()
    run.refine(sensitivity="high")  # someone else's refinement
    expect(page.locator(".iterations")).to_contain_text("Changed sensitivity.")
    page.reload()
    expect(button(page, "Accept finding 1")).to_have_attribute("aria-pressed", "true")
    accepted = text.replace("salesman", "salesperson").encode()
    assert download_with(page, "Download corrected file") == ("annonce école-marked.md", accepted)
    assert [line["status"] for line in read_csv(downloaded(page, "csv"))].count("dismissed") == 1

    button(page, "Edit corrected text").click()
    editor = page.get_by_label("Corrected text")
    editor.fill(editor.input_value().replace("works here", "works in Leeds"))
    button(page, "Accept finding 2").click()  # a later choice joins what was typed
    edited = "A salesperson works in Leeds. The chairman leads. We plan our staffing."
    expect(editor).to_have_value(edited)
    button(page, "Show finding 2 in the text").click()
    assert (
        editor.evaluate("(it) => it.value.slice(it.selectionStart, it.selectionEnd)") == "staffing"
    )
    check_accessible(page)
    assert editor.bounding_box()["x"] < page.locator(".card").first.bounding_box()["x"]
    button(page, "Check again").click()
    expect(page.locator(".cured p")).to_have_text('Cured gender: "salesman" · gender: "manpower"')
    expect(page.locator(".verdict h2")).to_have_text("1 finding dismissed")
    assert page.url.endswith(run.run_id) and run.get().turn == 3

    # What is typed is checked before the file is made.
    editor.fill(edited.replace("Leeds", "York"))
    _, data = download_with(page, "Download corrected file")
    assert data == b"A **salesperson** works in York. The chairman leads. We plan our staffing.\r\n"

    french = "Nous cherchons un vendeur jeune et dynamique pour notre équipe de Paris."
    editor.fill(french)
    button(page, "Check again").click()
    expect(page.locator("#failure")).to_contain_text("not in English")
    expect(page.locator("#retry")).to_be_hidden()
    expect(editor).to_have_value(french)
    button(page, "Discard my edits").click()
    expect(editor).to_have_value(edited.replace("Leeds", "York"))


def test_boilerplate_is_decided_once_and_back_keeps_the_place(page, keyless):
    long = "You will build the weekly reports. " * 150
    rows = [f"J-{n},The chairman hires a salesman. {long if n < 3 else ''}" for n in range(1, 13)]
    run = keyless.client.start_files([("jobs.csv", "\n".join(["ref,text", *rows]).encode())])
    open_run(page, keyless, run)
    button(page, 'Dismiss all: gender: "chairman"').click()
    expect(page.locator(".verdict")).to_contain_text("12 findings dismissed")
    button(page, 'Accept all: gender: "salesman"').click()
    check_accessible(page)
    name, data = download_with(page, "Download spreadsheet with corrections")
    assert name == "jobs-report.csv"
    assert read_csv(data)[5]["fairsense_rewritten_text"].startswith("The chairman hires a salesp")

    button(page, "See the 12 documents").first.click()
    button(page, "List them all").click()
    page.get_by_label("Search").fill("weekly")
    numbers, dialog = page.locator(".rows tbody th"), page.locator("#row")
    expect(numbers).to_have_text(["2", "3"])
    page.locator("#sort-row").click()
    expect(numbers).to_have_text(["3", "2"])
    button(page, "Open row 3").click()
    expect(dialog.locator(".dismissed")).to_be_visible()
    assert dialog.evaluate("(it) => (it.scrollTop = 1000, it.scrollTop)") > 0
    page.go_back()
    expect(dialog).to_be_hidden()
    button(page, "Open row 2").click()
    expect(page.locator("#row-title")).to_contain_text("J-1")
    assert dialog.evaluate("(it) => it.scrollTop") == 0

    button(page, "Edit corrected text").click()
    page.get_by_label("Corrected text").fill("The chairman hires a seller for the weekly fair.")
    button(page, "Check again").click()
    expect(dialog.locator(".cured p")).to_have_text('Cured gender: "salesman"')
    button(page, "Close").click()
    expect(page.locator("#result .verdict")).to_contain_text("11 findings in 11 of 12")
    page.get_by_role("link", name="History").click()
    page.wait_for_url("**/runs")
    page.go_back()
    expect(page.get_by_label("Search")).to_have_value("weekly")
    expect(numbers).to_have_text(["3", "2"])


def test_retry_is_offered_only_where_it_can_help(page, keyless):
    damaged = keyless.client.start_file(("broken.pdf", b"%PDF-1.7 cut short"))
    page.goto(f"{keyless.url}/runs/{damaged.run_id}")
    expect(page.get_by_role("link", name="Start a new analysis")).to_be_visible()
    expect(page.locator("#retry")).to_be_hidden()


def test_a_choice_outlasts_the_retry_of_a_cancelled_batch(page, openai_service, llm):
    go_on = threading.Event()
    llm.script = lambda call: "Later." in call.text and go_on.wait(120) and None
    texts = [f"{fresh()} {planted(1)} {planted(2)}", f"Later. {fresh()} {planted(3)}"]
    run = openai_service.client.start_batch(texts)
    until(lambda: run.page().completed)
    run.cancel()
    run.wait()
    go_on.set()
    open_run(page, openai_service, run, "Cancelled")
    button(page, "Open row 1").click()
    button(page, "Dismiss finding 1").click()
    until(lambda: run.get().revision)
    page.keyboard.press("Escape")
    button(page, "Retry").click()
    settled(page)
    assert (run.get().tally.findings, run.get().tally.dismissed) == (2, 1)


def test_a_check_whose_key_was_erased_offers_no_retry(page, keyless):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        run = keyless.client.start_verify(VerifyRequest(base_url=url, model="gpt-4o", api_key=KEY))
        run.cancel()
        assert run.wait().status == "cancelled"
    page.goto(f"{keyless.url}/runs/{run.run_id}")
    expect(page.locator("#start-again")).to_have_text("Edit and run again")
    expect(page.locator("#start-again")).to_be_visible()
    expect(page.locator("#retry")).to_be_hidden()
