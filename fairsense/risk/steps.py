"""The stages of a risk assessment, each over all the systems of one part."""

import asyncio

import numpy as np

from fairsense.errors import SettingsError
from fairsense.kinds import kind_named
from fairsense.risk.embedding import embed, probe
from fairsense.risk.explain import candidates_name, explain
from fairsense.risk.findings import WIDEN, Findings
from fairsense.risk.head import SAME_MODEL
from fairsense.risk.kind import SPARE_CANDIDATES
from fairsense.risk.library import library_for
from fairsense.risk.ranking import sentences_of
from fairsense.risk.search import assess
from fairsense.workspace import Work


def embed_part(work: Work) -> None:
    """The probe's vector is stored first, so that the search can check which model made them."""
    texts = (piece.text for piece in work.pieces)
    sentences = [text[start:end] for text in texts for start, end in sentences_of(text)]
    work.workspace.put(
        f"vectors-{work.attempt.part}", probe().tobytes() + embed(sentences).tobytes()
    )


def search_part(work: Work) -> list[Findings] | None:
    workspace, attempt, mark = work.workspace, work.attempt, probe()
    brief, options = work.brief, work.brief.options
    stored = np.frombuffer(workspace.get(f"vectors-{attempt.part}") or b"", np.float32)
    if len(stored) < len(mark) or stored[: len(mark)] @ mark < SAME_MODEL:
        raise SettingsError(
            "The description was embedded by another model than this worker's. Give every worker "
            "the same FAIRSENSE_EMBEDDING_MODEL and FAIRSENSE_BLOB_URL, then retry the run."
        )
    vectors, library = stored.reshape(-1, len(mark))[1:], library_for(brief.tenant)
    explained = kind_named(brief.kind).uses_llm(brief)
    top_k = options.top_k + SPARE_CANDIDATES if explained else options.top_k
    outputs = []
    for piece, earlier in zip(work.pieces, work.earlier, strict=True):
        own, vectors = np.split(vectors, [len(sentences_of(piece.text))])
        wide = any(WIDEN in verdict.hints for verdict in earlier)
        outputs.append(assess(library, piece.text, own, top_k, options.rmf_per_risk, wide))
    if not explained:
        return outputs
    workspace.save(candidates_name(attempt), outputs[0])
    return None


async def explain_part(work: Work) -> list[Findings]:
    """A retry reads the LLM's reply from the cache, and does not pay for it again."""
    [piece], [earlier] = work.pieces, work.earlier
    found = await asyncio.to_thread(work.workspace.load, candidates_name(work.attempt), Findings)
    await explain(piece.text, found, work.brief, earlier, work.attempt.number)
    return [found]
