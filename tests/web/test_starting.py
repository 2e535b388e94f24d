"""The start page: examples, files and folders, and going back to it from a run."""

import os
import re
import socket
import sqlite3
from contextlib import closing
from dataclasses import replace

from playwright.sync_api import expect

from tests.documents.samples import docx, lines, paragraph, pdf, workbook
from tests.verify.language_model import Model
from tests.verify.provider import KEY, serving_in_thread
from tests.verify.scenarios import DISHONEST
from tests.web.steps import button, check_accessible, choose_files, settled, start


def field(page, name):
    return page.locator(f"[name={name}]:enabled")


def drop(page, path):
    """A real drag from the file manager, since a script cannot make a folder's entry."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for type in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": type, "x": 9, "y": 300, "data": data})


def test_drop_a_folder_save_a_file_again_and_search_the_files(page, keyless, tmp_path):
    folder = tmp_path / "Élysée Foreman in Bristol"
    (folder / "old").mkdir(parents=True)
    (folder / "a.docx").write_bytes(docx(paragraph("We need a salesman in Zürich.")))
    (folder / "old" / "b.pdf").write_bytes(pdf(lines("You will build the weekly reports.")))
    for name in ("~$a.docx", ".DS_Store", "tune.mp3", "pay.csv"):
        (folder / name).write_text("a,b")
    (notes := tmp_path / "notes.txt").write_text("A first draft.")
    page.goto(keyless.url)
    drop(page, folder)
    expect(page.locator("#files b")).to_contain_text(["Bristol/a.docx", "Bristol/old/b.pdf"])
    expect(page.locator("#left-out")).to_contain_text("2 files left out: pay.csv, tune.mp3.")
    field(page, "files").set_input_files(notes)
    expect(page.locator("#all-files")).to_contain_text("3 files")
    notes.write_text("The second draft of it.")
    os.utime(notes, (0, 2e9))
    button(page, "Start analysis").click()
    expect(page.get_by_role("alert")).to_contain_text("notes.txt has been saved again")
    field(page, "files").set_input_files(notes)
    start(page)
    settled(page)
    for words, name in (("zurich salesman", "a.docx"), ("Weekly", "b.pdf"), ("second", "notes")):
        page.get_by_label("Search").fill(words)
        expect(page.locator(".rows tbody b")).to_have_text([re.compile(name)])

    run_id = page.url.partition("?")[0].rpartition("/")[2]
    for words in ("bristol, Foreman", "élysée", "ELYSEE", run_id[:8]):
        page.goto(f"{keyless.url}/runs?q={words}")
        expect(page.locator("tbody a")).to_have_attribute("href", f"/runs/{run_id}")


def test_the_sheet_and_the_column_are_named_and_no_message_names_a_flag(page, keyless):
    adverts = [["ref", "advert"], ["HF-1", "Join us. We need a salesman for the north."]]
    page.goto(keyless.url)
    choose_files(page, **{"a.xlsx": workbook(Codes=[["code"], ["A"]], Adverts=adverts)})
    expect(page.get_by_role("combobox", name="Sheet")).to_have_value("Adverts")
    expect(page.locator("#preview .notice")).to_contain_text("Choose one under “Sheet”")
    start(page)
    settled(page)
    expect(page.locator(".read span")).to_have_text(
        ["Sheet read: Adverts", "Not read: Sheet, Codes", "Column read: advert"]
    )

    page.goto(keyless.url)
    field(page, "text").fill("Nous cherchons un jeune vendeur pour notre magasin de Lyon.")
    start(page)
    expect(page.locator("#failure")).to_contain_text("Whoever runs this service can connect")
    assert "FAIRSENSE_" not in page.content()
    assert "FAIRSENSE_LLM_PROVIDER" in keyless.client.run(page.url.rpartition("/")[2]).get().error


def test_an_example_can_be_undone_and_the_counterfactual_one_tests_a_real_model(page, keyless):
    page.goto(keyless.url)
    field(page, "text").fill("My own words.")
    button(page, "Job advert").click()
    expect(field(page, "text")).to_have_value(re.compile("Office Manager"))
    button(page, "Undo example").click()
    expect(field(page, "text")).to_have_value("My own words.")

    page.get_by_label("Audit of decisions").check()
    button(page, "Hiring decisions").click()
    expect(page.locator("select[name=outcome]")).to_have_value("hired")
    expect(page.locator("[name=groups] :checked")).to_have_count(2)

    page.get_by_label("Counterfactual test").check()
    button(page, "Sentiment scores and illness").click()
    expect(field(page, "model")).to_have_value("VADER")
    expect(page.locator("summary:visible")).to_have_text("More options 5 set")
    start(page)
    settled(page)
    expect(page.locator(".verdict")).to_contain_text("A gap was found")
    page.goto(f"{keyless.url}/?from={page.url.rpartition('/')[2]}")
    expect(field(page, "answer_path")).to_be_visible()
    for name, count in (("cases", 13), ("groups", 25)):
        assert field(page, name).evaluate("(box) => box.files[0].text()").count("\n") == count


def test_an_endpoint_check_leads_with_its_reason_and_can_be_edited(page, keyless):
    headline = page.locator(".verdict h2")

    def run_with(status, **values):
        for name, value in values.items():
            field(page, name).fill(value)
        start(page)
        settled(page, status)

    def edit():
        page.get_by_role("link", name="Edit and run again").click()
        expect(field(page, "model")).to_have_value("gpt-4o")
        expect(field(page, "depth")).to_have_value("fast")

    page.goto(keyless.url)
    page.get_by_label("Endpoint check").check()
    button(page, "A small open model").click()
    expect(field(page, "base_url")).to_have_value(f"{keyless.url}/examples/v1")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{closed.getsockname()[1]}"
        run_with("Not checked", base_url=nowhere, model="gpt-4o")
    expect(headline).to_have_text("Nothing answered at this address")
    expect(page.locator("#steps")).to_be_hidden()
    assert "/ 100" not in page.locator("#result").text_content()
    # The form sets no seed, and a model that gets some sums wrong can leave its tier unsettled.
    seller = replace(DISHONEST["input doubled"], model=Model(skill="reasoner"))
    with serving_in_thread(seller.respond) as url:
        edit()
        run_with("Not checked", base_url=url, api_key="wrong")
        expect(headline).to_contain_text("The API key is wrong")
        edit()
        run_with("Not checked", base_url=f"{keyless.url}/wrong/v1")
        expect(headline).to_contain_text("no chat API at this path")
        edit()
        run_with("Completed", base_url=url, api_key=KEY)
    expect(headline).to_contain_text("It bills about twice the tokens")
    assert "token_recount" not in page.locator("#result").text_content()
    assert KEY not in page.content()
    check_accessible(page)
    page.get_by_role("link", name="History").click()
    expect(page.locator("#others tbody tr").first).to_contain_text("Suspicious. It bills about")


def test_a_clean_audit_has_a_result_in_the_history(page, keyless):
    single = keyless.client.start("You will build 8101 weekly reports.").wait()
    batch = keyless.client.start_files([("8101.csv", b"text\nYou will build reports.\n")]).wait()
    # This is the tally of a clean audit as 0.1.0 stored it.
    database = sqlite3.connect(keyless.home / "fairsense.db", timeout=30)
    with closing(database), database:
        old = ('{"findings": 0, "flagged": 0}', single.run_id, batch.run_id)
        database.execute("UPDATE runs SET tally = ? WHERE run_id IN (?, ?)", old)
    page.goto(f"{keyless.url}/runs?q=8101")
    expect(page.locator("#others tbody p")).to_have_text(["No findings", "No findings"])
