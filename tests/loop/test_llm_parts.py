"""The throttle, and what a provider's errors are taken to mean."""

import asyncio
import time
from email.utils import formatdate

import pytest

from fairsense.errors import RateLimitedError, SettingsError, ToolError, UnavailableError
from fairsense.kinds import Brief
from fairsense.llm.gateway import check_provider
from fairsense.llm.provider import RefusedError, TooLongError, http_error
from fairsense.llm.throttle import Throttle
from fairsense.settings import Settings, get_settings


async def test_the_limit_falls_to_what_is_accepted_and_rises_again():
    throttle, seats, crowded = Throttle(50), asyncio.Semaphore(5), asyncio.Event()
    refusals = 0

    async def call():
        nonlocal refusals
        await asyncio.sleep(0)
        if seats.locked():
            refusals += 1
            raise RateLimitedError("slow down", 0.01)
        async with seats:
            return await crowded.wait()

    burst = asyncio.gather(*(throttle.run(call) for _ in range(50)))
    while refusals < 45:
        await asyncio.sleep(0)
    assert 1 <= throttle.limit <= 5
    crowded.set()
    assert all(await burst)
    for _ in range(300):
        await throttle.run(call)
    assert throttle.limit == 50


async def test_retry_after_is_honoured():
    times = []

    async def call():
        times.append(time.monotonic())
        if len(times) == 1:
            raise RateLimitedError("slow down", 0.2)

    await Throttle(4).run(call)
    assert times[1] - times[0] >= 0.19


async def test_single_requests_go_before_a_batch_and_a_cancelled_one_frees_its_place():
    throttle, order = Throttle(1), []

    async def call(name):
        order.append(name)
        await asyncio.sleep(0.01)

    tasks = [
        asyncio.create_task(throttle.run(lambda name=name: call(name), background=name != "single"))
        for name in ("first", "cancelled", "second", "single")
    ]
    await asyncio.sleep(0)
    tasks[1].cancel()
    await asyncio.wait(tasks)
    assert order == ["first", "single", "second"]


@pytest.mark.parametrize(
    ("status", "headers", "body", "expected"),
    [
        (529, {}, "overloaded", UnavailableError),
        (500, {"x-should-retry": "false"}, "", ToolError),
        (400, {"x-should-retry": "true"}, "", UnavailableError),
        (400, {}, "Your credit balance is too low", SettingsError),
        (400, {}, "The model `x` does not exist", SettingsError),
        (400, {}, "the request exceeds the available context size", TooLongError),
        (429, {}, "Request too large for model on tokens per min", TooLongError),
        (429, {}, "Too many tokens, please wait", RateLimitedError),
        (400, {}, '{"code": "content_filter"}', RefusedError),
    ],
)
def test_errors_are_named(status, headers, body, expected):
    assert type(http_error(status, headers, body, "m")) is expected


def test_retry_after_may_be_a_date():
    error = http_error(429, {"retry-after": formatdate(time.time() + 60, usegmt=True)}, "", "m")
    assert 50 < error.retry_after <= 60


def test_a_vendors_key_is_not_sent_to_another_base_url(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "vendor")
    assert Settings(llm_provider="openai").llm_api_key.get_secret_value() == "vendor"
    assert Settings(llm_provider="openai", llm_base_url="http://127.0.0.1:1/v1").llm_api_key is None


def test_a_run_never_sends_its_text_to_another_base_url():
    brief = Brief(run_id="r", tenant="t", kind="bias_text", provider=get_settings().llm_provider)
    check_provider(brief)
    with pytest.raises(SettingsError, match="another provider or base URL"):
        check_provider(brief.model_copy(update={"endpoint": "elsewhere"}))
