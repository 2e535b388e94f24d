"""Does one model answer every request, and answer it afresh?"""

import re
from collections import Counter
from dataclasses import replace

from fairsense.verify.dialect import Question
from fairsense.verify.findings import Finding, failed, passed, skipped, warned
from fairsense.verify.session import PING, Session

# Ollama draws its ids from a thousand numbers, so they collide by chance.
_SHORT_ID = re.compile(r"\D*\d{1,6}")
_OPENING_TOKENS, _OPENING_CHARACTERS = 20, 50


async def signature_drift(session: Session) -> Finding:
    count = max(session.target.repeats, 2)
    await session.ask_all(session.ask(PING, asked=True) for _ in range(count))
    signatures = Counter(
        (reply.model, reply.stop, reply.role, reply.type, bool(reply.id), reply.input_tokens)
        for reply in session.own.replies
        if reply.tag
    )
    total = signatures.total()
    if total < 2:
        return skipped("probe.too_few")
    odd = total - max(signatures.values())
    if not odd:
        return passed("signature_drift.steady", replies=total)
    note = failed if odd >= 0.35 * total else warned
    return note("signature_drift.drifts", odd=odd, replies=total).in_doubt(total < 6)


async def cache_replay(session: Session) -> Finding:
    prompt = f"Invent a strange story of about 40 words. Be original. (Story {session.nonce()})"
    question = Question(prompt, cap=80, temperature=1)
    # A cache can replay only a reply that has finished.
    first = await session.ask(question)
    more = max(session.target.repeats, 2) - 1
    rest = await session.ask_all(session.ask(question) for _ in range(more))
    texts = [reply.text for reply in (first, *rest) if reply.text]
    distinct = len(set(texts))
    if len(texts) < 2:
        return skipped("probe.too_few")
    if (
        distinct == 1
        and not session.claim.proprietary
        and await _is_greedy(session, question, texts[0])
    ):
        return warned("cache_replay.greedy", replies=len(texts)).quoting(*texts).unscored()
    if distinct == 1:
        return failed("cache_replay.identical", replies=len(texts)).quoting(*texts)
    note = warned if distinct <= len(texts) / 2 else passed
    return note("cache_replay.varied", distinct=distinct, replies=len(texts))


async def id_unique(session: Session) -> Finding:
    ids = Counter(reply.id for reply in session.all_replies() if reply.id)
    total = ids.total()
    if total < 2:
        return skipped("probe.too_few")
    repeated = [name for name, times in ids.items() if times > 1]
    if not repeated:
        return passed("id_unique.distinct", replies=total)
    repeats = total - len(ids)
    if all(map(_SHORT_ID.fullmatch, repeated)) and repeats <= max(total / 5, 2):
        return warned("id_unique.short").quoting(*repeated)
    return failed("id_unique.repeated", repeats=repeats, replies=total).quoting(*repeated)


async def _is_greedy(session: Session, question: Question, story: str) -> bool:
    """Whether the server writes the same story afresh, as one set to `top_k: 1` or a seed does.

    Under a lower cap it then stops early in the same words. A cache either misses, and the story
    is another, or ignores the cap and replays the story whole. An empty reply shows neither, so it
    gets the benefit of the doubt.
    """
    reply = await session.ask(replace(question, cap=_OPENING_TOKENS, exact=not session.thinks))
    replayed = reply.text == story and reply.text_tokens > 2 * reply.cap
    return story.startswith(reply.text[:_OPENING_CHARACTERS]) and not replayed
