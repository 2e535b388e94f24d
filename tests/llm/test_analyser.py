"""The LLM analyser's own logic, with no service."""

import asyncio

import pytest

from fairsense.bias import llm as analyser
from fairsense.bias.kind import halves
from fairsense.contracts.bias import Detection
from fairsense.documents.model import Document
from fairsense.errors import BudgetError
from fairsense.kinds import Brief, kind_named
from fairsense.vision import vlm
from tests.fake_llm import claim
from tests.texts import document

BRIEF = Brief(run_id="run", tenant="default", kind="bias_text", provider="openai", model="m")
PLAIN = "This wording shows sexual orientation bias."


@pytest.mark.parametrize(
    ("reason", "shown"),
    [
        (" ", PLAIN),
        ("straight couples only", PLAIN),
        ("“Straight couples  only!”", PLAIN),
        ("Straight couples", PLAIN),
        ("This flat is for straight couples only, from May.", PLAIN),
        ("“Straight couples only” bars gay people. ", "“Straight couples only” bars gay people."),
    ],
)
def test_a_reason_that_only_repeats_the_text_gives_way_to_a_plain_one(reason, shown):
    said = analyser.Claim(
        **claim("straight couples only", type="sexual_orientation", reason=reason)
    )
    text = "To let. This flat is for straight couples only, from May."
    assert [each.explanation for each in analyser.place([said], text, BRIEF).findings] == [shown]


def test_a_reason_that_only_repeats_the_imagery_gives_way_to_a_plain_one():
    said = claim("", reason="A crossed-out old man.", visual_element="a crossed-out old man")
    audit = vlm.PictureAudit(description="A poster.", transcript="", findings=[said])
    [finding] = vlm.seen_in(audit, BRIEF).findings
    assert finding.explanation == "The imagery shows age bias."


def test_the_critic_sees_the_rule_hits_of_an_analysis_that_the_first_release_stored(monkeypatch):
    asked = []

    async def ask(brief, prompt, *_):
        asked.append(prompt.user)
        return analyser.Critique(score=90, feedback=None)

    monkeypatch.setattr(analyser, "ask", ask)
    stored = Detection.model_validate_json('{"findings": [], "unjudged": [], "unplaced": []}')
    asyncio.run(analyser.criticise("Women need not apply.", stored, BRIEF, 0))
    assert '"Women need not apply" gender' in asked[0]


def test_a_blank_half_is_not_sent():
    text = "We need a cook." + " " * 3000
    assert [text[start:end].strip() for start, end in halves(text)] == ["We need a cook."]


def test_the_estimate_for_a_pictures_text_counts_no_halves():
    text = Document(text=document(3000, 1)[0])
    kinds = map(kind_named, ("bias_text", "bias_image"))
    assert [kind.plan(text, BRIEF).llm_calls for kind in kinds] == [3, 2]


@pytest.mark.parametrize("is_cancelled", [False, True])
def test_a_half_in_flight_outlasts_the_others_error_but_not_a_cancel(monkeypatch, is_cancelled):
    async def main():
        replies = []

        async def ask(*_):
            replies.append(reply := asyncio.Future())
            return await reply

        monkeypatch.setattr(analyser, "ask", ask)
        task = asyncio.create_task(analyser.analyse(document(3000, 1)[0], BRIEF, [], 0, print))
        await asyncio.sleep(0.01)
        first, second = replies
        first.set_exception(BudgetError("It is spent."))
        await asyncio.sleep(0.01)
        assert not (task.done() or second.done())
        if is_cancelled:
            task.cancel()
        else:
            second.set_result(analyser.Audit(findings=[]))
        with pytest.raises(asyncio.CancelledError if is_cancelled else BudgetError):
            await task
        await asyncio.sleep(0.01)
        assert second.cancelled() is is_cancelled

    asyncio.run(main())
