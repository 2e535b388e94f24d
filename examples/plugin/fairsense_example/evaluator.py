"""An evaluator. Once installed, it sees every piece of every run."""

from pydantic import BaseModel

from fairsense.kinds import Brief, Piece, Verdict
from fairsense.text_kind import Remarks


class FewRemarks:
    def evaluate(self, piece: Piece, output: BaseModel, brief: Brief) -> Verdict:
        if not isinstance(output, Remarks) or len(output.remarks) <= 3:
            return Verdict()
        return Verdict(
            score=40,
            passed=False,
            feedback="There are too many remarks to act on.",
            hints={"be_lenient": True},
        )
