"""Findings can be read while a run goes on, and are marked as provisional."""

import os
import pty
import subprocess
import threading
from contextlib import suppress

from fairsense.runs.provisional import PARTS_A_PAGE
from tests.fake_llm import claim, planted
from tests.harness import COMMAND, until
from tests.production.drills import holding
from tests.texts import document, fresh

CLEAR_HIT = "No women need apply"
FILLER = "The depot files its invoices weekly. "


def test_rule_hits_and_finished_parts_come_before_the_result(openai_service, llm):
    opening, [phrase] = document(2500, 1)
    text = f"{opening}\n\n{FILLER * 50}\n\n{CLEAR_HIT}. Slowly does it."
    released = threading.Event()
    llm.script = lambda call: "Slowly" in call.text and released.wait(120) and None
    try:
        run = openai_service.client.start(text)
        arriving = run.provisional()
        found = {each.basis: each for each in (next(arriving), next(arriving))}
        assert found["analysis"].quote == phrase and "women" in found["rule"].quote
        for each in found.values():
            assert each.provisional and text[slice(*each.span)] == each.quote
        until(lambda: run.so_far().next_part == found["rule"].part)
        assert [each.basis for each in run.so_far(found["rule"].part).findings] == ["rule"]
        shown = openai_service.cli("runs", "show", run.run_id).stdout
        assert "2 provisional findings" in shown and phrase in shown
    finally:
        released.set()
    final = run.result().bias_result.bias_instances
    assert {each.id for each in final} == {each.id for each in found.values()}
    assert list(arriving) == []
    assert openai_service.http.get(f"/v1/runs/{run.run_id}/provisional").json() == {
        "findings": [],
        "next_part": None,
    }
    assert b"women" not in openai_service.history_bytes(run.run_id)


def test_half_of_a_part_is_shown_once_while_the_other_is_awaited(openai_service, llm):
    text = f"{fresh()} {CLEAR_HIT}. {FILLER * 60}Slowly does it."
    released = threading.Event()

    def script(call):
        if call.is_critic or ("Slowly" in call.text and released.wait(120)):
            return None
        return {"findings": [claim(CLEAR_HIT, type="gender")]}

    llm.script = script
    try:
        run = openai_service.client.start(text)
        until(lambda: [each.basis for each in run.so_far().findings] == ["analysis"])
        assert run.so_far().next_part == 0
    finally:
        released.set()
    assert len(run.result().bias_result.bias_instances) == 1


def test_a_long_text_is_read_by_pages_and_house_rules_apply(openai_service, llm):
    text = f"We need a salesman. {FILLER * 260 * (PARTS_A_PAGE + 1)}\n\n{CLEAR_HIT}."
    with holding(llm):
        run = openai_service.client.start(text, house_rules={"allow": ["salesman"]})
        [last] = until(lambda: run.so_far(PARTS_A_PAGE).findings)
        assert text[slice(*last.span)] == last.quote and last.part >= PARTS_A_PAGE
        assert (run.so_far().findings, run.so_far().next_part) == ([], 0)
        run.cancel()


def test_a_terminal_shows_them_while_it_waits(openai_service, llm):
    terminal, its_end = pty.openpty()
    with holding(llm):
        run = openai_service.client.start(f"{fresh()} {CLEAR_HIT}. {planted(1)}")
        watching = subprocess.Popen(
            [COMMAND, "runs", "watch", run.run_id],
            env=openai_service.env | {"TERM": "xterm"},
            stdout=subprocess.PIPE,
            stderr=its_end,
        )
        os.close(its_end)
        shown = b""
        while b"women" not in shown:
            shown += os.read(terminal, 65536)
    assert b"1 provisional finding," in shown
    with suppress(OSError):  # Linux ends a terminal's output with an error
        while os.read(terminal, 65536):
            pass
    os.close(terminal)
    printed = watching.communicate()[0].decode()
    assert planted(1) in printed and "provisional" not in printed
