"""What it costs to check an edited advert again, and to make one choice in a large result."""

import shutil
from itertools import count

from playwright.sync_api import sync_playwright

from benchmarks.common import seconds, sentence, service
from tests.harness import ROOT

ADVERT = (ROOT / "examples" / "job_advert.txt").read_text()
BIASED = "We need a salesman to win new accounts in the south west.\n"
FINDINGS = ROWS = 5000
TIMES = 11


def rechecks(live):
    run = live.client.start(ADVERT)
    run.choose(dismiss=[run.result().bias_result.bias_instances[0].id])
    new = seconds(lambda: live.client.start(ADVERT + sentence()).result(), TIMES)
    again = seconds(lambda: (run.recheck(ADVERT + sentence()), run.result()), TIMES)
    print(f"an advert through Python: a new run {new:.2f} s, checked again {again:.2f} s")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"{live.url}/runs/{run.run_id}")
        page.click("[data-mode=edit]")
        turns = count(run.get().turn + 1)

        def check():
            page.fill(".editor textarea", ADVERT + sentence())
            page.keyboard.press("Control+Enter")
            drawn = f"[data-turn='{next(turns)}'] ~ * [data-check]:not([aria-busy])"
            page.wait_for_function("(drawn) => document.querySelector(drawn)", arg=drawn)

        print(f"checked again on its page: {seconds(check, TIMES):.2f} s")


def stored_bytes(live, run):
    files = (live.home / "blobs" / run.run_id).rglob("*")
    return sum(path.stat().st_size for path in files if path.is_file())


def choices(live):
    run = live.client.start(BIASED * FINDINGS)
    ids = [each.id for each in run.result().bias_result.bias_instances]
    before = stored_bytes(live, run)
    first = seconds(lambda: run.choose(dismiss=[ids.pop()]))
    later = seconds(lambda: run.choose(dismiss=[ids.pop()]), TIMES)
    print(
        f"one of {FINDINGS:,} findings: the first {first:.3f} s, then {later:.3f} s, "
        f"{stored_bytes(live, run) - before} bytes of blobs"
    )
    batch = live.client.start_batch([BIASED] * ROWS)
    batch.wait()
    rows = [
        (n, it.bias_result.bias_instances[0].id) for n, it in enumerate(batch.page().results, 1)
    ]

    def in_row():
        row, finding = rows.pop()
        batch.choose(dismiss=[finding], row=row)

    print(f"one finding among {ROWS:,} rows: {seconds(in_row, TIMES):.3f} s")
    [wording] = batch.wordings()
    print(f"a wording in all of them: {seconds(lambda: batch.choose(dismiss=[wording.id])):.3f} s")


if __name__ == "__main__":
    with service() as live:
        rechecks(live)
        choices(live)
