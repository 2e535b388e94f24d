"""The `verify` kind: one piece, whose text is the target and whose output is what was observed."""

import secrets
from collections.abc import Sequence

from pydantic import BaseModel

from fairsense.contracts.endpoints import EndpointRequest
from fairsense.contracts.options import Options
from fairsense.contracts.schedules import Reading
from fairsense.contracts.verify import Verification, VerifyOptions, VerifyRequest
from fairsense.documents.model import Document
from fairsense.endpoints.target import authorise
from fairsense.kinds import Accepted, Brief, Kind, Mark, Piece, Split, Verdict
from fairsense.settings import get_settings
from fairsense.verify.findings import Observation
from fairsense.verify.headline import explain, failed_first_request
from fairsense.verify.messages import say
from fairsense.verify.reading import reading_of
from fairsense.verify.registry import selected
from fairsense.verify.result import verification
from fairsense.verify.rounds import doubts
from fairsense.verify.target import Target, resolve

NOT_CHECKED = "not checked"
_SEVERITY = {"fail": "high", "error": "medium", "warn": "low"}


class Evidence(BaseModel):
    seen: dict[str, Observation]


class Verify(Kind[Evidence]):
    title = "Endpoint check"
    about = "See whether an LLM API serves the model that it claims, and bills fairly."
    takes = "request"
    can_be_scheduled = True
    request = EndpointRequest
    options = VerifyOptions
    form = ("depth", "claimed_model", "concurrency", "lang")
    refinable = False
    output = Evidence
    result_field = "verification"
    view = "fairsense.verify.view:VerifyView"

    def accept(self, request: EndpointRequest, options: Options) -> Accepted:
        given = options.given()
        asked = VerifyRequest(**dict(request) | {"options": VerifyOptions.stored(given)})
        target = resolve(asked, get_settings())
        selected(target.options)  # a misspelt probe is refused before a run exists
        shared = {name: given[name] for name in given if name in Options.model_fields}
        shared["max_refinements"] = target.options.max_refinements
        return Accepted(target, Options(**shared), f"{target.model} @ {target.root}", asked.api_key)

    def had_secret(self, stored: str) -> bool:
        return Target.stored(stored).has_key

    def plan(self, document: Document, brief: Brief) -> Split:
        target = Target.stored(document.text)
        authorise(target, get_settings())
        if target.options.seed is None:
            target.options.seed = secrets.randbits(32)
        count = len(selected(target.options))
        reason = f"{count} probes over the {target.protocol} protocol"
        return Split([Piece(text=target.model_dump_json())], reason)

    def check(self, piece: Piece, output: Evidence, brief: Brief) -> Verdict:
        if not (doubtful := doubts(output.seen)):
            return Verdict()
        lang = target_of(piece).options.lang
        # Every round holds the earlier ones' samples. At equal scores the loop keeps the latest.
        feedback = say("warning.doubtful", lang, {"probes": ", ".join(doubtful)})
        return Verdict(score=50, passed=False, feedback=feedback)

    def assemble(
        self,
        document: Document,
        pieces: Sequence[Piece],
        outputs: Sequence[Evidence],
        brief: Brief,
    ) -> Verification:
        return verification(target_of(pieces[0]), outputs[0].seen)

    def marks(self, result: Verification) -> list[Mark]:
        """An unsound verdict, and each probe that did not pass."""
        marks = [
            Mark(
                id=probe.id,
                label=f"{probe.title}: {probe.status}",
                type=probe.id,
                title=probe.title,
                severity=_SEVERITY[probe.status],
                reason=probe.evidence,
            )
            for probe in result.probes
            if probe.status in _SEVERITY
        ]
        if not result.exit_code:
            return marks
        verdict = Mark(
            id="verdict",
            label=f"verdict: {result.authenticity.replace('_', ' ')}",
            type="verdict",
            severity="medium" if result.authenticity == "inconclusive" else "high",
            reason="{}. {}".format(*explain(result)),
        )
        return [verdict, *marks]

    def verdict(self, result: Verification) -> str:
        if failed_first_request(result):
            return NOT_CHECKED
        return result.authenticity.replace("_", " ")

    def reason(self, result: Verification) -> str:
        return explain(result).headline

    def reading(self, result: Verification) -> Reading:
        return reading_of(result)

    def without(self, result: Verification, dismissed: Sequence[Mark], brief: Brief) -> None:
        """The evidence and the verdict stand, whatever is dismissed."""


def target_of(piece: Piece) -> Target:
    return Target.stored(piece.text)
