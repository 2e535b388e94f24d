"""Plugins are installed in a folder that only these tests' processes see."""

import csv
import io
import json
import subprocess

import pytest

from activities import stages
from fairsense import kinds, plugins
from fairsense.bias import keyless
from fairsense.contracts.options import Options
from fairsense.errors import InputError, PluginError, RunFailedError
from fairsense.llm import prompts
from fairsense.loop import checking
from fairsense.reports.formats import BUILTIN
from fairsense.risk import index
from tests.fake_llm import claim, planted
from tests.harness import ROOT, LiveService
from tests.in_process import call_cli
from tests.integration.installing import install_other, search_path
from tests.integration.thin import PIP
from tests.reports.files import words_in
from workflows import loading, registry

SHORT = "We build bridges."
LONG = "We are looking for a person who will " + "plan and " * 10 + "build bridges."
OTHER = """
[fairsense.kind]
doubts = other_plugin:Doubts
fragile = other_plugin:Doubts
lucky = other_plugin:Doubts
blanks = table_plugin:Blanks
[fairsense.steps]
fragile = other_plugin:FragileSteps
lucky = other_plugin:LuckySteps
[fairsense.evaluator]
fragile = other_plugin:Fragile
[fairsense.llm]
relay = other_plugin:Relay
[fairsense.blobs]
vault = other_plugin:Vault
[fairsense.ocr]
eyes = other_plugin:Eyes
[fairsense.caption]
eyes = other_plugin:Eyes
"""


@pytest.fixture(scope="module")
def plugged(tmp_path_factory, _endpoint):
    folder = tmp_path_factory.mktemp("plugged")
    alone = ["--target", folder / "example", "--no-deps", "--no-build-isolation"]
    subprocess.run([*PIP, "install", *alone, ROOT / "examples/plugin"], check=True)
    (folder / "prompts").mkdir()
    (folder / "prompts/doubts_v1.j2").write_text("What is doubtful here? {{ text | fence }}")
    (folder / "prompts/bias_text_v1.j2").write_text("{{ options.sensitivity }} {{ text | fence }}")
    service = LiveService(
        folder / "home",
        PYTHONPATH=search_path(folder / "example", install_other(folder / "other", OTHER)),
        FAIRSENSE_PROMPT_DIR=str(folder / "prompts"),
        FAIRSENSE_SUMMARISER="counts",
        FAIRSENSE_OCR_TOOL="eyes",
        FAIRSENSE_CAPTION_MODEL="eyes",
        FAIRSENSE_BLOB_URL=f"vault://{folder / 'vault'}",
        **_endpoint.settings("relay"),
    )
    yield service
    service.stop()


def spans(response):
    return [finding["text_span"] for finding in response.plugin_result.findings]


def test_a_one_method_kind_gets_progress_dismissals_and_reports(plugged):
    text = f"{SHORT} {LONG}\n\n{f'{SHORT} ' * 300}\n\n{LONG}"
    run = plugged.client.start(text, "long_sentences")
    first, last = run.result().plugin_result.findings
    assert text[last["start_char"] : last["end_char"]] == last["text_span"] == LONG
    assert last["end_char"] == len(text)
    assert "long_sentences_analyze_start" in [event.event for event in run.events()]

    run.refine(dismiss=[first["id"]])
    assert run.result().plugin_result.findings == [last]
    assert run.get().iterations[1].removed == [f'"{LONG}": 30 words.']
    for form in ("html", "markdown", "csv", "sarif"):
        assert b"30 words." in run.report(form), form
    run.refine(extra={"most_words": 40})
    assert spans(run.result()) == []


def test_it_gets_batches_and_files(plugged):
    table = ("ads.csv", f"id,advert\n1,{SHORT}\n2,{LONG}\n".encode())
    batch = plugged.client.start_files([table], "long_sentences", column="advert")
    assert [spans(row) for row in batch.rows()] == [[], [LONG]]
    assert len(list(csv.reader(io.StringIO(batch.report("csv").decode())))) == 3
    page = ("ad.html", f"<html><body><p>{LONG}</p></body></html>".encode())
    assert spans(plugged.client.start_file(page, "long_sentences").result()) == [LONG]


def test_an_evaluator_fails_an_iteration_and_its_hint_mends_the_next(plugged):
    run = plugged.client.start(f"{LONG} " * 4, "long_sentences").wait()
    assert [(each.passed, each.score) for each in run.iterations] == [(False, 40), (True, 100)]
    assert (run.result.result.status, spans(run.result)) == ("success", [])
    stuck = plugged.client.start(f"{LONG} " * 4, "long_sentences", max_refinements=0).result()
    assert (stuck.result.status, len(spans(stuck))) == ("partial", 4)
    assert stuck.result.warnings == ["There are too many remarks to act on."]


def test_an_evaluators_hint_reaches_the_prompt_of_a_built_in_kind(plugged, llm):
    def script(call):
        if not call.is_critic:
            return {"findings": [claim("fussy")] if "Look for codgers." in call.user else []}
        return None

    llm.script = script
    result = plugged.client.analyze_text("No fussy people.")
    assert (result.bias_detected, result.metadata.refinement_count) == (True, 1)


