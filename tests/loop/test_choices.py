"""Choices that are kept on the server, wordings decided once, and edits checked again."""

import io
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairsense.bias.marking import Audit, marked_file
from fairsense.bias.rewrite import differences
from fairsense.contracts.base import Mark
from fairsense.contracts.verify import VerifyRequest
from fairsense.documents.formats import Format
from fairsense.documents.model import edited
from fairsense.errors import ConflictError, InputError
from fairsense.runs.edits import paired
from tests import stored_files
from tests.fake_llm import planted
from tests.harness import until
from tests.reports.files import read_csv
from tests.texts import fresh
from tests.verify.provider import KEY, serving_in_thread
from tests.verify.scenarios import HONEST

TEXT = "We need a salesman. You will plan our manpower. The chairman decides."
FRENCH = "Nous cherchons un vendeur jeune et dynamique pour notre équipe de Paris."
FILES = Path(__file__).parent.parent / "marking" / "files"


def found(response):
    return {f.text_span: f.id for f in response.bias_result.bias_instances}


def stored_bytes(service, run):
    return stored_files.size(service.home / "blobs" / run.run_id)


def test_everything_follows_a_choice_at_once_and_it_can_be_undone(keyless):
    run = keyless.client.start_file(("Annonce école.md", TEXT.encode()))
    ids, size = found(run.result()), stored_bytes(keyless, run)
    first = run.choose(dismiss=[ids["manpower"]])
    assert (first.changed, first.tally.findings, first.tally.dismissed) == (1, 2, 1)
    run.choose(accept=[ids["salesman"]], only_accepted=True)
    now, wanted = run.get(), TEXT.replace("salesman", "salesperson")
    assert (now.status, now.turn, now.revision, len(now.iterations)) == ("completed", 1, 2, 1)
    assert now.result.bias_result.rewritten_text == run.report("marked").decode() == wanted
    assert keyless.client.runs(search=run.run_id).runs[0].tally == first.tally
    assert [line["status"] for line in read_csv(run.report("csv"))].count("dismissed") == 1
    assert found(run.iteration(1)) == ids

    assert run.undo(first.revision).tally.findings == 3
    assert run.result().bias_result.accepted == [ids["salesman"]]
    run.undo()
    assert "chairman" not in run.result().bias_result.rewritten_text
    with pytest.raises(ConflictError, match="no such choice"):
        run.undo()
    with pytest.raises(InputError, match="no finding with the id"):
        run.choose(dismiss=["w-abc"])

    assert run.choose(dismiss=list(ids.values()), baseline=True).tally.outcome == "dismissed"
    report = run.report("markdown")
    assert b"In the baseline" in report and b"by a person" not in report
    run.refine(restore=[ids["chairman"]])
    assert list(found(run.result())) == ["chairman"]
    assert stored_bytes(keyless, run) <= size


def test_choices_that_race_with_each_other_and_a_refinement_are_all_kept(keyless):
    run = keyless.client.start("We need a salesman. " * 12)
    ids = [each.id for each in run.result().bias_result.bias_instances]
    run.refine(sensitivity="high")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda each: run.choose(dismiss=[each]), ids[1:]))
    done = run.wait()
    assert (done.tally.findings, done.tally.dismissed) == (1, 11)
    for _ in range(2):
        keyless.http.post(f"/v1/runs/{run.run_id}/choices/undo", headers={"Idempotency-Key": "k"})
    assert run.get().tally.findings == 2


def test_a_choice_made_unseen_or_afterwards_is_not_covered_by_an_approval(keyless):
    run = keyless.client.start(TEXT, review=True)
    ids = found(run.result())
    run.choose(dismiss=[ids["manpower"]])
    stale = {"decision": "accept", "turn": 1, "revision": 0}
    assert keyless.http.post(f"/v1/runs/{run.run_id}/review", json=stale).status_code == 409
    run.review("accept", turn=1)
    run.wait()
    run.choose(accept=[ids["salesman"]])
    assert not run.get().approval.changed_since
    run.choose(dismiss=[ids["salesman"]])
    assert run.get().approval.changed_since


def test_a_wording_is_decided_once_and_a_row_can_differ_or_be_edited(keyless):
    texts = [
        "Our Chairman leads.",
        "The chairman needs a salesman.",
        "The chairman pays.",
        "Hello.",
    ]
    run = keyless.client.start_batch(texts)
    run.wait()
    common, rare = run.wordings()
    assert (common.rows, rare.rows, rare.first_row) == (3, 1, 2)
    third = found(run.page(2, 1).results[0])["chairman"]
    assert run.choose(dismiss=[common.id]).changed == 3
    tally = run.choose(restore=[third], row=3).tally
    assert (tally.findings, tally.flagged, tally.by_type) == (2, 2, {"gender": 2})
    run.refine(sensitivity="high")
    assert run.wait().tally == tally

    run.recheck(FRENCH, row=1)
    failed = run.wait()
    assert ("not in English" in failed.error, failed.can_retry) == (True, False)
    run.recheck("Join us. The chairman needs a seller.", row=2)
    done = run.wait()
    assert (done.iterations[-1].removed, done.tally.findings) == (['row 2, gender: "salesman"'], 1)
    assert [list(found(row)) for row in run.rows()] == [[], [], ["chairman"], []]
    assert keyless.cli("runs", "wordings", run.run_id).stdout.endswith("2 dismissed)\n")
    said = keyless.cli("runs", "choose", run.run_id, "--dismiss", common.id).stdout
    assert said == "Changed 1 finding. Findings left: 0. Dismissed: 3.\n"


