"""Kills random processes under a mix of work: `python -m benchmarks.chaos [--kills N] [--seed S]`.

Users start, refine, review, cancel, retry and delete runs while any process of the service may get
SIGKILL. Each run must end as the same steps do on an undisturbed service, and no text may outlive
its run. The seed fixes the steps, the victims and the pauses, though not how they interleave.
"""

import argparse
import itertools
import random
import re
import sqlite3
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import httpx2
import psutil

from benchmarks.stories import MARK, PLANS, Story
from fairsense import FairSense
from fairsense.errors import FairSenseError
from tests.fake_llm import FakeLlm
from tests.harness import LiveService, until

USERS = 6
# Those that take longest to start again are killed least often.
VICTIMS = {"temporal": 8, "parser": 8, "worker": 4, "api": 3, "supervisor": 1}
# The lease on an upload, and then two sweeps.
ERASED_WITHIN_SECONDS = 60


class Chaos:
    def __init__(self, folder, seed):
        self.folder, self.seed = folder, seed
        self.stories, self.killed = {}, Counter()
        self._numbers, self._stop = itertools.count(), threading.Event()
        llm = FakeLlm()
        llm.script = self._answer
        (folder / "tmp").mkdir()
        self.live = LiveService(folder / "home", **llm.settings(), TMPDIR=str(folder / "tmp"))
        self.client = FairSense(self.live.url, patience=600)
        self.play(("file", "wait"))  # the second worker and a parser start on first use

    def _answer(self, call):
        story = self.stories[int(re.search(rf"{MARK}(\d+)", call.user)[1])]
        time.sleep(story.pause / 4)
        while story.is_held:
            time.sleep(0.1)

    def play(self, plan, pause=0):
        story = Story(*plan, next(self._numbers), pause)
        self.stories[story.number] = story
        try:
            return story, story.play(self.client)
        except (FairSenseError, TimeoutError) as error:
            return story, repr(error)

    def _use(self, user):
        chance, played = random.Random(f"{self.seed} user {user}"), []
        while not self._stop.is_set():
            played.append(self.play(chance.choice(PLANS), pause=chance.random()))
        return played

    def disturb(self, kills, seconds):
        """Kill up to four processes at a time, let the service come back, and go on."""
        chance, deadline = random.Random(self.seed), time.monotonic() + seconds
        with ThreadPoolExecutor(USERS) as pool:
            users = [pool.submit(self._use, user) for user in range(USERS)]
            try:
                while self.killed.total() < kills and time.monotonic() < deadline:
                    time.sleep(chance.uniform(0.5, 4))
                    count = chance.randint(1, 4)
                    for victim in chance.sample(list(VICTIMS), count, counts=VICTIMS.values()):
                        time.sleep(chance.uniform(0, 0.5))
                        if self.killed.total() < kills and self._kill(victim):
                            self.killed[victim] += 1
                    until(self._is_up, 300)
            finally:
                self._stop.set()
            return [played for user in users for played in user.result()]

    def _kill(self, victim):
        """Say whether there was such a process to kill."""
        if victim == "supervisor":
            self.live.process.kill()
            self.live.process.wait()
            self.live.start()
            return True
        process = self.live.child("worker" if victim == "parser" else victim)
        with suppress(psutil.Error):
            if process and victim == "parser":
                parsers = [
                    each for each in process.children() if "popen_loky" in str(each.cmdline())
                ]
                process = parsers[0] if parsers else None
            if process:
                process.kill()
                return True
        return False

    def _is_up(self):
        with suppress(httpx2.HTTPError):
            return self.live.http.get("/v1/health").is_success
        return False

    def listed(self):
        runs, offset = [], 0
        while offset is not None:
            page = self.client.runs(offset=offset)
            runs, offset = runs + page.runs, page.next_offset
        return {run.run_id for run in runs}

    def left_over(self, kept):
        """Each file that holds the text of a story other than those kept, once sweeps have run."""
        deadline, allowed = time.monotonic() + ERASED_WITHIN_SECONDS, {s.mark for s in kept}
        owners = {story.run.run_id for story in kept}
        while True:
            found = [path for path in self.folder.rglob("*") if _marks_in(path) - allowed]
            # Results are compressed, so what holds them is judged by its run.
            found += [path for path in self.folder.glob("home/blobs/*") if path.name not in owners]
            found += [f"The rows of {run_id}" for run_id in self._runs_with_rows() - owners]
            if not found or time.monotonic() > deadline:
                return [f"{path} outlived its run" for path in found]
            time.sleep(3)

    def _runs_with_rows(self):
        with closing(sqlite3.connect(self.live.home / "fairsense.db")) as database:
            return {
                run_id for (run_id,) in database.execute("SELECT DISTINCT run_id FROM batch_rows")
            }


def _marks_in(path):
    with suppress(FileNotFoundError, IsADirectoryError):
        return {mark.decode() for mark in re.findall(rf"{MARK}\d{{6}}".encode(), path.read_bytes())}
    return set()


def measure(chaos, kills, seconds):
    """Print what was done, and return the faults."""
    began = time.monotonic()
    disturbed = chaos.disturb(kills, seconds)
    print(f"{chaos.killed.total()} kills in {time.monotonic() - began:.0f} s: {dict(chaos.killed)}")
    plans = sorted({(story.input, story.script) for story, _ in disturbed})
    with ThreadPoolExecutor(USERS) as pool:
        calm = {(s.input, s.script): outcome for s, outcome in pool.map(chaos.play, plans)}
    faults = [
        f"{plan} failed undisturbed: {outcome}"
        for plan, outcome in calm.items()
        if outcome != "deleted" and outcome[0] not in ("completed", "cancelled")
    ]
    faults += [
        f"{story}: {outcome}, not {calm[story.input, story.script]}"
        for story, outcome in disturbed
        if outcome != calm[story.input, story.script]
    ]
    steps = Counter(step for story, _ in disturbed for step in story.script.split())
    print(f"{len(disturbed)} disturbed runs of {len(plans)} plans, with {dict(steps)}", flush=True)

    kept = [story for story in chaos.stories.values() if story.run and not story.is_deleted]
    strays = chaos.listed() ^ {story.run.run_id for story in kept}
    faults += [f"The run {run_id} was lost, started twice or not deleted" for run_id in strays]
    faults += chaos.left_over(kept)
    if not faults:
        with ThreadPoolExecutor(USERS) as pool:
            list(pool.map(lambda story: story.run.delete(), kept))
        faults += chaos.left_over([])
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=3600, help="stop killing after this long")
    parser.add_argument("--keep", type=Path, help="an empty folder for the home and the log")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        chaos = Chaos(arguments.keep or Path(scratch), arguments.seed)
        try:
            faults = measure(chaos, arguments.kills, arguments.seconds)
        finally:
            chaos.live.stop()
    print("\n".join(faults) or "Every run ended as an undisturbed one does, and no text was left.")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
