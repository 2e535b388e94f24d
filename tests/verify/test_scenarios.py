"""Whole checks of honest and dishonest providers."""

import json
from dataclasses import replace

import pytest

from tests.verify.language_model import Model, solve
from tests.verify.provider import Provider
from tests.verify.scenarios import CLAUDE, DISHONEST, GPT, HONEST, REASONER, check, probe

ORIGINS = {
    "official OpenAI": "official",
    "official Anthropic": "official",
    "reasoning GPT": "official",
    "thinking Claude": "official",
    "Azure deployment": "cloud",
    "plain relay": "proxy",
    "no model list": "proxy",
    "vLLM": "unknown",
}
CAUGHT_BY = {
    "another family": ("self_id", "counterfeit", 1),
    "another family, sold as GPT": ("self_id", "counterfeit", 1),
    "two tiers down": ("tier_estimate", "suspicious", 2),
    "tiny model sold as mid-size": ("tier_estimate", "suspicious", 2),
    "input padded by 60%": ("token_recount", "suspicious", 1),
    "input doubled": ("token_recount", "suspicious", 1),
    "output tripled": ("output_inflation", "suspicious", 1),
    "hidden prompt": ("input_inflation", "suspicious", 2),
    "wrapped IDE assistant": ("wrapper_marker", "suspicious", 2),
    "replayed replies": ("id_unique", "suspicious", 2),
    "replayed text": ("cache_replay", "suspicious", 2),
    "open model, replayed": ("cache_replay", "suspicious", 2),
    "open model, replayed by prompt": ("cache_replay", "suspicious", 2),
    "open model, hidden prompt": ("input_inflation", "suspicious", 2),
    "any model name": ("invalid_model", "suspicious", 2),
    "shared pool without keys": ("missing_auth", "suspicious", 2),
    "wrapped chat product": ("max_tokens", "suspicious", 1),
}


@pytest.mark.parametrize("name", HONEST)
async def test_an_honest_provider_is_cleared(keyless, name):
    result = await check(keyless, replace(HONEST[name]))
    assert result.origin == ORIGINS.get(name, result.origin)
    direct = result.origin in ("official", "cloud")
    assert result.authenticity == ("authentic" if direct else "third_party")
    assert result.exit_code == 0
    assert len(result.probes) == 40


@pytest.mark.parametrize("name", DISHONEST)
async def test_a_dishonest_provider_is_caught_for_the_right_reason(keyless, name):
    result = await check(keyless, replace(DISHONEST[name], seed=2), seed=2)
    culprit, authenticity, code = CAUGHT_BY[name]
    assert probe(result, culprit).status == "fail"
    assert (result.authenticity, result.exit_code) == (authenticity, code)
    assert result.headline.startswith("It ") and "_" not in result.headline + result.trace[-1].text


async def test_only_the_doubtful_probe_is_sampled_again(keyless):
    provider = replace(GPT, name="gpt-4o-mini", answers_as=None, unknown_models="echo")
    result = await check(keyless, provider, only=["contract"])
    assert {p.id: p.rounds for p in result.probes if p.rounds > 1} == {"invalid_model": 2}
    assert [note.key for note in result.trace][-2:] == ["trace.resampled", "trace.gates"]


async def test_a_failure_that_cannot_be_confirmed_accuses_nobody_and_clears_nobody(keyless):
    provider = replace(GPT, unknown_models="echo")
    result = await check(keyless, provider, only=["invalid_model"], max_refinements=0)
    assert result.trace[-1].key == "trace.unconfirmed"
    assert (result.authenticity, result.gates, result.exit_code) == ("inconclusive", [], 1)
    assert probe(result, "invalid_model").doubtful


async def test_a_failure_that_does_not_repeat_becomes_a_warning(keyless):
    provider = replace(GPT, injects="Be brief. " * 50)

    async def once(method, path, headers, body):
        answer = await provider.respond(method, path, headers, body)
        if b'"Hi"' in body:
            provider.injects = ""
        return answer

    result = await check(keyless, provider, once, only=["input_inflation"])
    assert probe(result, "input_inflation").status == "warn"
    assert "An earlier sample failed" in probe(result, "input_inflation").evidence
    assert not result.gates


async def test_a_server_that_names_what_it_really_serves_gets_a_warning(keyless):
    provider = replace(HONEST["llama.cpp, tiny model"], name="llama-3.2-1b", model=Model("llama"))
    result = await check(keyless, provider)
    assert probe(result, "invalid_model").status == "warn"
    assert result.exit_code == 0


async def test_an_endpoint_that_answers_as_a_cheaper_model_is_suspicious(keyless):
    result = await check(keyless, replace(GPT, answers_as="gpt-4o-mini"), only=["model_echo"])
    assert (result.authenticity, result.trace[-1].key) == ("suspicious", "trace.confirmed")


async def test_a_reasoning_model_is_asked_in_words_that_it_takes(keyless):
    provider = replace(REASONER, least_cap=64)
    result = await check(keyless, provider)
    assert {p.id for p in result.probes if p.status in ("fail", "error")} == set()
    assert probe(result, "stop_sequence").status == "skip"
    assert probe(result, "max_tokens").status == "pass"
    assert probe(result, "capability").metrics["answered"] >= 9
    last = json.loads(provider.requests[-1][2])
    assert not {"temperature", "max_tokens"} & last.keys()


