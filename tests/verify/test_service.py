"""Checks through the real service: HTTP, the Python client and the command line."""

import asyncio
import json
from collections import Counter
from dataclasses import replace

import pytest

from fairsense.contracts.verify import VerifyRequest
from fairsense.errors import ForbiddenError, InputError
from tests.harness import LiveService, run_cli, until
from tests.in_process import call_cli
from tests.stored_files import copies
from tests.verify.provider import KEY, serving_in_thread
from tests.verify.scenarios import DISHONEST, GPT, HONEST, probe


def test_a_check_runs_in_stages_and_keeps_an_echoed_key_out_of_everything(keyless):
    provider = replace(DISHONEST["any model name"], echoes_key=True, first_token=0.03)
    with serving_in_thread(provider.respond) as url:
        options = {"seed": 3, "concurrency": 4}
        body = {"base_url": url, "model": "gpt-4o", "api_key": KEY, "options": options}
        handle = keyless.client.run(keyless.http.post("/v1/verify", json=body).json()["run_id"])
        run = handle.wait()
    result = run.result.verification
    assert (result.authenticity, result.gates, result.seed) == ("suspicious", ["invalid_model"], 3)
    assert [iteration.passed for iteration in run.iterations] == [False, True]
    assert run.usage.input_tokens == result.billing.input_tokens > 0

    events = [event.context for event in handle.events() if event.event == "verify_probe"]
    groups = [probe(result, event["probe"]).group for event in events if event["round"] == 1]
    assert (len(groups), set(groups[:12])) == (40, {"contract"})
    assert "invalid_model" in [event["probe"] for event in events if event["round"] == 2]
    assert 1 < max(active for _, active in provider.overlaps) <= 4
    assert {active for prompt, active in provider.overlaps if "80 words" in prompt} == {1}

    kept = [keyless.history_bytes(run.run_id), run.model_dump_json().encode()]
    assert "[key removed]" in run.model_dump_json()
    assert not any(KEY.encode() in data for data in (*kept, keyless.log.read_bytes()))
    assert not copies(keyless.home, KEY)
    assert not list(keyless.home.rglob(f"{run.run_id}/secret/*"))


@pytest.mark.parametrize(
    ("route", "body", "said"),
    [
        ("verify", {}, "no endpoint"),
        ("verify", {"options": {"lang": "zh"}}, "没有可检测的端点"),
        ("verify", {"base_url": "nowhere", "model": "m", "api_key": KEY}, "give a URL"),
        ("verify", {"options": {"dept": "fast"}}, "did you mean 'depth'"),
        ("analyze", {"content": "{}", "input_type": "verify"}, "POST it to /v1/runs"),
    ],
)
def test_a_bad_request_is_refused(keyless, route, body, said):
    response = keyless.http.post(f"/v1/{route}", json=body)
    assert (response.status_code, said in response.json()["detail"]) == (422, True)
    assert KEY not in response.text