def test_a_new_type_of_tool_runs_on_its_own_queue(plugged):
    run = plugged.client.start("Welcome! We support each other, and never shout.", "tone")
    assert run.result().plugin_result.warmth == pytest.approx(1 / 3)
    assert b"fairsense-sentiment" in plugged.history_bytes(run.run_id)
    page = ("ad.html", b"<html><body><p>Welcome!</p></body></html>")
    assert plugged.client.start_file(page, "tone").result().plugin_result.warmth == 1


def test_a_setting_picks_the_tool_and_the_latest_prompt_is_the_plugins(plugged, llm):
    result = plugged.client.analyze_text(f"No {planted(1)}.", enable_summary=True)
    assert result.summary == "1 findings in 4 words."
    assert result.metadata.prompt_version == "bias_text_v2"
    assert "You audit job adverts" in json.dumps(llm.calls[0].body)

    llm.reset()
    result = plugged.client.analyze_text(f"No {planted(1)}.", prompt="bias_text_v1")
    assert result.metadata.prompt_version == "bias_text_v1"
    assert llm.calls[0].user.startswith("balanced <text-")


def test_settings_pick_plugins_for_pictures_the_llm_and_the_blobs(plugged, llm):
    run = plugged.client.start_file(ROOT / "examples/advert.png", "bias_image")
    result = run.result().bias_result
    assert (result.ocr_text, result.metadata.llm_provider) == ("creaky codgers", "relay")
    assert result.caption_text.startswith("A sign") and result.caption_text in llm.calls[0].user
    assert (plugged.home.parent / "vault" / run.run_id / "intake").is_file()


def test_two_prompts_are_compared_side_by_side(plugged, llm, tmp_path):
    llm.script = lambda call: {"findings": []} if call.user.startswith("balanced") else None
    rows = [
        {"text": f"No {planted(2)}.", "biased": True, "types": ["age"]},
        {"text": SHORT, "biased": False, "source": "plain"},
    ]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    env = plugged.env | {"FAIRSENSE_URL": plugged.url}
    command = "eval", "bias", tmp_path / "rows.jsonl", "--compare", "bias_text_v1"
    assert (call_cli(env, *command, "bais_text").returncode, llm.calls) == (2, [])
    lines = call_cli(env, *command, "bias_text").stdout.splitlines()
    assert lines[2].split() == ["bias_text_v1", "bias_text_v2", "difference"]
    assert " ".join(lines[3].split()).startswith(
        "balanced accuracy 0.500 [0.50, 0.50] 1.000 [1.00, 1.00] 0.500"
    )
    assert "Misses, shortest first:" in lines

    done = call_cli(env, *command, "bias_text", "--format", "json")
    old, new = json.loads(done.stdout)["reports"]
    assert (old["prompt"], new["prompt"]) == ("bias_text_v1", "bias_text_v2")
    assert [each["figures"]["recall"]["value"] for each in (old, new)] == [0, 1]


def test_a_kind_can_ask_the_llm_and_a_remark_outside_the_text_is_dropped(plugged, llm):
    llm.script = lambda call: {"doubt": "Says who?"}
    run = plugged.client.start("It is well known.", "doubts").wait()
    assert run.result.plugin_result.findings[0]["message"] == "Says who?"
    assert (run.usage.llm_calls, run.result.metadata.prompt_version) == (1, "doubts_v1")
    wrong = plugged.client.start("It goes beyond.", "doubts", max_refinements=0).result()
    assert (wrong.result.status, spans(wrong)) == ("partial", [])


def test_a_plugin_that_raises_in_a_run_is_named_and_the_text_is_not(plugged):
    run = plugged.client.start("Zanzibar will shatter.", "long_sentences")
    with pytest.raises(PluginError, match=r"other-plugin raised ZeroDivisionError in .*FragileSt"):
        plugged.client.start(SHORT, "fragile").result()
    with pytest.raises(RunFailedError, match=r"other-plugin raised ValueError in .*Fragile\.eval"):
        run.result()
    assert b"Zanzibar" not in plugged.history_bytes(run.run_id) + plugged.log.read_bytes()


def test_a_plugins_steps_run_inside_the_sandbox(plugged):
    with pytest.raises(PluginError, match=r"RestrictedWorkflowAccessError in .*LuckySteps"):
        plugged.client.start(SHORT, "lucky").result()


PEOPLE = "name,phone,email\nZenobia,,\nBo,,b@example.com\nCy,1,\nDi,,d@example.com\n"


