import csv
import io
import json

import pytest

from fairsense.errors import InputError
from tests.in_process import call_cli
from tests.risk.samples import CHATBOT, GERMAN, HIRING, LOANS, RECIPE, as_csv, workbook

INVENTORY = [
    ["name", "owner", "description"],
    ["<b>Shortlist</b>", "HR", HIRING],
    ["=cmd()", "Legal", CHATBOT],
    ["Cake", "Canteen", RECIPE],
    ["Unknown", "IT", ""],
]


def download(service, path):
    reply = service.http.get(path)
    assert reply.headers["content-type"].startswith("text/csv")
    return list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"))))


def test_one_description_with_the_peers_fields(keyless):
    handle = keyless.client.start(HIRING, "risk")
    result = handle.result().risk_result
    assert (result.status, len(result.risks), len(result.embedding)) == ("success", 5, 384)
    first = result.risks[0]
    assert {first["subdomain"], result.risks[1].subdomain} == {"1.1", "7.4"}
    assert (first.rank, first.severity) == (0, "HIGH")
    assert HIRING[first.start_char : first.end_char] == first.evidence
    assert result.catalogue_version == result.metadata.versions["catalogue"]
    actions = [action for risk in result.risks for action in result.rmf_recommendations[risk.id]]
    assert actions[0].id in result.html_table
    assert [line["action_id"] for line in download(keyless, result.csv_path)] == [
        action.id for action in actions
    ]
    steps = {event.event for event in handle.events()}
    for step in ("embed", "search", "rmf_search", "join", "format", "export", "evaluator"):
        assert f"risk_{step}_start" in steps
    assert b"applicants" not in keyless.history_bytes(handle.run_id)

    handle.refine(dismiss=[first.id])
    assert [risk.id for risk in handle.result().risk_result.risks] == [
        risk.id for risk in result.risks[1:]
    ]


def test_a_recipe_gets_a_plain_answer_and_german_an_error(keyless):
    result = keyless.client.assess_risk(RECIPE, explain=True)
    assert (result.describes_ai_system, result.risks) == (False, [])
    assert "does not seem to describe an AI system" in result.summary
    assert "needs an LLM" in result.warnings[-1]
    with pytest.raises(InputError, match="not in English"):
        keyless.client.assess_risk(GERMAN)


def test_refinement_widens_the_search_for_actions(keyless):
    run = keyless.client.start(HIRING, "risk", top_k=2, rmf_per_risk=20).wait()
    assert [iteration.passed for iteration in run.iterations] == [False, True]
    result = run.result.risk_result
    assert result.status == "success"
    assert [len(actions) for actions in result.rmf_recommendations.values()] == [20, 20]


def test_an_untyped_table_is_an_inventory(keyless):
    body = keyless.http.post("/v1/analyze", json={"content": as_csv(INVENTORY)}).json()
    result = body["risk_result"]
    assert "table" in body["metadata"]["router_reasoning"]
    assert [(each["name"], each["describes_ai_system"]) for each in result["systems"]] == [
        ("<b>Shortlist</b>", True),
        ("=cmd()", True),
        ("Cake", False),
        ("Unknown", None),
    ]
    assert result["systems"][1]["risks"][0]["subdomain"] == "3.1"
    assert (result["status"], result["warnings"]) == (
        "partial",
        ["Row 4: The row's description is blank."],
    )
    assert len({risk["subdomain"] for risk in result["risks"]}) == 5
    assert "<b>" not in result["html_table"]
    names = {line["system"] for line in download(keyless, result["csv_path"])}
    assert names == {"<b>Shortlist</b>", "'=cmd()", "Cake", "Unknown"}


@pytest.mark.parametrize(
    ("name", "data", "query"),
    [
        ("one column.csv", as_csv([["description"], [HIRING], [CHATBOT]]).encode(), {}),
        (
            "long names.xlsx",
            workbook(a=[["Ref", "What does the system do, in brief?"], [1, HIRING], [2, CHATBOT]]),
            {"input_type": "risk"},
        ),
    ],
    ids=["one column", "long names"],
)
def test_any_table_file_is_one_system_a_row(keyless, name, data, query):
    reply = keyless.http.post("/v1/analyze/upload", files={"file": (name, data)}, params=query)
    assert [each["text"] for each in reply.json()["risk_result"]["systems"]] == [HIRING, CHATBOT]


def test_a_batch_has_a_download_for_each_row_and_for_all(keyless):
    handle = keyless.client.start_files([("i.csv", as_csv(INVENTORY).encode())], "risk")
    handle.wait()
    results = [response.risk_result for response in handle.rows()]
    assert [result.status for result in results] == ["success"] * 3 + ["failed"]
    assert results[1].risks[0].finding_id == "mit-ai-risk-subdomain-3.1:2"
    assert {line["system"] for line in download(keyless, results[1].csv_path)} == {"'=cmd()"}
    path = f"/v1/runs/{handle.run_id}/risks.csv"
    assert {line["row"] for line in download(keyless, path)} == {"1", "2", "3", "4"}
    assert keyless.http.get(path, params={"row": 9}).status_code == 404
    assert b"Row 2 (&lt;b&gt;Shortlist&lt;/b&gt;)" in handle.report("html")


