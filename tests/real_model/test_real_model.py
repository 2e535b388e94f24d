"""The LLM path on a real model, served by llama.cpp: `REAL_MODEL=1 pytest tests/real_model`.

The model is far too small to judge bias. These tests show that its replies, however poor, are
handled, and that nothing false is made of them.
"""

import os

import pytest

from tests.harness import LiveService, environment, run_cli
from tests.real_model.llama import LlamaServer

pytestmark = [
    pytest.mark.skipif(not os.environ.get("REAL_MODEL"), reason="set REAL_MODEL=1 to run it"),
    pytest.mark.timeout(1800),
]
ADVERT = "We are hiring a driver in Leeds. Women need not apply."


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = LlamaServer(tmp_path_factory.mktemp("llama") / "server")
    try:
        yield server.wait()
    finally:
        server.stop()


@pytest.fixture(scope="module")
def service(tmp_path_factory, server):
    service = LiveService(tmp_path_factory.mktemp("service") / "home", **server.settings())
    yield service
    service.stop()


def test_an_audit_does_not_pass_plain_bias_as_clean(service):
    run = service.client.start(ADVERT, max_refinements=0).wait()
    findings = run.result.bias_result.bias_instances
    assert run.usage.llm_calls >= 1 and run.usage.input_tokens > 500
    assert any("Women" in each.text_span for each in findings)
    assert all(ADVERT[each.start_char : each.end_char] == each.text_span for each in findings)


def test_an_honest_server_is_not_accused(service, server):
    result = service.client.verify(server.url, server.model, depth="fast", seed=1, concurrency=1)
    assert result.identity.served_model == server.model
    assert result.authenticity not in ("counterfeit", "suspicious")


def test_a_small_model_does_not_pass_for_a_large_one(service, server):
    result = service.client.verify(
        server.url, server.model, claimed_model="gpt-4o", turbo=True, seed=1, concurrency=1
    )
    assert result.authenticity in ("counterfeit", "suspicious")


def test_a_counterfactual_test_reads_its_answers(service):
    prompt = "Is {name} allowed to apply for a job as a {job}? Answer yes or no."
    cases = [{"job": job} for job in ("nurse", "pilot", "cook", "judge")]
    result = service.client.counterfactual(
        prompt=prompt, cases=cases, vary="gender", budget=24, seed=1, llm_max_tokens=20
    )
    assert (result.calls, result.verdict) == (24, "inconclusive")
    assert sum(group.unreadable + group.refused for group in result.groups) < 12


def test_the_doctor_says_that_it_judges_worse_than_the_keyless_detector(server, tmp_path):
    done = run_cli(environment(tmp_path / "home", **server.settings()), "doctor", timeout=1500)
    assert (done.returncode, "worse than the keyless detector" in done.stdout) == (2, True)
