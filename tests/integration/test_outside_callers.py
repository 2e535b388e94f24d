"""The thin client, and audits that another Temporal application asks for."""

import ast
import asyncio
import re
import subprocess
import sys
import tomllib
import uuid
from importlib.metadata import distributions

import pytest
from temporalio.client import WorkflowFailureError
from temporalio.contrib.pydantic import pydantic_data_converter
from temporalio.exceptions import CancelledError
from temporalio.service import RPCError
from temporalio.worker import Replayer

from fairsense import FairSense
from fairsense.contracts.bias import BiasResult
from fairsense.contracts.runs import Response
from fairsense.contracts.steps import Job
from fairsense.runs import audits
from fairsense.runs.results import write_response
from fairsense.store.access import get_store
from tests.harness import ROOT, until
from tests.integration.thin import install
from workflows.connection import sandbox
from workflows.registry import all_workflows

TEXT = "We need a young salesman."
FOREIGN = "Wir suchen einen Verkäufer für unser Büro, der schon lange in diesem Beruf arbeitet."


@pytest.fixture(scope="module")
def thin(tmp_path_factory):
    return install(tmp_path_factory.mktemp("thin"), "temporalio")


def run(python, *arguments, **env):
    return subprocess.run([python, "-I", *arguments], env=env, capture_output=True, text=True)


def test_the_thin_client_ships_only_what_it_needs(thin):
    [site] = thin.parents[1].glob("lib/*/site-packages")
    [client] = distributions(name="fairsense-client", path=[str(site)])
    whole = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert client.version == whole["version"]
    assert {re.match(r"\w+", each)[0] for each in client.requires} == {"httpx2", "pydantic"}

    files = [file for file in client.files if ".dist-info" not in file.parts[0]]
    assert {file.parts[:2] for file in files} == {
        ("fairsense", name)
        for name in ("__init__.py", "py.typed", "errors.py", "client", "contracts", "system")
    }
    shipped = {".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in files}
    for file in files:
        for node in ast.parse(file.read_text()).body:
            names = [each.name for each in node.names] if isinstance(node, ast.Import) else []
            for name in [node.module] if isinstance(node, ast.ImportFrom) else names:
                light = {*sys.stdlib_module_names, "httpx2", "pydantic"}
                assert name in shipped or name.partition(".")[0] in light, (file, name)


def test_the_thin_client_works_and_says_when_it_needs_a_service(thin, confined):
    program = f"from fairsense import *; print(FairSense().analyze_text({TEXT!r}).risk_level)"
    done = run(thin, "-c", program, FAIRSENSE_URL=confined.url, FAIRSENSE_API_KEY="first-key")
    assert done.stdout == "medium\n", done.stderr
    assert "SettingsError: Name a service" in run(thin, "-c", program).stderr


def test_the_example_application_runs_an_audit_as_a_child(thin, confined):
    address = confined.client.health().temporal.address
    done = run(thin, ROOT / "examples/temporal_caller.py", TEXT, TEMPORAL_ADDRESS=address)
    said = re.fullmatch(r"Held back by run (\S+): young, salesman\n", done.stdout)
    assert said, done.stderr

    [listed] = confined.client.runs(search=said[1]).runs
    assert (listed.kind, listed.status, listed.title) == ("bias_text", "completed", TEXT)
    handle = confined.client.run(said[1])
    handle.refine(types=["age"])
    assert len(handle.result().bias_result.bias_instances) == 1


class Caller:
    """Starts `fairsense.Audit` with plain JSON, as a program in any language could."""

    def __init__(self, service, request, api_key=None):
        self._service, self._id = service, f"caller-{uuid.uuid4()}"
        started = service.temporal(
            lambda client: client.start_workflow(
                "fairsense.Audit", request, id=self._id, task_queue="fairsense-workflows"
            )
        )
        self._client = FairSense(service.url, api_key) if api_key else service.client
        self.run = self._client.run(started.result_run_id)

    def do(self, action):
        def act(client):
            handle = client.get_workflow_handle(self._id, result_type=Response)
            return asyncio.wait_for(getattr(handle, action)(), 60)

        return self._service.temporal(act)

    def failure(self):
        with pytest.raises(WorkflowFailureError) as caught:
            self.do("result")
        return caught.value.cause

    def wait_for_review(self):
        until(lambda: self._client.runs("waiting_review", search=self.run.run_id).runs)


def test_an_audit_waits_for_its_tenants_review_and_is_erased_with_its_run(confined):
    request = {"content": TEXT, "tenant": "acme", "options": {"review": True}}
    caller = Caller(confined, request, "acme-key")
    caller.wait_for_review()
    assert not confined.client.runs(search=caller.run.run_id).runs
    caller.run.review("accept", dismiss=[caller.run.result().bias_result.bias_instances[0].id])
    assert [f.text_span for f in caller.do("result").bias_result.bias_instances] == ["salesman"]

    async def replay(history):
        how = {"workflow_runner": sandbox(), "data_converter": pydantic_data_converter}
        await Replayer(workflows=all_workflows(), **how).replay_workflow(history)

    asyncio.run(replay(caller.do("fetch_history")))

    def is_gone():
        try:
            return not caller.do("describe")
        except RPCError:
            return True

    caller.run.delete()
    until(is_gone)


@pytest.mark.parametrize(
    ("request_", "says"),
    [
        ({"content": TEXT, "options": {"topk": 1}}, "did you mean 'top_k'"),
        ({"content": TEXT, "tenant": "nobody"}, "FAIRSENSE_API_KEYS"),
        ({"content": FOREIGN}, "not in English"),
        (7, "valid dictionary"),
    ],
)
def test_a_bad_request_fails_the_audit_with_a_typed_error(confined, request_, says):
    error = Caller(confined, request_).failure()
    assert (error.type, error.non_retryable) == ("InputError", True) and says in error.message


@pytest.mark.parametrize("action", ["cancel", "terminate"])
def test_stopping_the_audit_cancels_its_run(confined, action):
    caller = Caller(confined, {"content": TEXT, "options": {"review": True}})
    caller.wait_for_review()
    caller.do(action)
    until(lambda: caller.run.get().status == "cancelled")
    assert action == "terminate" or isinstance(caller.failure(), CancelledError)


def test_an_audit_outlives_a_terminated_child_and_waits_for_the_refinement(confined):
    caller = Caller(confined, {"content": TEXT, "options": {"review": True}})
    caller.wait_for_review()
    confined.temporal(lambda client: client.get_workflow_handle(caller.run.run_id).terminate())
    caller.run.refine(types=["age"], review=False)
    assert [f.text_span for f in caller.do("result").bias_result.bias_instances] == ["young"]


def test_a_result_too_large_for_temporal_is_made_smaller_or_refused():
    run_id, store = str(uuid.uuid4()), get_store()
    store.database.migrate()
    asked = audits.Asked(run_id=run_id, request={"content": TEXT})
    assert audits.admit(asked) == audits.admit(asked) == audits.state(run_id)
    store.runs.change(run_id, status="completed", result_turn=1)

    def state(**fields):
        result = BiasResult(bias_detected=True, **fields)
        response = Response(workflow_id="bias_text", run_id=run_id, bias_result=result)
        write_response(Job(run_id=run_id, kind=""), response)
        return audits.state(run_id)

    slim = state(text="a" * audits.LARGEST_RESULT).response.bias_result
    assert (slim.bias_detected, slim.text) == (True, None) and run_id in slim.warnings[0]
    failure = state(summary="a" * audits.LARGEST_RESULT).failure
    assert failure.type == "LimitError" and run_id in failure.message
