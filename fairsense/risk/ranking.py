"""Ranks the subdomains for a description of any length, and finds the sentence behind each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from fairsense.bias.splitting import Span, sentences
from fairsense.risk.embedding import Vectors, unit
from fairsense.risk.head import NONE, Head

LONGEST_SENTENCE = 500
# About the length of the longest texts that the head was trained on.
PASSAGE = 600
# A sentence shorter than this says too little to be judged without its neighbours.
TELLING = 60
# Refusing a real system is the worse mistake. In cross-validation no incident reaches this chance.
REFUSE_FROM = 0.3
SURELY_AI = 0.07
AT_ONCE = 512
_NAMES_AI = re.compile(
    r"\b(?:A\.?I|LLMs?|GenAI|NLP|(?:Chat)?GPT|(?i:artificial intelligence|(?:machine|deep)[ -]learning"
    r"|neural net(?:work)?s?|language models?|chat ?bots?|fac(?:e|ial) recognition|computer vision))\b"
)


@dataclass
class Ranking:
    is_ai: bool
    scores: Vectors
    """One for each subdomain, from 0 to 1."""
    evidence: list[Span]
    """For each subdomain, the sentence that supports it best."""
    queries: Vectors
    """For each subdomain, the vector of the passage around that sentence."""
    vector: Vectors


def sentences_of(text: str) -> list[Span]:
    return sentences(text, LONGEST_SENTENCE)


def pooled(spans: Sequence[Span], vectors: Vectors) -> Vectors:
    """The vector of several sentences. It ranks as well as embedding them again together."""
    return unit(np.array([end - start for start, end in spans], np.float32) @ vectors)


def rank(head: Head, text: str, spans: Sequence[Span], vectors: Vectors) -> Ranking:
    """Rank a text, given its sentences and their vectors."""
    groups = list(_passages(spans))
    passages = [(spans[group][0][0], spans[group][-1][1]) for group in groups]
    passage_vectors = np.stack([pooled(spans[group], vectors[group]) for group in groups])
    by_passage = _chances(head, text, passages, passage_vectors)
    by_sentence = by_passage if len(spans) == 1 else _chances(head, text, spans, vectors)
    lengths = np.array([end - start for start, end in spans])

    overall = np.average(by_passage, 0, [end - start for start, end in passages])
    scores = overall[:NONE] / max(overall[:NONE].sum(), 1e-9)
    is_ai = overall[NONE] < REFUSE_FROM or _NAMES_AI.search(text) is not None
    if len(groups) > 1:
        # One telling sentence counts, however much is written around it.
        views = np.concatenate([by_passage, by_sentence[lengths >= TELLING]])
        scores = (scores + 2 * views[:, :NONE].max(0)) / 3
        is_ai = is_ai or views[:, NONE].min() < SURELY_AI

    best = (by_sentence[:, :NONE] * np.minimum(lengths / TELLING, 1)[:, None]).argmax(0)
    around = np.searchsorted([group.stop for group in groups], best, side="right")
    evidence = [spans[index] for index in best]
    return Ranking(bool(is_ai), scores, evidence, passage_vectors[around], pooled(spans, vectors))


def _passages(spans: Sequence[Span]) -> Iterator[slice]:
    first = 0
    for index, (_, end) in enumerate(spans):
        if index > first and end - spans[first][0] > PASSAGE:
            yield slice(first, index)
            first = index
    yield slice(first, len(spans))


def _chances(head: Head, text: str, spans: Sequence[Span], vectors: Vectors) -> Vectors:
    blocks = (slice(start, start + AT_ONCE) for start in range(0, len(spans), AT_ONCE))
    return np.concatenate(
        [head.chances([text[a:b] for a, b in spans[block]], vectors[block]) for block in blocks]
    )
