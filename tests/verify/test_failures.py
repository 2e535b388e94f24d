"""Endpoints that fail, stall, redirect, flood or echo the key."""

import asyncio
import base64
import gzip
import json
from dataclasses import replace

import pytest

from fairsense.endpoints.connection import MAX_REPLY_BYTES
from tests.verify.provider import KEY, serving
from tests.verify.scenarios import CLAUDE, GPT, check, check_url, probe


def always(status, body, headers=None):
    async def respond(*_):
        return status, headers or {}, [body]

    return respond


@pytest.mark.parametrize(
    ("respond", "status", "reason"),
    [
        (always(401, '{"error": {"message": "No."}}'), "fail", "preflight.key_refused"),
        (always(404, "Not found"), "fail", "preflight.refused"),
        (always(500, "Oops"), "fail", "preflight.refused"),
        (always(200, '{"error": {"message": "No credit."}}'), "fail", "preflight.refused"),
        (always(200, "<html>Sign in</html>"), "fail", "preflight.not_an_api"),
        (always(200, "[" * 100_000), "fail", "preflight.not_an_api"),
        (always(429, "insufficient_quota"), "warn", "preflight.throttled"),
        (always(429, "", {"retry-after": "3600"}), "warn", "preflight.throttled"),
        (always(200, "short", {"content-length": "x"}), "error", "probe.error"),
    ],
)
async def test_a_failed_first_request_ends_the_check(keyless, respond, status, reason):
    result = await check(keyless, GPT, respond)
    first, *others = result.probes
    assert (first.status, first.reason) == (status, reason)
    assert {each.reason for each in others} == {"probe.not_run"}
    assert (result.authenticity, result.exit_code) == ("inconclusive", 1)


async def test_a_redirect_is_not_followed(keyless):
    elsewhere = replace(GPT)
    async with serving(elsewhere.respond) as url:
        result = await check(
            keyless, GPT, always(307, "", {"location": f"{url}/v1/chat/completions"})
        )
    assert probe(result, "preflight").reason == "preflight.redirect"
    assert elsewhere.requests == []


@pytest.mark.parametrize("packed", [False, True])
async def test_a_reply_is_capped_in_size(keyless, packed):
    body = b" " * (MAX_REPLY_BYTES + 1)
    headers = {"content-encoding": "gzip"} if packed else {}
    result = await check(
        keyless, GPT, always(200, gzip.compress(body) if packed else body, headers)
    )
    assert probe(result, "preflight").metrics["problem"] == "too_large"


async def test_a_reply_that_drips_is_capped_in_time(keyless):
    hung_up = asyncio.Event()

    async def drip(reader, writer):
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        while not writer.is_closing():
            writer.write(b": still here\n")
            await asyncio.sleep(0.01)
        hung_up.set()

    async with await asyncio.start_server(drip, "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        result = await check_url(keyless, url, timeout=0.2)
        await hung_up.wait()
    assert (probe(result, "preflight").metrics["problem"], result.requests) == ("timeout", 1)


async def test_a_later_success_does_not_hide_an_error_and_the_error_costs_no_score(keyless):
    provider, failed = replace(GPT), []

    async def fails_once(method, path, headers, body):
        if b'"Hi"' in body and not failed:
            failed.append(body)
            return 502, {}, ["Bad gateway"]
        return await provider.respond(method, path, headers, body)

    result = await check(keyless, provider, fails_once, only=["input_inflation"])
    found = probe(result, "input_inflation")
    assert (found.status, found.metrics["failed_requests"], result.score) == ("warn", 1, 100)
    assert "HTTP 502" in found.evidence


async def test_many_errors_make_the_check_inconclusive(keyless):
    provider = replace(GPT)

    async def only_pings(method, path, headers, body):
        if b"word OK" in body:
            return await provider.respond(method, path, headers, body)
        return 500, {}, ["Oops"]

    result = await check(keyless, provider, only_pings, only=["contract", "stream"])
    assert probe(result, "max_tokens").status == "error"
    assert (result.authenticity, result.trace[-1].key) == ("inconclusive", "trace.errors")


async def test_throttling_is_waited_out_and_reported(keyless):
    result = await check(keyless, replace(GPT, throttle=0.3), only=["contract"])
    assert not [each for each in result.probes if each.status == "error"]
    assert any("HTTP 429" in each.evidence for each in result.probes)


async def test_a_server_that_drops_idle_connections_is_not_blamed(keyless):
    provider, used = replace(GPT), set()

    async def once_a_connection(*request):
        if asyncio.current_task() in used:
            raise ConnectionResetError
        used.add(asyncio.current_task())
        return await provider.respond(*request)

    result = await check(keyless, provider, once_a_connection, only=["ttft"])
    assert "failed_requests" not in probe(result, "ttft").metrics


async def test_a_stream_that_is_not_a_stream_is_a_warning(keyless):
    provider = replace(GPT, ignores=("stream",))
    result = await check(keyless, provider, only=["stream"])
    assert [probe(result, name).status for name in ("sse_format", "stream_body")] == [
        "warn",
        "pass",
    ]


@pytest.mark.parametrize("provider", [CLAUDE, replace(GPT, key="another")])
async def test_an_echoed_key_never_reaches_the_result(keyless, provider):
    result = (await check(keyless, replace(provider, echoes_key=True))).model_dump_json()
    assert "[key removed]" in result
    assert KEY[8:20] not in result


@pytest.mark.parametrize(
    "echo",
    [KEY[:20], KEY.lower(), base64.b64encode(f"Bearer {KEY}".encode()).decode(), "x" * 290 + KEY],
)
async def test_a_key_is_removed_when_cut_short_or_disguised(keyless, echo):
    result = await check(keyless, GPT, always(401, json.dumps({"error": {"message": echo}})))
    [shown] = probe(result, "preflight").excerpts
    assert "[key remov" in shown
    assert echo[-20:-8] not in shown
