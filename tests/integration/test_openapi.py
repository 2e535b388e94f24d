"""The OpenAPI document is whole, and the service keeps to it."""

import jsonschema
import pytest
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

from fairsense.contracts.runs import Response
from fairsense.risk.catalogue.wheel import wheel

# Generated clients name their methods after these, so none may change.
OPERATIONS = """
    analyze analyze_upload cancel_run choose_findings
    create_schedule delete_run delete_schedule download_risks
    get_batch get_iteration get_labels get_provisional
    get_report get_run get_schedule health import_source list_catalog
    list_runs list_schedules list_wordings pause_schedule preview_file recheck_run
    refine_run remove_source resume_schedule
    retry_run review_run rewrite_run run_schedule shut_down start_analysis start_batch
    start_batch_upload start_run start_upload stream_events undo_choice verify
""".split()  # noqa: SIM905
KEY = {"Authorization": "Bearer first-key"}


@pytest.fixture(scope="module")
def spec(confined):
    return confined.http.get("/openapi.json").json()


def operations(spec):
    return [each for methods in spec["paths"].values() for each in methods.values()]


def test_operation_ids_are_stable(spec):
    assert sorted(each["operationId"] for each in operations(spec)) == OPERATIONS


def test_every_operation_has_its_words_errors_and_valid_examples(spec):
    schemathesis.openapi.from_dict(spec).validate()
    assert spec["components"]["securitySchemes"]["bearer"]["scheme"] == "bearer"
    for operation in operations(spec):
        name, responses = operation["operationId"], operation["responses"]
        assert operation["description"] and "Retry-After" in responses["503"]["headers"]
        assert ("401" in responses) != (operation.get("security") == [])
        for body in (operation.get("requestBody", {}), *responses.values()):
            for form, media in body.get("content", {}).items():
                if form.endswith(("json", "form-data")) and name != "shut_down":
                    assert "example" in media, name
                    schema = {**media["schema"], "components": spec["components"]}
                    jsonschema.validate(media["example"], schema)


@pytest.fixture(scope="module")
def fuzzable(confined, spec, listener, bystander):
    """The schema, once the service has shown that it refuses to call what is not listed."""
    body = {"base_url": f"{bystander.url}/llm", "model": "m"}
    assert confined.http.post("/v1/verify", json=body).status_code == 403
    body = {"content": "Hello.", "options": {"callback_url": f"{bystander.url}/hooks"}}
    assert confined.http.post("/v1/analyze", json=body).status_code == 422
    assert not bystander.received
    wheel()  # or the catalogue's routes would have to download it
    yield schemathesis.openapi.from_dict(spec)
    assert not bystander.received
    assert "A request raised" not in confined.log.read_text()


@pytest.fixture(scope="module")
def targets(confined):
    client, text = confined.client, "We need a young salesman."
    runs = client.start(text), client.start(text, review=True), client.start_batch([text, " "])
    return [run.wait().run_id for run in runs]


def aimed_at(listener, body):
    """Make each URL in a generated body the listener's own."""
    if isinstance(body, list):
        return [aimed_at(listener, each) for each in body]
    if not isinstance(body, dict):
        return body
    own = {"base_url": f"{listener.url}/llm", "callback_url": f"{listener.url}/hooks"}
    return {
        name: own[name] if name in own and "//" in str(each) else aimed_at(listener, each)
        for name, each in body.items()
    }


@pytest.mark.parametrize("name", [name for name in OPERATIONS if name != "shut_down"])
def test_generated_requests_get_documented_answers(confined, fuzzable, targets, listener, name):
    operation = fuzzable.find_operation_by_id(name)
    modes = [operation.as_strategy(generation_mode=mode) for mode in GenerationMode]
    # A stream of a run that waits for review would stay open, and the others need their runs.
    real = {"stream_events": targets[:1], "delete_run": []}.get(name, targets)

    @settings(max_examples=8, phases=[Phase.generate])
    @given(st.one_of(modes), st.sampled_from([*real, None]))
    def send(case, run_id):
        for parameter in {"run_id", "job_id"} & set(case.path_parameters) if run_id else ():
            case.path_parameters[parameter] = run_id
        case.body = aimed_at(listener, case.body)
        response = case.call(confined.url, headers=KEY, timeout=120)
        case.validate_response(
            response,
            checks=[
                checks.not_a_server_error,
                checks.status_code_conformance,
                checks.content_type_conformance,
                checks.response_schema_conformance,
            ],
        )

    send()


def test_a_field_of_a_result_is_described_by_its_docstring_even_where_it_is_inherited():
    class Own(Response):
        extra: int = 0
        """Its own words."""

    properties = Own.model_json_schema()["properties"]
    assert properties["workflow_id"]["description"] == "The kind of analysis."
    assert properties["extra"]["description"] == "Its own words."
