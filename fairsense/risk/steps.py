"""The embed and search steps, over all the systems of one part."""

import numpy as np

from fairsense.contracts.steps import Attempt
from fairsense.errors import SettingsError
from fairsense.kinds import kind_named
from fairsense.risk.embedding import embed, probe
from fairsense.risk.explain import SPARE_CANDIDATES, candidates_name
from fairsense.risk.findings import WIDEN
from fairsense.risk.head import SAME_MODEL
from fairsense.risk.library import library_for
from fairsense.risk.ranking import sentences_of
from fairsense.risk.search import assess
from fairsense.workspace import Workspace


def embed_part(workspace: Workspace, attempt: Attempt) -> None:
    """The probe goes first, so that the search can tell whose vectors these are."""
    texts = (piece.text for piece in workspace.part(attempt).pieces)
    sentences = [text[start:end] for text in texts for start, end in sentences_of(text)]
    workspace.put(f"vectors-{attempt.part}", probe().tobytes() + embed(sentences).tobytes())


def search_part(workspace: Workspace, attempt: Attempt) -> None:
    part, mark = workspace.part(attempt), probe()
    brief, options = part.brief, part.brief.options
    stored = np.frombuffer(workspace.get(f"vectors-{attempt.part}") or b"", np.float32)
    if len(stored) < len(mark) or stored[: len(mark)] @ mark < SAME_MODEL:
        raise SettingsError(
            "The description was embedded by another model than this worker's. Give every worker "
            "the same FAIRSENSE_EMBEDDING_MODEL and FAIRSENSE_BLOB_URL, then retry the run."
        )
    vectors, library = stored.reshape(-1, len(mark))[1:], library_for(brief.tenant)
    explained = kind_named(brief.kind).uses_llm(brief)
    top_k = options.top_k + SPARE_CANDIDATES * explained
    verdicts = workspace.failed_verdicts(attempt.hints, len(part.pieces))
    outputs = []
    for piece, earlier in zip(part.pieces, verdicts, strict=True):
        own, vectors = np.split(vectors, [len(sentences_of(piece.text))])
        wide = any(WIDEN in verdict.hints for verdict in earlier)
        outputs.append(assess(library, piece.text, own, top_k, options.rmf_per_risk, wide))
    if explained:
        workspace.save(candidates_name(attempt), outputs[0])
    else:
        workspace.save_outputs(attempt, outputs)
