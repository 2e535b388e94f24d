"""Commands on one home share one service, which starts and ends by itself."""

import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from temporalio.api.enums.v1 import TaskQueueType
from temporalio.api.taskqueue.v1 import TaskQueue
from temporalio.api.workflowservice.v1 import DescribeTaskQueueRequest

from fairsense.service.state import read_state
from tests.fake_llm import planted
from tests.harness import COMMAND, ROOT, LiveService, environment, until
from tests.texts import fresh


def test_commands_share_a_service_that_survives_them_and_then_exits(cli, tmp_path):
    for name in ("api", "worker"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong module ran')")

    def audit(_=None):
        return cli("analyze", "--text", "We need a salesman.", FAIRSENSE_IDLE_SECONDS="4")

    with ThreadPoolExecutor(3) as pool:
        assert all("salesperson" in done.stdout for done in pool.map(audit, range(3)))
    first = read_state(cli.home)
    first.supervisor.find().kill()
    assert "salesperson" in audit().stdout
    assert not any(child.find() for child in first.children)
    second = read_state(cli.home)
    assert len(json.loads(cli("runs", "list", "--format", "json").stdout)["runs"]) == 4
    until(lambda: not any(each.find() for each in (second.supervisor, *second.children)))


def test_text_never_goes_to_a_service_with_another_analyser(cli, llm, openai_service):
    refused = cli("analyze", "--text", fresh(), FAIRSENSE_HOME=str(openai_service.home))
    assert (refused.returncode, llm.calls) == (2, [])
    assert "Nothing was sent" in refused.stderr

    opened = threading.Event()
    llm.script = lambda call: opened.wait(90) and None
    run_id = cli("analyze", "--text", planted(7), "--detach", **llm.settings()).stdout.strip()
    assert "is busy" in cli("analyze", "--text", fresh()).stderr
    opened.set()
    assert planted(7) in cli("runs", "watch", run_id).stdout
    calls = len(llm.calls)
    keyless = cli("analyze", "--text", "We need a salesman.", OPENAI_API_KEY="unused")
    assert ("salesperson" in keyless.stdout, len(llm.calls)) == (True, calls)

    token = {"FAIRSENSE_API_ENABLE_SHUTDOWN_ENDPOINT": "true", "FAIRSENSE_API_SHUTDOWN_TOKEN": "t"}
    served = LiveService(cli.home, **token)
    assert served.client.run(run_id).get().status == "completed"
    assert "already running" in cli("serve").stderr
    children = psutil.Process(served.process.pid).children(recursive=True)
    assert served.http.post("/v1/shutdown").status_code == 403
    assert (
        served.http.post("/v1/shutdown", headers={"X-Shutdown-Token": "t"}).json()["status"]
        == "shutting_down"
    )
    assert served.process.wait(60) == 0
    assert not psutil.wait_procs(children, timeout=10)[1]


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"FAIRSENSE_LLM_PROVIDER": "openai"}, "Set FAIRSENSE_LLM_API_KEY"),
        ({"FAIRSENSE_MAX_ROWS": "plenty"}, "FAIRSENSE_MAX_ROWS"),
    ],
)
def test_wrong_settings_get_one_line(cli, settings, says):
    done = cli("analyze", "--text", "Hello there.", **settings)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert says in done.stderr


async def pollers(client):
    request = DescribeTaskQueueRequest(
        namespace=client.namespace,
        task_queue=TaskQueue(name="other-models"),
        task_queue_type=TaskQueueType.TASK_QUEUE_TYPE_ACTIVITY,
    )
    return [
        each.identity
        for each in (await client.workflow_service.describe_task_queue(request)).pollers
    ]


def test_an_outside_cluster_with_roles_run_by_hand(keyless, start_service):
    """`serve` on another home's Temporal, and more workers from `python worker.py`."""
    address = keyless.http.get("/v1/health").json()["temporal"]["address"]
    outside = {"TEMPORAL_ADDRESS": address, "FAIRSENSE_QUEUE_PREFIX": "other-"}
    service = start_service(**outside, FAIRSENSE_RETENTION_DAYS="0.00003")
    assert service.child("temporal") is None
    by_hand = subprocess.Popen(
        [sys.executable, "worker.py", "--queues", "models"], cwd=ROOT, env=service.env
    )
    try:
        assert service.client.analyze_text("We need a salesman.").bias_detected
        until(lambda: any(who.startswith(f"{by_hand.pid}@") for who in service.temporal(pollers)))
    finally:
        by_hand.terminate()
    assert by_hand.wait(30) == 0
    until(lambda: not service.client.runs().runs)  # past its retention
    until(lambda: not list((service.home / "blobs").iterdir()))

    env = environment(service.home, **outside)
    wrong = subprocess.run(
        [COMMAND, "worker", "--queues", "gpu"], env=env, capture_output=True, text=True
    )
    assert wrong.returncode == 2 and "llm, models, workflows" in wrong.stderr


def test_with_an_llm_the_worker_for_local_models_starts_when_it_is_needed(start_service, llm):
    service = start_service(**llm.settings())
    assert service.client.analyze_text(f"{fresh()} {planted(1)}").bias_detected
    assert (service.child("worker"), service.client.health().warnings) == (None, [])
    assert service.client.analyze_file(("a.html", f"<p>{planted(2)}</p>".encode())).bias_detected
    assert service.child("worker")
