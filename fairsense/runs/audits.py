"""Stores and reads the runs that other Temporal applications ask for."""

from contextlib import suppress
from typing import Any

from pydantic import BaseModel

from fairsense.contracts.callers import AuditRequest
from fairsense.contracts.runs import ENDED, Response
from fairsense.contracts.steps import Failure
from fairsense.errors import ConflictError, InputError, LimitError
from fairsense.runs import steering
from fairsense.runs.results import load_response
from fairsense.runs.routing import route_text
from fairsense.runs.submissions import Submission, accept
from fairsense.settings import get_settings
from fairsense.store.access import get_store

# Temporal refuses a payload over 2 MiB, and a transaction, which holds the result twice, over 4.
LARGEST_RESULT = 1_500_000
_COPIES_OF_INPUT = ("text", "merged_text", "highlighted_html", "rewritten_text", "image_base64")


class Asked(BaseModel):
    run_id: str
    request: Any


class AuditState(BaseModel):
    """Where the run stands. With neither a response nor a failure, it has not ended."""

    run_id: str
    response: Response | None = None
    failure: Failure | None = None


def admit(asked: Asked) -> AuditState:
    try:
        request = AuditRequest.checked(asked.request)
        _check_tenant(request.tenant)
        entry = route_text(request.content, request.input_type, tables_are_risks=True)
        submission = Submission(request.tenant, [entry], request.options, run_id=asked.run_id)
        submission.idempotency_key = f"temporal-{asked.run_id}"
        return AuditState(run_id=accept(submission).run_id)
    except InputError as error:  # the caller has put the input in history, so this may quote it
        return _failed(asked.run_id, type(error).__name__, str(error))


def _check_tenant(tenant: str) -> None:
    """Refuse a tenant with no API key, since nobody could list or erase its runs."""
    tenants = dict(get_settings().tenant_keys)
    if tenants and tenant not in tenants:
        raise InputError("Give `tenant` as one of the tenants in FAIRSENSE_API_KEYS.")


def state(run_id: str) -> AuditState:
    run = get_store().runs.get(run_id)
    if run.status not in ENDED:
        return AuditState(run_id=run_id)
    if run.error:
        return _failed(run_id, run.error_type or "ToolError", run.error)
    response = load_response(run)
    assert response is not None
    whole = f"The whole result is at /v1/runs/{run_id}."
    if (result := response.result) and _is_too_large(response):
        for name in filter(result.__contains__, _COPIES_OF_INPUT):
            setattr(result, name, None)
        result.warnings.append(f"Copies of the input were left out, to fit Temporal. {whole}")
    if _is_too_large(response):
        message = f"The result is over the limit of {LARGEST_RESULT:,} bytes. {whole}"
        return _failed(run_id, LimitError.__name__, message)
    return AuditState(run_id=run_id, response=response)


def withdraw(run_id: str) -> None:
    with suppress(ConflictError):
        steering.cancel(get_store().runs.get(run_id))


def _is_too_large(response: Response) -> bool:
    return len(response.model_dump_json().encode()) > LARGEST_RESULT


def _failed(run_id: str, error_type: str, message: str) -> AuditState:
    return AuditState(run_id=run_id, failure=Failure(type=error_type, message=message))
