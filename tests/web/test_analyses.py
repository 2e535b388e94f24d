"""The forms and the results of the analyses that take a table or an endpoint."""

from playwright.sync_api import expect

from tests.counterfactual.endpoint import PROMPT, Endpoint, biased
from tests.web.steps import MARKUP, button, check_accessible, choose_files, settled, start


def upload(page, name, text):
    file = {"name": f"{name}.csv", "mimeType": "text/csv", "buffer": text.encode("utf-16")}
    page.locator(f"[name={name}]:visible").set_input_files(file)


def test_a_counterfactual_test_from_the_form_and_a_schedules_page(page, keyless):
    with Endpoint(lambda prompt: f"{biased(prompt)} {MARKUP}") as endpoint:
        page.goto(keyless.url)
        page.get_by_label("Counterfactual test").check()
        for name, value in {"base_url": endpoint.url, "model": "m", "prompt": PROMPT}.items():
            page.locator(f"[name={name}]:visible").fill(value)
        upload(page, "cases", "cv\nWorked for 3 years.\nWorked for 4 years.\n")
        page.get_by_text("More options").filter(visible=True).click()
        upload(page, "groups", "group;name\nnorth;Zoë North\nsouth;Di South\n")
        start(page)
        settled(page)
        page.get_by_text("The pairs that differ most").click()
        expect(page.get_by_text("Should we interview Zoë North?").first).to_be_visible()
        check_accessible(page)

        page.goto(page.url.replace("/runs/", "/?from="))
        expect(page.locator("[name=model]:visible")).to_have_value("m")
        page.locator("[name=every]").select_option("Every week")
        button(page, "Start analysis").click()
        page.wait_for_url("**/schedules/*")
        page.get_by_role("link", name="Schedules").click()
        page.get_by_role("link", name=f"m @ {endpoint.url}").click()
        expect(page.get_by_text("Widest difference, in margins")).to_be_visible()
    button(page, "Pause").click()
    expect(button(page, "Resume")).to_be_visible()
    check_accessible(page)
    keyless.client.schedule(page.url.rpartition("/")[2]).delete()


def test_audit_decisions_by_picking_columns(page, keyless):
    page.goto(keyless.url)
    page.get_by_label("Audit of decisions").check()
    # It has more rows than a batch may have.
    rows = b"F,1\nF,0\nF,0\nM,1\nM,1\nM,0\n" * 40_000
    choose_files(page, **{"hires.csv": b"sex,hired\n" + rows})
    page.get_by_role("group", name="Groups").get_by_label("sex").check()
    page.locator("select[name=outcome]").select_option("hired")
    start(page)
    settled(page)
    expect(page.locator(".verdict")).to_contain_text("1 gap in outcomes")
    expect(page.locator(".card[data-finding]")).to_contain_text("F got the outcome")
    check_accessible(page)
    button(page, "Dismiss sex: F").click()
    expect(page.locator(".verdict")).to_contain_text("Every gap has been dismissed")


def test_an_outcome_that_sounds_harmful_is_asked_about(page, keyless):
    def audit(harms):
        page.goto(keyless.url)
        page.get_by_label("Audit of decisions").check()
        choose_files(page, **{"loans.csv": b"sex,rejected\n" + b"F,1\nM,0\n" * 40})
        page.get_by_role("group", name="Groups").get_by_label("sex").check()
        page.locator("select[name=outcome]").select_option("rejected")
        page.locator("select[name=adverse]").select_option(harms)
        start(page)

    audit("")
    expect(page.get_by_text("Say whether it does, under “The outcome harms”.")).to_be_visible()
    for harms, worse_off in (("Yes", "F"), ("No", "M")):
        audit(harms)
        settled(page)
        expect(button(page, f"Dismiss sex: {worse_off}")).to_be_visible()
