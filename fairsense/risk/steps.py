"""The stages of a risk assessment, each over all the systems of one part."""

import asyncio

import numpy as np

from fairsense.kinds import kind_named
from fairsense.risk.embedding import embed
from fairsense.risk.explain import candidates_name, explain
from fairsense.risk.findings import WIDEN, Findings
from fairsense.risk.kind import SPARE_CANDIDATES
from fairsense.risk.library import library_for
from fairsense.risk.ranking import sentences_of
from fairsense.risk.search import assess
from fairsense.workspace import Work


def search_part(work: Work) -> list[Findings] | None:
    """Embed each description and assess it. A retry does the same again."""
    brief, options = work.brief, work.brief.options
    library = library_for(brief.tenant)
    spans = [sentences_of(piece.text) for piece in work.pieces]
    vectors = embed(
        [p.text[a:b] for p, own in zip(work.pieces, spans, strict=True) for a, b in own]
    )
    explained = kind_named(brief.kind).uses_llm(brief)
    top_k = options.top_k + SPARE_CANDIDATES if explained else options.top_k
    outputs = []
    for piece, sentences, earlier in zip(work.pieces, spans, work.earlier, strict=True):
        own, vectors = np.split(vectors, [len(sentences)])
        wide = any(WIDEN in verdict.hints for verdict in earlier)
        outputs.append(assess(library, piece.text, own, top_k, options.rmf_per_risk, wide))
    if not explained:
        return outputs
    work.workspace.save(candidates_name(work.attempt), outputs[0])
    return None


async def explain_part(work: Work) -> list[Findings]:
    """A retry reads the LLM's reply from the cache, and does not pay for it again."""
    [piece], [earlier] = work.pieces, work.earlier
    found = await asyncio.to_thread(work.workspace.load, candidates_name(work.attempt), Findings)
    await explain(piece.text, found, work.brief, earlier, work.attempt.number)
    return [found]
