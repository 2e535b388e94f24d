import asyncio
import json
import multiprocessing
import pickle
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import fairsense
from fairsense import AsyncFairSense, BiasResult, FairSense, ResultMetadata, RiskResult
from fairsense.client.results import answer
from fairsense.contracts.runs import Item, PluginResult, Response
from fairsense.contracts.verify import ProbeResult, Verification
from fairsense.errors import (
    AuthError,
    ConflictError,
    FairSenseError,
    InputError,
    NotFoundError,
    SettingsError,
    UnavailableError,
)
from tests.harness import environment, stop_service_in
from tests.integration.listeners import Listener, webhook_settings

TEXT = "We need a young salesman <script>."
FOREIGN = "Wir suchen einen Verkäufer für unser Büro, der schon lange in diesem Beruf arbeitet."


def test_a_result_has_the_shape_that_fairsense_agentix_gives(keyless):
    result = keyless.client.analyze_text(TEXT, run_id="ticket-7", temperature=0.3, max_tokens=500)
    assert isinstance(result, BiasResult) and isinstance(result.metadata, ResultMetadata)
    assert (result.status, result["bias_detected"], result.errors) == ("success", True, [])

    first = result.bias_instances[0]
    assert isinstance(first, dict) and first["text_span"] == first.text_span == "young"
    assert not hasattr(first, "no_such_field")
    assert json.loads(json.dumps(result.bias_analysis))["bias_instances"][0] == dict(first.items())
    assert pickle.loads(pickle.dumps(result)) == result

    assert result.metadata.run_id == "ticket-7"
    wire = keyless.http.get(f"/v1/runs/{result.service_run_id}").json()["result"]["bias_result"]
    wire["metadata"]["run_id"] = "ticket-7"
    assert json.loads(result.model_dump_json()) == wire
    assert not keyless.client.analyze_text("We need a nurse.", "ticket-7").bias_detected
    assert fairsense.Settings().llm_provider == "local"


def test_risks_are_dicts_too():
    names = ["id", "subdomain", "risk_name", "description", "text", "category", "evidence"]
    risk = dict.fromkeys(names, "R1") | {"score": 1, "severity": "HIGH", "rank": 0}
    action = dict.fromkeys(["id", "risk_id", "action", "text", "source"], "A1")
    action |= {"function": "MAP", "link": "nist", "priority": "LOW", "score": 1, "rank": 0}
    found = {"risks": [risk | {"start_char": 0, "end_char": 1}], "html_table": "<table>"}
    found["rmf_recommendations"] = {"R1": [action]}
    result = answer(RiskResult, Response(workflow_id="risk", run_id="r", risk_result=found), None)
    assert json.loads(json.dumps(result.rmf_recommendations)) == {"R1": [action]}
    assert result.risks[0].rank == result.risks[0]["rank"] == 0
    assert result.metadata.run_id == "r" and "<table>" in result._repr_html_()


def test_every_result_shows_in_a_notebook_and_escapes_what_it_quotes(keyless):
    html = keyless.client.start(TEXT).result()._repr_html_()
    assert ">young</mark>" in html and "salesperson" in html and "<script>" not in html
    probe = ProbeResult(id="p", group="stream", status="fail", weight=1, reason="", evidence="<i>")
    for result in (
        Verification(probes=[probe]),
        PluginResult(note="<i>"),
        BiasResult(status="partial", warnings=["<i>"], image_base64='"><i>'),
        RiskResult(status="failed", errors=["<i>"]),
    ):
        assert "&lt;i&gt;" in result._repr_html_() and "<i>" not in result._repr_html_()
    assert "Partial:" in BiasResult(status="partial", warnings=["Unread."])._repr_html_()


