from playwright.sync_api import expect

from tests.web.steps import button, check_accessible, choose_files, settled, start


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