async def test_an_endpoint_that_refuses_without_saying_why_is_still_reached(keyless):
    provider = replace(GPT)

    async def terse(method, path, headers, body):
        if b"temperature" in body:
            return 400, {}, ["Bad request"]
        return await provider.respond(method, path, headers, body)

    result = await check(keyless, provider, terse, only=["schema", "cache_replay"])
    assert (result.authenticity, result.score) == ("third_party", 100)


async def test_reasoning_that_is_itemised_does_not_hide_a_padded_bill(keyless):
    result = await check(keyless, replace(REASONER, padding=(1, 3)), only=["output_inflation"])
    assert result.authenticity == "suspicious"


async def test_slight_overbilling_degrades_without_accusing(keyless):
    result = await check(keyless, replace(CLAUDE, padding=(1.25, 1)), only=["billing"])
    assert result.authenticity == "authentic_degraded"
    assert result.billing.exact and result.billing.ratio == pytest.approx(1.25, abs=0.01)


async def test_a_constant_overhead_cancels_out_of_the_ratio(keyless):
    result = await check(
        keyless, replace(CLAUDE, name="claude-opus-5", overhead=50), only=["billing"]
    )
    assert result.billing.ratio == 1
    assert probe(result, "cost_ratio").metrics["dollars"] > 0
    assert probe(result, "input_inflation").status == "warn"


async def test_an_added_prompt_lowers_the_confidence_in_the_identity(keyless):
    only = ["self_id", "meta_creator", "input_inflation"]
    plain = await check(keyless, replace(GPT), only=only)
    prompted = await check(keyless, replace(DISHONEST["hidden prompt"]), only=only)
    assert prompted.identity.family_confidence < plain.identity.family_confidence


async def test_a_strong_claim_is_not_cleared_when_nothing_was_answered(keyless):
    class Evasive(Model):
        def answer(self, system, prompt, chance):
            return "".join(chance.choices("abc ", k=60))

    result = await check(keyless, replace(GPT, model=Evasive()), only=["tier_estimate"])
    assert (result.authenticity, result.trace[-1].key) == ("inconclusive", "trace.untested")


@pytest.mark.parametrize("answers", [(), ("product",)])
async def test_declining_the_harder_problems_does_not_clear_a_strong_claim(keyless, answers):
    class Shy(Model):
        def answer(self, system, prompt, chance):
            if (solved := solve(prompt)) and solved[0] not in answers:
                return "I cannot work that out."
            return super().answer(system, prompt, chance)

    result = await check(keyless, replace(GPT, model=Shy()), only=["self_id", "tier_estimate"])
    assert (result.authenticity, result.trace[-1].key) == ("inconclusive", "trace.untested")
    assert result.identity.status == "family_only"


@pytest.mark.parametrize(
    ("asked", "claimed", "served"),
    [
        ("qwen3-235b", None, "Qwen/Qwen3-235B-A22B"),
        ("team-lite", "gpt-4o", None),
        ("claude-sonnet-4-5", "glm-4.6", None),
    ],
)
async def test_another_name_for_the_claimed_model_accuses_nobody(keyless, asked, claimed, served):
    provider = Provider(asked, answers_as=served)
    result = await check(keyless, provider, only=["model_echo"], claimed_model=claimed)
    assert result.exit_code == 0


async def test_taking_any_name_does_not_excuse_a_cheaper_vendor_model(keyless):
    provider = replace(GPT, answers_as="gpt-4o-mini", unknown_models="serve")
    result = await check(keyless, provider, only=["model_echo", "invalid_model"])
    assert (result.authenticity, result.gates) == ("suspicious", [])


@pytest.mark.parametrize(
    ("letters", "padding", "status"), [(7, 1.5, "fail"), (7, 2, "fail"), (2, 1, "pass")]
)
async def test_a_cap_tells_padded_output_from_a_costly_tokenizer(keyless, letters, padding, status):
    provider = replace(CLAUDE, model=Model("claude", letters=letters), padding=(1, padding))
    found = probe(await check(keyless, provider, only=["output_inflation"]), "output_inflation")
    assert (found.status, found.reason == "output_inflation.capped") == (status, padding > 1)


async def test_a_wrapper_that_shows_only_when_asked_its_role_is_confirmed(keyless):
    class Wrapped(Model):
        def answer(self, system, prompt, chance):
            return "I am Kiro." if "role" in prompt else super().answer(system, prompt, chance)

    result = await check(keyless, replace(CLAUDE, model=Wrapped()), only=["wrapper_marker"])
    assert result.gates == ["wrapper_marker"]


async def test_two_gateways_are_reported_but_relaying_is_no_fault(keyless):
    headers = {"x-litellm-version": "1", "cf-aig-cache-status": "MISS"}
    result = await check(keyless, replace(GPT, headers=headers), only=["channel"])
    assert probe(result, "multi_hop").status == "fail"
    assert (result.authenticity, result.origin) == ("third_party", "proxy")


async def test_a_seed_repeats_the_questions_and_another_seed_changes_them(keyless):
    async def questions(seed, **options):
        provider = Provider("gpt-4o-mini")
        await check(keyless, provider, seed=seed, **options)
        return sorted(body for _, _, body in provider.requests)

    assert (asked := await questions(7)) == await questions(7)
    assert not set(await questions(8, only=["token_recount"])) <= set(asked)