def test_a_handle_follows_and_steers_its_run(keyless):
    run = keyless.client.start(TEXT, idempotency_key="handle", review=True)
    assert keyless.client.start(TEXT, idempotency_key="handle", review=True).run_id == run.run_id
    kinds = set()
    waiting = run.wait(lambda _: kinds.add(run.get(result=False).kind))
    assert (waiting.status, kinds) == ("waiting_review", {"bias_text"})

    run.review("refine", dismiss=[waiting.result.bias_result.bias_instances[0].id])
    assert [f.text_span for f in run.result().bias_result.bias_instances] == ["salesman"]
    assert run.cancel().status == "cancelled"
    with pytest.raises(FairSenseError, match="cancelled") as caught:
        run.result()
    again = keyless.client.run(caught.value.run_id)
    again.retry(review=False)
    assert again.wait().status == "completed"
    with pytest.raises(ConflictError):
        run.retry()

    events = list(run.events())
    assert [event.id for event in events] == list(range(1, len(events) + 1))
    assert list(run.events(after=len(events))) == []
    assert len(run.iteration(1).bias_result.bias_instances) == 2
    run.delete()
    with pytest.raises(NotFoundError):
        run.wait()


def test_a_listener_that_leaves_early_is_no_error(keyless):
    run = keyless.client.start(TEXT)
    run.wait()
    for _ in range(10):
        with keyless.http.stream("GET", f"/v1/runs/{run.run_id}/events"):
            pass
    assert list(run.events())
    assert "raised ExceptionGroup" not in keyless.log.read_text()


def test_an_empty_idempotency_key_is_no_key(keyless):
    request = {"json": {"content": TEXT}, "headers": {"Idempotency-Key": ""}}
    first, second = (keyless.http.post("/v1/analyze/start", **request).json() for _ in range(2))
    assert first["run_id"] != second["run_id"]


def test_a_batch_keeps_its_order_and_its_failed_rows(keyless):
    batch = keyless.client.start_batch([TEXT, " ", Item(content="We need a nurse.")])
    found = [(row.result.status, row.result.bias_detected) for row in batch.rows()]
    assert found == [("success", True), ("failed", None), ("success", False)]
    with pytest.raises(InputError, match="rows"):
        batch.result()


@pytest.mark.parametrize(
    ("ask", "says"),
    [
        (lambda client: client.analyze_text(TEXT, topk=3), "did you mean 'top_k'"),
        (lambda client: client.analyze_text(float("nan")), "not a float"),
        (lambda client: client.analyze_text(FOREIGN), "not in English"),
        (lambda client: client.analyze_text(TEXT, dry_run=True), "estimate"),
        (lambda client: client.analyze_image(bytearray(b"plain words")), "not a picture"),
        (lambda client: client.analyze_image(None), "path or its bytes"),
        (lambda client: client.analyze_file("no-such.pdf"), "Cannot read no-such.pdf"),
        (lambda client: client.start_batch(TEXT), "list of texts"),
        (lambda client: client.start_files("adverts.csv"), "list of files"),
        (lambda client: client.start(TEXT, idempotency_key="é\n1"), "printable ASCII"),
    ],
)
def test_a_mistake_gets_a_typed_error(keyless, ask, says):
    with pytest.raises(InputError, match=says):
        ask(keyless.client)


def test_one_client_serves_many_loops_and_a_forked_process(keyless):
    client = AsyncFairSense(keyless.url)

    async def several():
        async with client:
            results = await asyncio.gather(*(client.analyze_text(TEXT) for _ in range(3)))
        return len({result.service_run_id for result in results})

    assert asyncio.run(client.health()).status == asyncio.run(client.health()).status == "ok"
    assert asyncio.run(several()) == 3
    child = multiprocessing.get_context("fork").Process(target=keyless.client.health)
    child.start()
    child.join(60)
    assert child.exitcode == 0


