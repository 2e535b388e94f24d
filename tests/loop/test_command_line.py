"""The command line, as a user runs it."""

import json
import os
import pty
import re
import signal
import subprocess
import threading
from contextlib import suppress

import pytest

from tests.fake_llm import KEY, Answer, planted
from tests.harness import COMMAND, ROOT, environment, until
from tests.in_process import call_cli
from tests.texts import fresh

ADVERT = ROOT / "examples" / "job_advert.txt"


def test_each_finding_is_printed_in_its_line(keyless):
    done = keyless.cli("analyze", ADVERT)
    assert done.returncode == 0
    block = next(block for block in done.stdout.split("\n\n") if "job_advert.txt:4:39" in block)
    head, line, carets, why, advice = block.splitlines()
    assert "gender, medium" in head
    assert line[carets.index("^") : len(carets)] == "salesman"
    assert why.startswith("  Why: ") and "salesperson" in advice


@pytest.mark.parametrize(("level", "code"), [("low", 1), ("medium", 1), ("high", 0)])
def test_fail_on_sets_the_exit_code(keyless, level, code):
    done = call_cli(
        keyless.env,
        "analyze",
        "-",
        "--fail-on",
        level,
        "--format",
        "json",
        stdin="We need a salesman.",
    )
    assert done.returncode == code
    assert json.loads(done.stdout)["bias_result"]["risk_level"] == "medium"


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["analyze", "--text", " "], "blank"),
        (["analyze"], "--text"),
        (["analyze", "nothing.txt"], "no file nothing.txt"),
        (["analyze", "-"], "empty"),
        (["analyze", "--text", "a", "--sensitivty", "low"], "--sensitivity"),
        (["analyze", "--text", "a", "--option", "topk=3"], "'top_k'"),
        (["analyze", "--text", "a", "--types", "age,height"], "'gender'"),
        (["analyze", "--text", "a", "-o", "no/folder.json"], "Cannot write"),
        (["analyze", "--text", "a", "--format", "pdf"], "sarif"),
        (["analyze", ADVERT, "-o", ADVERT], "overwritten"),
    ],
)
def test_bad_input_gets_one_line_and_starts_nothing(tmp_path, arguments, says):
    done = call_cli(environment(tmp_path / "home"), *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert says in done.stderr
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(("status", "says"), [(401, "FAIRSENSE_LLM_API_KEY"), (404, "test-model")])
def test_a_wrong_key_or_model_gets_one_line(openai_service, llm, status, says):
    llm.script = lambda call: Answer(KEY, status=status)
    done = call_cli(openai_service.env, "analyze", "--text", fresh())
    assert (done.returncode, done.stdout) == (2, "")
    assert says in done.stderr.splitlines()[-1]
    assert KEY not in done.stderr and "Traceback" not in done.stderr

    llm.reset()
    retried = call_cli(openai_service.env, *re.search(r"runs retry [\w-]+", done.stderr)[0].split())
    assert (retried.returncode, "No bias was found" in retried.stdout) == (0, True)


def test_a_failed_run_or_row_exits_3(openai_service, llm, tmp_path):
    llm.script = lambda call: planted(1) in call.text and Answer("No.", end="refused")
    assert (
        call_cli(openai_service.env, "analyze", "--text", f"{fresh()} {planted(1)}").returncode == 3
    )
    (tmp_path / "a.csv").write_text(f"text\n{fresh()}\n{fresh()} {planted(1)}\n")
    done = call_cli(openai_service.env, "analyze", tmp_path / "a.csv")
    assert (done.returncode, "runs retry" in done.stderr) == (3, True)


def test_text_cannot_drive_the_terminal(keyless):
    done = call_cli(keyless.env, "analyze", "--text", "We need a salesman \x1b]0;title\x07 today.")
    assert "salesman" in done.stdout and "\x1b" not in done.stdout


def test_house_rules_come_from_the_nearest_file_and_the_diff_applies(keyless, tmp_path):
    (tmp_path / "fairsense.toml").write_text('[house_rules]\nallow = ["manpower"]\n')
    (folder := tmp_path / "ads").mkdir()
    (folder / "ad.txt").write_bytes(b"Hello.\r\nWe need a salesman.\r\nPlan our manpower.")
    call_cli(keyless.env, "analyze", "ad.txt", "--diff", "-o", "fix.diff", cwd=folder)
    subprocess.run(["git", "apply", "-p0", "fix.diff"], cwd=folder, check=True, capture_output=True)
    assert (
        folder / "ad.txt"
    ).read_bytes() == b"Hello.\r\nWe need a salesperson.\r\nPlan our manpower."


def test_a_folder_is_audited_and_an_unreadable_file_is_not_passed_over(keyless, tmp_path):
    (tmp_path / "a.txt").write_text("We need a salesman.")
    (tmp_path / "b.md").write_text("# Plans\n\nPlan our **manpower** well.")
    (tmp_path / "c.pdf").write_bytes(b"%PDF-1.7 cut short")
    (tmp_path / "d.csv").write_text("id,text\n1,Hello there.\n2,Ask the chairman today.\n")
    done = call_cli(keyless.env, "analyze", ".", cwd=tmp_path)
    assert done.returncode == 2
    for expected in (
        "a.txt:1:11",
        "b.md:3:12",
        "c.pdf: not analysed",
        "d.csv, row 3 (2), line 1",
        "in 2 of 3 documents",
    ):
        assert expected in done.stdout


def test_a_table_comes_whole_as_json_and_a_gate_does_not_pass_over_rows(keyless, tmp_path):
    (table := tmp_path / "ads.csv").write_text("id,text\n1,Hello there.\n2,\n3,Good morning.\n")
    done = call_cli(keyless.env, "analyze", table, "-o", tmp_path / "out.json")
    batch = json.loads((tmp_path / "out.json").read_text())
    assert (done.returncode, batch["total"], len(batch["results"])) == (0, 3, 3)
    assert batch["errors"] == ["Row 2: The row's text is blank."]
    assert "Not analysed: 1" in done.stderr
    assert call_cli(keyless.env, "analyze", table, "--fail-on", "low").returncode == 3
    assert "Estimate: 25 characters" in call_cli(keyless.env, "analyze", table, "--dry-run").stdout


def test_a_tables_row_has_the_spreadsheets_number_in_every_command(keyless, tmp_path):
    (table := tmp_path / "ads.csv").write_text(
        'ref,text\nJ-1,"Hello there.\nGood morning."\n\nJ-2,We need a salesman.\n'
    )
    run = keyless.client.start_files([table])
    assert (
        "Row 4 (J-2), line 1  gender" in call_cli(keyless.env, "runs", "watch", run.run_id).stdout
    )
    edit = "runs", "recheck", run.run_id, "--text", "We need a seller.", "--row"
    assert "go from '2' to '4'" in call_cli(keyless.env, *edit, 3).stderr
    assert 'Cured: row 4, gender: "salesman"' in call_cli(keyless.env, *edit, 4).stderr
    assert "Edited row 4." in call_cli(keyless.env, "runs", "show", run.run_id).stdout
    assert "Edited row 4." in keyless.http.get(f"/v1/runs/{run.run_id}/view").text
    assert run.get().iterations[-1].removed == ['row 2, gender: "salesman"']


def test_a_detached_run_is_picked_up_and_steered(keyless):
    run_id = call_cli(keyless.env, "analyze", ADVERT, "--detach", "--review").stdout.strip()
    watched = call_cli(keyless.env, "runs", "watch", run_id)
    assert f"runs review {run_id}" in watched.stderr
    assert run_id in call_cli(keyless.env, "runs", "list", "--status", "waiting_review").stdout
    finding = re.search(r":4:39 .*\[(\w+)\]", watched.stdout)[1]
    assert (
        ":4:39" not in call_cli(keyless.env, "runs", "refine", run_id, "--dismiss", finding).stdout
    )
    assert call_cli(keyless.env, "runs", "review", run_id, "accept").returncode == 0
    shown = call_cli(keyless.env, "runs", "show", run_id).stdout
    assert "bias_text, completed" in shown and '  - gender: "salesman"' in shown
    report = call_cli(keyless.env, "runs", "report", run_id, "--fail-on", "high")
    assert (report.returncode, "digital native" in report.stdout) == (1, True)
    assert "already completed" in call_cli(keyless.env, "runs", "cancel", run_id).stderr
    assert call_cli(keyless.env, "runs", "delete", run_id).returncode == 0
    assert call_cli(keyless.env, "runs", "show", run_id).returncode == 2


def test_a_terminal_shows_a_bar_and_ctrl_c_says_how_to_go_on(openai_service, llm):
    opened = threading.Event()
    llm.script = lambda call: opened.wait(60) and None
    screen, terminal = pty.openpty()
    command = [COMMAND, "analyze", "--text", f"{fresh()} {planted(1)}"]
    process = subprocess.Popen(
        command,
        env={**openai_service.env, "TERM": "xterm"},
        stderr=terminal,
        # A shell's background job ignores Ctrl-C, and the command would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    shown = b""
    while b"Analysing" not in shown:
        shown += os.read(screen, 4096)
    process.send_signal(signal.SIGINT)
    with suppress(OSError):
        while chunk := os.read(screen, 4096):
            shown += chunk
    opened.set()
    assert process.wait() == 130 and "━".encode() in shown
    again = re.search(r"runs watch [\w-]+", shown.decode())[0]
    assert planted(1) in until(lambda: call_cli(openai_service.env, *again.split()).stdout)


def test_doctor_says_what_is_set_up_and_what_to_mend(keyless, cli):
    assert keyless.url in keyless.cli("doctor").stdout
    broken = cli("doctor", FAIRSENSE_LLM_PROVIDER="anthropic")
    assert broken.returncode == 2 and "Set FAIRSENSE_LLM_API_KEY" in broken.stdout
