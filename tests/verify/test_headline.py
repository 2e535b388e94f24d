"""Headlines for evidence that the simulated providers do not give."""

import pytest

from fairsense.verify.findings import Observation, failed, graded, passed, warned
from fairsense.verify.result import verification
from fairsense.verify.target import Target

FINE = {"preflight": passed("preflight.ok", seconds=1), "schema": passed("schema.complete")}


def headlines(findings):
    """In English, once the Chinese has been seen to exist."""
    seen = {name: Observation(finding=finding) for name, finding in findings.items()}
    english, chinese = (
        verification(
            Target(root="", model="gpt-4o", protocol="openai", options={"lang": lang, "seed": 1}),
            seen,
        )
        for lang in ("en", "zh")
    )
    assert not chinese.headline.isascii()
    return english.headline


def refused(status, said):
    return failed("preflight.refused", status=status).quoting(said)


@pytest.mark.parametrize(
    ("first", "words"),
    [
        (graded("error", "probe.error", problem="connection"), "Nothing answered"),
        (graded("error", "probe.error", problem="timeout"), "did not answer in time"),
        (graded("error", "probe.error", problem="too_large"), "too large"),
        (warned("preflight.throttled"), "HTTP 429"),
        (failed("preflight.redirect", status=307), "redirects"),
        (failed("preflight.key_refused", status=401), "key is wrong"),
        (failed("preflight.not_an_api"), "not a chat API"),
        (refused(404, "Cannot POST /model/v1/chat/completions"), "no chat API at this path"),
        (refused(404, "The model `gpt-9` does not exist."), "model's name"),
        (refused(503, "Loading model"), "is failing"),
        (refused(402, "No credit."), "refused the first request"),
    ],
)
def test_a_failed_first_request_gives_its_cause(first, words):
    assert words in headlines({"preflight": first})


@pytest.mark.parametrize(
    ("status", "ratio", "amount"),
    [("fail", 2.04, "twice"), ("fail", 2.5, "2.5 times"), ("warn", 1.32, "1.3 times")],
)
def test_overbilling_is_given_as_a_multiple(status, ratio, amount):
    recount = graded(status, "token_recount.counted", billed=1, estimate=1, ratio=ratio)
    said = headlines(FINE | {"token_recount": recount})
    assert said == f"It bills about {amount} the tokens that it is sent"
