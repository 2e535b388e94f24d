"""How quickly large results open in Chromium, and what their reports cost.

The results are put in the store directly, so this times the pages and not the analysis.
"""

import os
import shutil
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from benchmarks import common
from fairsense.reports.formats import BUILTIN as FORMATS
from fairsense.store.access import get_store
from tests.harness import LiveService, environment
from tests.reports import stored

seconds = partial(common.seconds, times=3)

CHARACTERS = 1_000_000
ROWS = int(os.environ.get("ROWS", 20_000))
FAIR = "You will build weekly reports and explain them to the board. "
BIASED = "We need a young salesman to win new accounts in the south west.\n"


def painted(page, selector):
    page.wait_for_function(f"() => document.querySelector({selector!r})")
    page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def pages(service, texts, batch):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()

        def visit(run, selector):
            page.goto(f"{service.url}/runs/{run.run_id}")
            painted(page, selector)

        def show_more():
            start = page.get_attribute("[data-start]", "data-start")
            page.click("[data-start]")
            painted(page, f".passage:nth-child({int(start) + 1})")

        def sort():
            with page.expect_response("**/view/rows?*"):
                page.click("#sort-findings")

        for findings, run in texts.items():
            taken = seconds(lambda run=run: visit(run, ".card"))
            print(f"open {CHARACTERS:,} characters, {findings:,} findings: {taken:.2f} s")
        print(f"show the next part of the last: {seconds(show_more):.2f} s")
        print(f"open {ROWS:,} rows: {seconds(lambda: visit(batch, '.rows')):.2f} s")
        print(f"sort {ROWS:,} rows: {seconds(sort):.2f} s")


def reports(service, batch):
    api = psutil.Process(service.child("api").pid)

    def size_of(name):
        with service.http.stream("GET", f"/v1/runs/{batch.run_id}/report?format={name}") as sent:
            return sum(map(len, sent.raise_for_status().iter_bytes()))

    with ThreadPoolExecutor() as pool:
        for name in FORMATS:
            start, most, size = time.perf_counter(), 0, pool.submit(size_of, name)
            while wait([size], timeout=0.02).not_done:
                most = max(most, api.memory_info().rss)
            print(
                f"{name} report of {ROWS:,} rows: {time.perf_counter() - start:.1f} s, "
                f"{size.result() / 1e6:.1f} MB, API process at most {most / 1e6:.0f} MB"
            )


def main():
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        settings = environment(home)
        os.environ.clear()
        os.environ.update(settings)
        get_store().database.migrate()
        texts = {}
        for spacing in (30, 3, 0):
            unit = FAIR * spacing + BIASED
            response = stored.audited((unit * (CHARACTERS // len(unit) + 1))[:CHARACTERS])
            texts[len(response.bias_result.bias_instances)] = stored.single(response)
        rows = [[f"J-{row}", FAIR if row % 2 else BIASED] for row in range(ROWS)]
        results = [stored.audited(BIASED), stored.audited(FAIR)] * (ROWS // 2)
        batch = stored.table(["reference", "description"], rows, results)
        service = LiveService(home)
        try:
            pages(service, texts, batch)
            reports(service, batch)
        finally:
            service.stop()


if __name__ == "__main__":
    main()