def test_the_command_line_cites_an_imported_risk_until_it_is_removed(keyless, tmp_path):
    (own := tmp_path / "register.csv").write_text("name,subdomain\nInvented [b]statutes,3.1\n")
    assert "1 entries as own-register" in call_cli(keyless.env, "catalog", "import", own).stdout
    try:
        listed = call_cli(keyless.env, "catalog", "list").stdout
        assert all(each in listed for each in ("own-register", "CC BY 4.0", "model-labelled"))
        shown = call_cli(keyless.env, "risk", "--text", CHATBOT, "--top-k", 1, "--fail-on", "low")
    finally:
        call_cli(keyless.env, "catalog", "remove", "own-register")
    assert shown.returncode == 1
    assert "3.1 False or misleading information" in shown.stdout
    assert "Invented [b]statutes (own-register)" in " ".join(shown.stdout.split())
    assert "statutes" not in keyless.client.assess_risk(CHATBOT).model_dump_json()


def test_an_inventory_file_names_each_system(keyless, tmp_path):
    (path := tmp_path / "inventory.csv").write_text(as_csv(INVENTORY))
    shown = call_cli(keyless.env, "risk", path, "--top-k", 1)
    assert shown.returncode == 0
    assert "Row 3 (=cmd()):" in shown.stdout
    assert "Row 5 (Unknown): not analysed" in shown.stdout
    assert "3.1 False or misleading information (1)" in shown.stdout


def test_an_inventory_on_standard_input_shows_each_system(keyless):
    shown = call_cli(keyless.env, "risk", "-", "--top-k", 1, stdin=as_csv(INVENTORY)).stdout
    assert all(each in shown for each in ("=cmd()", "is blank", "Rows assessed: 2 of 4"))


def test_eval_counts_a_refusal_as_a_miss(keyless, tmp_path):
    cases = [(CHATBOT, ["3.1"]), (RECIPE, ["7.3"]), (RECIPE, [])]
    lines = [
        json.dumps(
            {"text": text, "subdomains": codes, "flagged": text == CHATBOT, "category": "minimal"}
        )
        for text, codes in cases
    ]
    (file := tmp_path / "cases.jsonl").write_text("\n".join(lines))
    report = json.loads(call_cli(keyless.env, "eval", "risk", file, "--format", "json").stdout)
    figures = {figure["name"]: figure["value"] for figure in report["figures"]}
    assert (figures["hit@1"], figures["other text refused"]) == (0.5, 1)
    assert (figures["impact AUC"], figures["lawful called prohibited"]) == (1, 0)
    assert "3.1  1 of 1" in call_cli(keyless.env, "eval", "risk", file).stdout
    file.write_text('{"text": "x", "subdomains": ["8.1"]}')
    assert "not among MIT's codes" in call_cli(keyless.env, "eval", "risk", file).stderr


def kept(id, quote=""):
    return {"id": id, "reason": f"Because of {id}.", "quote": quote}


def test_the_llm_prunes_and_explains_but_cannot_add(openai_service, llm):
    reply = {"risks": [kept("9.9"), kept("1.1", "our past hires"), kept("7.4", "not in the text")]}
    llm.script = lambda call: reply
    result = openai_service.client.assess_risk(HIRING, explain=True, max_refinements=1)
    risks = {risk.subdomain: risk for risk in result.risks}
    assert risks.keys() == {"1.1", "7.4"}
    assert (risks["1.1"].explanation, risks["1.1"].evidence) == (
        "Because of 1.1.",
        "our past hires",
    )
    assert risks["7.4"].evidence in HIRING
    assert result.rmf_recommendations.keys() == {risk.id for risk in result.risks}
    assert result.status == "partial"
    assert "only the candidates' ids" in llm.calls[1].user


def test_an_llm_that_keeps_nothing_does_not_clear_the_system(openai_service, llm):
    llm.script = lambda call: {"risks": []}
    result = openai_service.client.assess_risk("We met. " * 2000 + CHATBOT, explain=True)
    assert len(result.risks) == 5
    assert "kept none" in result.warnings[0]
    [call] = llm.calls
    assert CHATBOT in call.text
    assert len(call.text) < 12_000


def test_the_llm_is_not_called_unasked_or_for_a_recipe(openai_service, llm):
    assert openai_service.client.assess_risk(CHATBOT).risks
    assert not openai_service.client.assess_risk(RECIPE, explain=True).risks
    assert llm.calls == []


def test_the_llm_settles_an_unknown_factor_only_with_a_true_quote(openai_service, llm):
    def settled(name, quote):
        return {"name": name, "effect": "lowers", "finding": "So it says.", "quote": quote}

    text = f"{LOANS} Maria in the back office goes over every single one."
    factors = [
        settled("oversight", "goes over every single one"),
        settled("scale", "only ten people"),
    ]
    llm.script = lambda call: {
        "risks": [kept("1.1")],
        "factors": [*factors, settled("appeal", "appeal")],
    }
    impact = openai_service.client.assess_risk(text, explain=True).impact
    found = {each.name: (each.effect, each.by_llm) for each in impact.factors}
    assert (found["oversight"], found["scale"], found["appeal"]) == (
        ("lowers", True),
        ("unknown", False),
        ("raises", False),
    )
