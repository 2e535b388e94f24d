"""The bookkeeping of `fairsense.Audit`. Each of these can be repeated without harm."""

from activities.tool import tool
from fairsense import audits
from fairsense.audits import Asked, Standing


@tool("audit.admit", queue=None, seconds=300)
def admit(asked: Asked) -> Standing:
    return audits.admit(asked)


@tool("audit.standing", queue=None, seconds=60)
def standing(run_id: str) -> Standing:
    return audits.standing(run_id)


@tool("audit.withdraw", queue=None, seconds=60)
def withdraw(run_id: str) -> None:
    audits.withdraw(run_id)