def test_an_edit_keeps_dismissals_and_says_what_it_cured(keyless, tmp_path):
    run = keyless.client.start_file(("advert.md", TEXT.encode()))
    ids = found(run.result())
    run.choose(dismiss=[ids["salesman"], ids["manpower"]])
    # "chairman" takes the very place, and so the id, that the dismissed "salesman" had.
    run.recheck("We need a chairman. Each year you will plan our manpower. The board decides.")
    done = run.wait()
    assert found(done.result) == {"chairman": ids["salesman"]}
    assert [mark.quote for mark in done.result.result.dismissed] == ["manpower"]
    assert [each.edited for each in done.iterations] == [False, True]
    assert run.report("marked").startswith(b"We need a chair. Each year you will plan our manpower")
    stale = {"text": "Hello.", "turn": 1}
    assert keyless.http.post(f"/v1/runs/{run.run_id}/recheck", json=stale).status_code == 409

    run.recheck(FRENCH)
    failed = run.wait()
    assert (failed.status, failed.can_retry) == ("failed", False)
    assert list(found(failed.result)) == ["chairman"]

    file = tmp_path / "advert.md"
    file.write_text("# Sales\n\nYou will plan our **manpower**.\n")
    said = keyless.cli("runs", "recheck", run.run_id, file, "--fail-on", "low")
    assert (said.returncode, 'Cured: gender: "chairman".' in said.stderr) == (0, True)
    assert run.report("marked") == file.read_bytes()
    with pytest.raises(InputError, match="blank"):
        run.recheck(" ")


def test_typed_edits_reach_a_word_file_as_tracked_changes(keyless):
    run = keyless.client.start_file(FILES / "notes_and_headers.docx")
    result = run.result().bias_result
    first = result.bias_instances[0]
    run.recheck(f"{result.text[: first.start_char]}quokka{result.text[first.end_char :]}")
    assert len(run.wait().iterations[-1].removed) == 1
    with zipfile.ZipFile(io.BytesIO(run.report("marked"))) as file:
        parts = b"".join(file.read(name) for name in file.namelist())
    assert b"quokka" in parts.partition(b"<w:ins ")[2]


def test_a_cancelled_batch_keeps_its_choices_through_a_retry(openai_service, llm):
    go_on = threading.Event()
    llm.script = lambda call: "Later." in call.text and go_on.wait(60) and None
    texts = [f"{fresh()} {planted(1)} {planted(2)}", f"Later. {fresh()} {planted(1)}"]
    run = openai_service.client.start_batch(texts)
    until(lambda: run.page().completed)
    run.cancel()
    assert run.wait().can_retry
    wording = next(each.id for each in run.wordings() if planted(1) in each.label)
    run.choose(dismiss=[wording, found(run.page().results[0])[planted(2)]])
    go_on.set()
    run.retry()
    assert (run.wait().tally.findings, run.get().tally.dismissed) == (0, 3)


def test_a_check_whose_key_was_erased_is_not_failed_by_a_retry_without_it(keyless):
    with serving_in_thread(HONEST["official OpenAI"].respond) as url:
        run = keyless.client.start_verify(VerifyRequest(base_url=url, model="gpt-4o", api_key=KEY))
        run.cancel()
        assert (run.wait().status, run.get().can_retry) == ("cancelled", False)
        with pytest.raises(InputError, match="key was erased"):
            run.retry()
    assert run.get().status == "cancelled"


@given(*[st.text("ab .\n", max_size=40)] * 2)
def test_the_differences_turn_one_text_into_the_other(old, new):
    assert edited(old, differences(old, new)) == new


def test_a_repeated_wording_is_followed_by_its_sentence():
    def marks(text):
        starts = [at for at in range(len(text)) if text.startswith("young", at)]
        return [Mark(id=str(at), label="young", span=(at, at + 5)) for at in starts]

    old, new = "You must be young. We help young people.", "We gladly help young people."
    [(earlier, later)] = paired(marks(old), old, marks(new), new)
    assert (earlier.span[0], later.span[0]) == (old.rindex("young"), new.index("young"))


def test_a_typed_paragraph_takes_no_markup_and_an_edit_that_cannot_be_made_is_refused():
    def corrected(source, text):
        return marked_file(source, Format.MARKDOWN, None, Audit(text, [], is_edited=True))

    source = b"We hire.\n\n## Pay\n\nSee [us](https://example.org).\n"
    added = corrected(source, "We hire.\n\nAll are welcome.\n\nPay\n\nSee us.")
    assert added == source.replace(b"##", b"All are welcome.\n\n##")
    with pytest.raises(InputError, match="would break the file's markup"):
        corrected(source, "We hire.\n\nPay\n\nSee.")
