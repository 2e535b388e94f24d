"""What the journeys do and check again and again."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

MARKUP = '<img src=x onerror="alert(1)">'
DESK, PHONE = {"width": 1280, "height": 800}, {"width": 340, "height": 700}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def start(page):
    button(page, "Start analysis").click()
    page.wait_for_url("**/runs/*")


def settled(page, status="Completed"):
    expect(page.locator("#status")).to_have_text(status)
    expect(page.locator(".method")).to_be_visible()


def choose_files(page, **files):
    page.locator("[name=files]").set_input_files(
        [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    )


def downloaded(page, format):
    page.get_by_text("Download report").click()
    with page.expect_download() as waiting:
        page.locator(f"[data-format={format}]").click()
    return Path(waiting.value.path()).read_bytes()


def check_accessible(page):
    """In the dark on a phone, and in the light at a desk: no axe finding, no sideways scrolling."""
    page.evaluate(Axe().axe_script)
    # The markup is the same in both, so the phone needs only the rules on colour and layout.
    looks = {"runOnly": ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]}
    for scheme, size, rules in (("dark", PHONE, looks), ("light", DESK, {})):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(size)
        options = rules | {"resultTypes": ["violations"]}
        found = page.evaluate("(how) => axe.run(how).then((it) => it.violations)", options)
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
        assert page.evaluate("() => document.documentElement.scrollWidth") <= size["width"]
    assert page.locator("img[src=x]").count() == 0
