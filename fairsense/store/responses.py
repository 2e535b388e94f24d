"""The stored responses of single runs. Their text is kept once, in the run's intake."""

from fairsense.contracts.runs import BATCH, Response
from fairsense.kinds import kind_named
from fairsense.store.blobs import Blobs
from fairsense.store.packing import pack, unpack

# A blob that starts with this was packed against the intake, which never changes.
_OF_INTAKE = b"intake:"


def intake_key(run_id: str) -> str:
    return f"{run_id}/intake"


class Responses:
    """Each key starts with its run's id."""

    def __init__(self, blobs: Blobs) -> None:
        self._blobs = blobs

    def put(self, key: str, response: Response) -> None:
        data, kind = response.model_dump_json().encode(), response.workflow_id
        if kind != BATCH and kind_named(kind).takes == "text":
            self._blobs.put(key, _OF_INTAKE + pack(data, self._intake(key)))
        else:
            self._blobs.put(key, pack(data))

    def get(self, key: str) -> Response | None:
        if (stored := self._blobs.get(key)) is None:
            return None
        base = self._intake(key) if stored.startswith(_OF_INTAKE) else b""
        return Response.model_validate_json(unpack(stored.removeprefix(_OF_INTAKE), base))

    def _intake(self, key: str) -> bytes:
        return self._blobs.require(intake_key(key.partition("/")[0]))
