"""What the benchmarks share: a service, realistic text, a clock and a simulated LLM."""

import json
import random
import statistics
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil

from tests.fake_llm import FakeLlm, usual
from tests.harness import ROOT, LiveService

REASON = (
    "This wording ties the job to a trait that has no bearing on the work, so it tells able people "
    "that they are not wanted here and should not apply."
)


@contextmanager
def service(**settings):
    with tempfile.TemporaryDirectory() as folder:
        live = LiveService(Path(folder, "home"), **settings)
        try:
            yield live
        finally:
            live.stop()


def seconds(action, times=1):
    """The median wall time."""
    taken = []
    for _ in range(times):
        began = time.perf_counter()
        action()
        taken.append(time.perf_counter() - began)
    return statistics.median(taken)


def cpu_seconds(live):
    top = psutil.Process(live.process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (top, *top.children(recursive=True)))


def memory_mb(live):
    """The resident memory of each of the service's processes."""
    top, sizes = psutil.Process(live.process.pid), []
    for process in (top, *top.children(recursive=True)):
        with suppress(psutil.Error):
            sizes.append(process.memory_info().rss / 2**20)
    return sizes


@contextmanager
def largest_process(live):
    """Gives a list whose one item is the most that any process has held, in MB."""
    most, done = [0], threading.Event()

    def sample():
        while not done.wait(0.2):
            most[0] = max(most[0], *memory_mb(live))

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield most
    finally:
        done.set()


@cache
def _sentences():
    folder = ROOT / "training" / "bias" / "text" / "dev"

    def read(name):
        lines = (folder / name).read_text("utf-8").splitlines()
        return [line.split("\t")[2].replace("[[", "").replace("]]", "") for line in lines]

    return read("neutral.tsv") + read("workplace.tsv")[::4]


def sentence():
    """A sentence that is new to the detector; one in twelve is biased. No two are alike."""
    return f"{random.choice(_sentences()).rstrip('.')} (ref {random.randrange(10**6)})."


def prose(length):
    text = sentence()
    while len(text) < length:
        text += random.choice("     \n").replace("\n", "\n\n") + sentence()
    return text


def simulated_llm():
    """An endpoint that takes 0.4 s to its first token, and then gives 80 tokens a second."""

    def script(call):
        answer = usual(call)
        for finding in answer.get("findings", []):
            finding["reason"] = REASON
        read, written = len(json.dumps(call.body)) / 4, len(json.dumps(answer)) / 4
        time.sleep(0.4 + read / 20_000 + written / 80)
        return answer

    llm = FakeLlm()
    llm.script = script
    return llm
