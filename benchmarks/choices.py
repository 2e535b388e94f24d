"""What it costs to check an edited advert again, and to make one choice in a large result."""

import shutil
from itertools import count

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.common import seconds, sentence, service
from tests import stored_files
from tests.harness import ROOT

ADVERT = (ROOT / "examples" / "job_advert.txt").read_text()
BIASED = "We need a salesman to win new accounts in the south west.\n"
FINDINGS = ROWS = 5000
TIMES = 11


def cost(action, times=TIMES):
    """The median wall time, and the mean processor time of the client, service and browser."""
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]

    def used():
        return sum(sum(each.cpu_times()[:2]) for each in processes if each.is_running())

    before, taken = used(), seconds(action, times)
    return f"{taken:.3f} s ({(used() - before) / times:.3f} s of processor time)"


def rechecks(live):
    run = live.client.start(ADVERT)
    run.choose(dismiss=[run.result().bias_result.bias_instances[0].id])
    new = cost(lambda: live.client.start(ADVERT + sentence()).result())
    again = cost(lambda: (run.recheck(ADVERT + sentence()), run.result()))
    print(f"an advert through Python: a new run {new}; checked again {again}")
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

        print(f"checked again on its page: {cost(check)}")


def stored_bytes(live, run):
    return stored_files.size(live.home / "blobs" / run.run_id)


def choices(live):
    run = live.client.start(BIASED * FINDINGS)
    ids = [each.id for each in run.result().bias_result.bias_instances]
    before = stored_bytes(live, run)
    first = cost(lambda: run.choose(dismiss=[ids.pop()]), 1)
    later = cost(lambda: run.choose(dismiss=[ids.pop()]))
    print(
        f"one of {FINDINGS:,} findings: the first {first}; then {later}; "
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

    print(f"one finding among {ROWS:,} rows: {cost(in_row)}")
    [wording] = batch.wordings()
    print(f"a wording in all of them: {cost(lambda: batch.choose(dismiss=[wording.id]), 1)}")


if __name__ == "__main__":
    with service() as live:
        rechecks(live)
        choices(live)