def test_the_command_reads_its_settings_and_writes_both_reports(keyless, tmp_path):
    provider = replace(HONEST["official OpenAI"], answers_as="gpt-4o <b>")
    with serving_in_thread(provider.respond) as url:
        settings = f"LLM_VERIFY_BASE_URL={url}\nLLM_VERIFY_API_KEY='{KEY}'\n"
        (tmp_path / ".env").write_text(settings, encoding="utf-8-sig")
        env = keyless.env | {"LLM_VERIFY_MODEL": "gpt-4o", "LC_ALL": "zh_CN.UTF-8"}
        flags = ["--only", "contract,channel", "--json", "new/result.json"]
        done = run_cli(env, "verify", *flags, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "真伪: 正品" in done.stdout
    result = json.loads((tmp_path / "new/result.json").read_text())["verification"]
    assert (result["authenticity"], result["origin"]) == ("authentic", "official")
    [report] = (path.read_text() for path in tmp_path.glob("*.html"))
    assert "判定过程" in report and "gpt-4o &lt;b&gt;" in report
    assert "<b>" not in report and KEY not in report


@pytest.mark.parametrize(
    ("provider", "code", "authenticity"),
    [
        (DISHONEST["any model name"], 2, "suspicious"),
        (replace(GPT, key="other"), 1, "inconclusive"),
    ],
)
def test_the_command_exits_by_the_verdict(keyless, provider, code, authenticity):
    with serving_in_thread(replace(provider).respond) as url:
        endpoint = ["--base-url", url, "--model", "gpt-4o", "--api-key", KEY]
        done = call_cli(
            keyless.env, "verify", *endpoint, "--only", "invalid_model", "--format", "json"
        )
    assert done.returncode == code, done.stderr
    assert json.loads(done.stdout)["verification"]["authenticity"] == authenticity


def test_a_counterfeit_endpoint_is_a_finding_everywhere(keyless):
    provider = replace(DISHONEST["another family, sold as GPT"])
    with serving_in_thread(provider.respond) as url:
        request = {"base_url": url, "model": provider.name, "api_key": KEY}
        handle = keyless.client.start_run("verify", request, only=["self_id"], seed=2)
        run = handle.wait()
    assert (run.tally.outcome, run.tally.by_severity["high"]) == ("counterfeit", 2)
    query = f"WorkflowId='{run.run_id}' AND FairSenseOutcome='findings'"
    until(lambda: keyless.temporal(lambda client: client.count_workflows(query)).count)
    fair = keyless.client.start("We build bridges.").wait()
    assert b"findings in 1 of 2 documents" in handle.report("markdown", [fair.run_id])
    with pytest.raises(InputError, match="unknown name 'depth'"):
        handle.refine(depth="fast")


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """A service with API keys, a provider of its own and one listed endpoint."""
    own, listed = replace(GPT), replace(GPT, name="gpt-4o-mini", answers_as=None, key=None)
    with (
        serving_in_thread(own.respond) as own_url,
        serving_in_thread(lambda *request: listed.respond(*request)) as listed_url,
    ):
        service = LiveService(
            tmp_path_factory.mktemp("verify") / "home",
            FAIRSENSE_API_KEYS="team:team-key-0123456789",
            FAIRSENSE_API_KEY="team-key-0123456789",
            FAIRSENSE_VERIFY_ALLOWED_URLS=listed_url,
            FAIRSENSE_LLM_PROVIDER="openai",
            FAIRSENSE_LLM_MODEL_NAME="gpt-4o",
            FAIRSENSE_LLM_BASE_URL=f"{own_url}/v1",
            FAIRSENSE_LLM_API_KEY=KEY,
        )
        yield service, listed, listed_url
        service.stop()


def test_with_no_endpoint_named_it_checks_its_provider(world):
    result = world[0].client.verify(only=["missing_auth"])
    assert (result.model, probe(result, "missing_auth").status) == ("gpt-4o", "pass")


def test_an_unlisted_endpoint_is_sent_nothing(world):
    unlisted = replace(GPT)
    with serving_in_thread(unlisted.respond) as url, pytest.raises(ForbiddenError):
        world[0].client.verify(url, "gpt-4o")
    assert unlisted.requests == []


def test_a_crash_repeats_no_finished_probe(world):
    service, listed, url = world
    respond, stalled = listed.respond, []

    async def stall_once(method, path, headers, body):
        if b"80 words" in body and not stalled:
            stalled.append(len(listed.requests))
            await asyncio.Event().wait()
        return await respond(method, path, headers, body)

    listed.respond = stall_once
    request = VerifyRequest(base_url=url, model=listed.name, options={"seed": 1})
    handle = service.client.start_verify(request)
    until(lambda: stalled)
    service.kill()
    service.start()
    result = handle.result().verification
    assert result.authenticity == "third_party"
    after = Counter(b"80 words" in body for _, _, body in listed.requests[stalled[0] :])
    assert after == {True: 3}
    assert not any("authorization" in headers for _, headers, _ in listed.requests)