def test_a_kind_that_takes_a_table_gets_a_command_reports_a_gate_and_dismissals(plugged, tmp_path):
    (table := tmp_path / "people.csv").write_text(PEOPLE)
    assert "--most-blank FLOAT" in plugged.cli("blanks", "--help").stdout
    done = plugged.cli("blanks", table, "--columns", "name,phone", "--fail-on", "high")
    assert done.returncode == 1, done.stderr
    assert "phone is 75% blank" in done.stdout and "●" in done.stdout

    run = plugged.client.run(plugged.client.runs(kind="blanks").runs[0].run_id)
    assert run.result().blanks_result.shares == {"name": 0, "phone": 0.75}
    history = plugged.history_bytes(run.run_id)
    assert b"blanks.count" in history and b"Zenobia" not in history
    for format in BUILTIN:
        words = words_in(format, run.report(format))
        assert "phone" in words and "75" in words, format
    assert b'<line class="interval"' in run.report("html")

    done = plugged.cli("runs", "refine", run.run_id, "--dismiss", "phone", "--fail-on", "high")
    assert (done.returncode, "Dismissed: phone is 75% blank" in done.stdout) == (0, True)
    for format in BUILTIN:
        words = words_in(format, run.report(format))
        assert "phone is 75% blank" in words, format
    run.refine(restore=["phone"])
    assert run.wait().tally.findings == 1


def test_a_kinds_own_options_are_checked_and_its_answers_add_up(plugged):
    for options, says in (({}, "columns: Field required"), ({"colums": ["a"]}, "mean 'columns'")):
        with pytest.raises(InputError, match=says):
            plugged.client.start_run("blanks", PEOPLE, **options)
    with pytest.raises(InputError, match="unknown name 'columns'"):
        plugged.client.start(SHORT, columns=["a"])
    with pytest.raises(InputError, match="takes a whole table"):
        plugged.client.start_files([("a.csv", PEOPLE.encode())], "blanks", columns=["name"])
    with pytest.raises(InputError, match="no column 'fax'"):
        plugged.client.start_run("blanks", PEOPLE, columns=["fax"]).result()

    run = plugged.client.start_run("blanks", PEOPLE, columns=["phone", "email"])
    assert run.wait().tally.findings == 2
    run.refine(answers={"phone": "optional"})
    run.refine(answers={"email": "optional"})
    assert run.wait().tally.outcome == "no findings"
    with pytest.raises(InputError, match="most_blank"):
        run.refine(most_blank=7)


@pytest.fixture
def plug(tmp_path, monkeypatch):
    """Install `other_plugin` in this process, with these entry points."""
    caches = plugins._installed, kinds.kind_named, stages.stage_tools, checking.evaluators
    caches += keyless._detector, index.risk_settings

    def forget():
        found = (prompts._users_folders, prompts._environment, prompts._versions, prompts._is_users)
        for each in (*caches, loading.own_steps, *found):
            each.cache_clear()

    def install(slot, target):
        folder = install_other(tmp_path, f"[fairsense.{slot}]\nodd = {target}")
        monkeypatch.syspath_prepend(folder)
        forget()

    yield install
    monkeypatch.undo()
    forget()


@pytest.mark.parametrize(
    ("slot", "target", "use", "says"),
    [
        ("evaluator", "no_such_module:X", checking.evaluators, "ModuleNotFoundError"),
        ("evaluator", "other_plugin:Doubt", checking.evaluators, "ValidationError"),
        ("evaluator", "other_plugin:Empty", checking.evaluators, "it has no evaluate"),
        ("kind", "other_plugin:Empty", loading.load_steps, "it has no output"),
        ("kind", "fairsense.verify.kind:Verify", loading.load_steps, "no stages"),
        ("activities", "other_plugin", registry.all_tools, "named 'loop.check'"),
        ("prompts", "other_plugin", lambda: prompts.resolve("bias_text"), "folder"),
    ],
)
def test_a_broken_plugin_is_named_when_it_is_loaded(plug, slot, target, use, says):
    plug(slot, target)
    with pytest.raises(PluginError, match=rf"(?s)'odd' \({target}, from other-plugin\).*{says}"):
        use()


def test_a_setting_picks_the_detector(plug, monkeypatch):
    plug("detector", "other_plugin:Lenient")
    monkeypatch.setenv("FAIRSENSE_DETECTOR", "odd")
    [detection] = keyless.detect(["We need a salesman."], Options())
    assert (detection.findings, detection.versions) == ([], {"lenient": "1"})


def test_a_setting_picks_the_index(plug, monkeypatch):
    plug("index", "other_plugin:Sized")
    monkeypatch.setenv("FAIRSENSE_INDEX", "odd")
    assert index.index_of([[1.0], [0.5]]).size == 2


def test_a_kind_with_a_prompt_is_refused_without_an_llm(plug):
    plug("kind", "other_plugin:Doubts")
    with pytest.raises(InputError, match="needs an LLM"):
        kinds.kind_named("odd").admit(kinds.Brief(run_id="r", tenant="t", kind="odd"))


def test_a_broken_plugin_stops_the_start_with_one_line(cli, tmp_path):
    folder = install_other(tmp_path / "site", "[fairsense.kind]\nodd = no_such_module:X")
    done = cli("analyze", "--text", SHORT, PYTHONPATH=search_path(folder))
    assert done.returncode == 2
    assert done.stderr.count("\n") == 1 and "'odd' (no_such_module:X, from other" in done.stderr
