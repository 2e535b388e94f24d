"""Texts for the loopback LLM. No two are alike, so no test is served from another's cache."""

import itertools
import random

from tests.fake_llm import planted

_serial = itertools.count(1)
_WHO = ["The depot", "Our office", "Each driver", "The night shift", "A planner", "The buyer"]
_DOES = ["checks", "orders", "counts", "files", "loads", "prices", "returns"]
_WHAT = ["the pallets", "spare parts", "invoices", "cold goods", "the rota", "samples"]


def fresh():
    return f"This is notice number {next(_serial)}."


def document(length, phrases):
    """About `length` characters of prose, and the phrases planted in it, in order."""
    serial = next(_serial)
    chance, sentences, found, size = random.Random(serial), [], [], 0
    while size < length:
        if size >= (len(found) + 0.5) * length / phrases and len(found) < phrases:
            found.append(planted(serial * 10_000 + len(found)))
            sentence = f"We have no room for {found[-1]}. "
        else:
            words = " ".join(chance.choice(each) for each in (_WHO, _DOES, _WHAT))
            sentence = f"{words} in bay {chance.randrange(900)}." + chance.choice(
                [" "] * 6 + ["\n\n"]
            )
        sentences.append(sentence)
        size += len(sentence)
    return "".join(sentences), found