class _Scripted(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append((self.path, self.headers["Idempotency-Key"]))
        status, body = next(self.server.script)
        if status:
            self.send_response(status)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            self.wfile.write(body.encode())

    do_POST = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


@pytest.fixture
def proxy():
    """Stands for whatever is between client and service. A status of None drops the connection."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Scripted) as server:
        server.seen, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def event(number, name):
    body = {"id": number, "run_id": "r", "timestamp": 0, "event": name}
    return 200, f"data: {json.dumps(body)}\n\n"


def test_a_lost_answer_is_asked_for_again_under_the_same_key(proxy):
    proxy.script = iter([(None, ""), (502, "<html>"), (429, ""), (200, '{"run_id": "r"}')])
    assert FairSense(proxy.url).start(TEXT).run_id == "r"
    assert len(proxy.seen) == 4 and len(set(proxy.seen)) == 1 and proxy.seen[0][1]


def test_a_stream_that_ends_early_is_picked_up_where_it_was(proxy):
    running = 200, '{"status": "running"}'
    proxy.script = iter([event(1, "progress"), running, (503, ""), event(2, "analysis_complete")])
    assert [each.id for each in FairSense(proxy.url).run("r").events()] == [1, 2]
    assert "after=1" in proxy.seen[-1][0]


def test_a_stream_ends_with_a_deleted_run_and_waiting_says_that_it_is_gone(proxy):
    gone = 404, '{"detail": "There is no run with that id.", "error_type": "NotFoundError"}'
    proxy.script = iter([event(1, "progress"), gone, event(1, "progress"), gone, gone])
    assert [each.id for each in FairSense(proxy.url).run("r").events()] == [1]
    with pytest.raises(NotFoundError):
        FairSense(proxy.url).run("r").wait()


def test_patience_and_timeouts_end(proxy):
    proxy.script = iter(lambda: (503, ""), None)
    with pytest.raises(UnavailableError, match="HTTP 503"):
        FairSense(proxy.url, patience=0.1).health()
    with pytest.raises(TimeoutError):
        FairSense(proxy.url).run("r").wait(print, timeout=0.1)
    proxy.script = iter(lambda: (None, ""), None)
    with pytest.raises(UnavailableError, match="cannot be reached"):
        FairSense(proxy.url, patience=0.1).health()
    proxy.script = iter(lambda: (401, '{"detail": "Send a key.", "error_type": "AuthError"}'), None)
    with pytest.raises(AuthError, match="Send a key"):
        FairSense(proxy.url).health()


@pytest.mark.parametrize("url", ["localhost:8000", "http://", "http://me:pw@host", "http://a:b"])
def test_a_wrong_url_is_named_at_once(url):
    with pytest.raises(SettingsError, match="FAIRSENSE_URL"):
        FairSense(url)


NOTEBOOK = """
import asyncio, sys, time, urllib.request
from fairsense import FairSense, Settings
from fairsense.service.local import running_service

async def cell():
    client = FairSense()
    first = client.analyze_text("We need a salesman.", callback_url=sys.argv[1])
    while running_service(Settings()):
        time.sleep(0.1)
    urllib.request.urlopen(sys.argv[1] + "/exited")
    print(first.bias_detected, client.run(first.service_run_id).get().status)

asyncio.run(cell())
"""


def test_the_local_service_in_a_loop_beside_a_users_modules_and_after_it_has_exited(tmp_path):
    for name in ("api.py", "worker.py", "workflows/__init__.py", "activities/__init__.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("raise SystemExit('this is the module of a user')")
    (tmp_path / "notebook.py").write_text(NOTEBOOK)
    with Listener() as listener:
        # The second attempt comes well after the service would have gone idle.
        answers = iter([(503, {"Retry-After": "3"}), (204, {})])
        listener.answers["/hooks"] = lambda: next(answers)
        settings = {"FAIRSENSE_IDLE_SECONDS": "1.5", "PYTHONPATH": str(tmp_path)}
        try:
            done = subprocess.run(
                [sys.executable, "notebook.py", f"{listener.url}/hooks"],
                env=environment(tmp_path / "home", **settings, **webhook_settings(listener)),
                cwd=tmp_path,
                capture_output=True,
                text=True,
            )
        finally:
            stop_service_in(tmp_path / "home")
    assert (done.stdout, done.stderr) == ("True completed\n", "")
    assert [each.path for each in listener.received] == ["/hooks", "/hooks", "/hooks/exited"]
