"""Runs the real product for tests and benchmarks: `fairsense serve`, and the command line."""

import asyncio
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx2
import psutil
from temporalio.client import Client
from temporalio.contrib.pydantic import pydantic_data_converter

from fairsense import FairSense
from fairsense.service.state import read_state
from tests.setup_models import CAPTION_MODEL, OCR_FOLDER

ROOT = Path(__file__).parent.parent
COMMAND = str(Path(sys.executable).with_name("fairsense"))


def environment(home, **settings):
    """The caller's environment, less anything that would change what the product does."""
    foreign = re.compile(
        "FAIRSENSE_(?!CACHE_DIR)|TEMPORAL_|OPENAI_|ANTHROPIC_|LLM_VERIFY_|OTEL_|COLUMNS$"
    )
    return {
        **{name: value for name, value in os.environ.items() if not foreign.match(name)},
        "FAIRSENSE_HOME": str(home),
        "FAIRSENSE_OCR_MODEL_DIR": str(OCR_FOLDER),
        "FAIRSENSE_CAPTION_MODEL": CAPTION_MODEL,
        "FAIRSENSE_DRAIN_SECONDS": "1",
        **settings,
    }


def run_cli(env, *arguments, stdin=None, cwd=None, timeout=240):
    return subprocess.run(
        [COMMAND, *map(str, arguments)],
        env=env,
        cwd=cwd or Path(env["FAIRSENSE_HOME"]).parent,
        input=stdin or "",
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
    )


def until(condition, seconds=60):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return value


def stop_service_in(home):
    """End the service that a test's command started in its own home."""
    if (state := read_state(Path(home))) and (process := state.supervisor.find()):
        process.terminate()
        until(lambda: not state.supervisor.find())


class LiveService:
    """`fairsense serve` on its own home. `http` is a raw client, `client` the Python one."""

    def __init__(self, home, launcher=(), **settings):
        """`launcher` is a command that becomes the one which follows it."""
        self.launcher = launcher
        self.home, self.env = Path(home), environment(home, **settings)
        self.log = self.home.with_name(f"{self.home.name}.log")
        self.port = 0
        self.start()
        key = self.env.get("FAIRSENSE_API_KEY")
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self.http = httpx2.Client(base_url=self.url, headers=headers, timeout=240, trust_env=False)
        self.client = FairSense(self.url, key)

    def start(self):
        """Start, or start again on the same port."""
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.launcher, COMMAND, "serve", "--port", str(self.port)],
                env=self.env,
                cwd=self.home.parent,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        ready = re.search(r"http://127.0.0.1:(\d+)", self.process.stdout.readline())
        assert ready, self.log.read_text()
        self.url, self.port = ready[0], int(ready[1])

    def child(self, role):
        """The process of `api`, `worker` or `temporal`."""
        word = "start-dev" if role == "temporal" else role
        for process in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                if word in process.cmdline():
                    return process
        return None

    def kill(self):
        """SIGKILL every process of the service."""
        processes = [psutil.Process(self.process.pid)]
        for process in [*processes, *processes[0].children(recursive=True)]:
            with suppress(psutil.Error):
                process.kill()
        self.process.communicate()

    def stop(self):
        if self.process.poll() is None:
            self.process.terminate()
            self.process.communicate(timeout=60)

    def cli(self, *arguments, **how):
        return run_cli(self.env, *arguments, **how)

    def temporal(self, use):
        """Call an async function with a Temporal client, and return what it gives."""
        about = self.http.get("/v1/health").json()["temporal"]

        async def connected():
            client = await Client.connect(
                about["address"],
                namespace=about["namespace"],
                data_converter=pydantic_data_converter,
            )
            return await use(client)

        return asyncio.run(connected())

    def histories(self, run_id):
        """The history of every execution and child of a run."""

        async def fetch(client):
            listed = client.list_workflows(f"WorkflowId STARTS_WITH '{run_id}'")
            return [history async for history in listed.map_histories()]

        return until(lambda: self.temporal(fetch))

    def history_bytes(self, run_id):
        """All that Temporal holds of a run, with payloads as they are, for searching."""
        events = (event for history in self.histories(run_id) for event in history.events)
        return b"".join(event.SerializeToString() for event in events)
