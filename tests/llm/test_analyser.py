"""The LLM analyser's own logic, with no service."""

import pytest

from fairsense.bias import llm as analyser
from fairsense.kinds import Brief
from fairsense.vision import vlm
from tests.fake_llm import claim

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
