"""The built-in detector: the rules and the trained model, over the English sentences of a text."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from fairsense.bias import model
from fairsense.bias.explain import Place, explain, is_worth_judging, mentions
from fairsense.bias.house import House
from fairsense.bias.labels import SUBJECTS
from fairsense.bias.rules.book import load
from fairsense.bias.rules.context import Match, is_doubted_by
from fairsense.bias.rules.engine import Scan
from fairsense.bias.rules.setting import ADVERTS
from fairsense.bias.splitting import sentences
from fairsense.bias.words import Words
from fairsense.contracts.bias import Detection, Finding
from fairsense.contracts.options import Options
from fairsense.documents import language
from fairsense.documents.model import Span, overlap, overlapping

# The model never saw a lone word or a row of figures, so its verdict on one means nothing.
_TWO_WORDS = re.compile(r"[^\W\d_]{2}[^\s/-]*[\s/-].*?\w", re.S)
_FEW_SENTENCES, _FEW_CHARACTERS = 2, 300
_MOST_RECENT = 50_000

Judgements = dict[str, model.Judgement | None]


@dataclass
class _Text:
    scan: Scan
    """Its English sentences."""
    unjudged: list[Span]
    shown: dict[int, str]
    """The sentences that the model is asked about, as it sees them, by their place in the scan."""


class BuiltinDetector:
    def __init__(self) -> None:
        self._recent: dict[bytes, model.Judgement | None] = {}
        """By digest, so that no user's text stays in memory after its run."""

    def detect(self, texts: Sequence[str], options: Options) -> list[Detection]:
        house = House(options)
        prepared = [_prepare(text, house, options) for text in texts]
        judged = self._judge({sentence for each in prepared for sentence in each.shown.values()})
        return [_detection(each, judged, options) for each in prepared]

    def _judge(self, sentences: set[str]) -> Judgements:
        """Adverts repeat their employer's standard sentences, so recent judgements are kept."""
        if len(self._recent) > _MOST_RECENT:
            self._recent = {}
        recent = self._recent  # another thread may replace it meanwhile
        digests = {it: sha256(it.encode(errors="surrogatepass")).digest() for it in sentences}
        new = [it for it in sentences if digests[it] not in recent]
        recent.update(zip([digests[it] for it in new], model.judge(new), strict=True))
        return {it: recent[digests[it]] for it in sentences}


def _prepare(text: str, house: House, options: Options) -> _Text:
    spans = sentences(text)
    unjudged = language.foreign(text, spans)
    scan = Scan(text, [span for span in spans if not overlapping(unjudged, *span)])
    # With exempt words blanked out, the model can flag a sentence only for something else.
    letters = list(text) if (exempt := house.exempt(text)) else []
    for start, end in exempt:
        letters[start:end] = " " * (end - start)
    blanked = "".join(letters) or text
    shown = {
        index: blanked[start:end]
        for index, (start, end) in enumerate(scan.spans)
        if _TWO_WORDS.search(blanked, start, end)
        and is_worth_judging(scan.sentences[index], options, _place(scan, index))
    }
    return _Text(scan, unjudged, shown)


def _detection(each: _Text, judged: Judgements, options: Options) -> Detection:
    scan = each.scan
    findings, matched = scan.apply_rules(options.sensitivity, options.types)
    ruled = defaultdict(list)
    starts = [start for start, _ in scan.spans]
    for found in findings:
        ruled[bisect_right(starts, found.start_char) - 1].append(found)
    for index, shown in each.shown.items():
        if judgement := judged[shown]:
            place = _place(scan, index)
            guessed = explain(scan.sentences[index], starts[index], judgement, options, place)
            findings += [
                it
                for it in guessed
                if _adds_to(it, ruled[index], matched[index])
                and not _is_explained(it, scan, matched[index])
            ]
    versions = {"rules": load().version, "model": model.VERSION}
    return Detection(findings=findings, unjudged=each.unjudged, versions=versions)


def _place(scan: Scan, index: int) -> Place:
    if len(scan.sentences) <= _FEW_SENTENCES:
        return "alone"
    if scan.setting(index) in ADVERTS:
        return "advert"
    return "alone" if len(scan.text) <= _FEW_CHARACTERS else "document"


def _adds_to(guess: Finding, ruled: list[Finding], matched: list[Match]) -> bool:
    """Whether the model says more than the rules, whose spans and reasons are the more exact."""
    if guess.harm == "wording" and any(it.rule.harm == "wording" for it in matched):
        return False  # the rules know when such a term is a name, a quotation or a fact
    span = guess.start_char, guess.end_char
    same = [it for it in ruled if overlap((it.start_char, it.end_char), span)]
    if any((it.type, it.harm) == (guess.type, guess.harm) for it in same):
        return False
    rest = guess.text_span
    for found in same:
        rest = rest.replace(found.text_span, ",")
    return not same or any(guess.type in it.types for it in mentions(Words(rest)))


def _is_explained(guess: Finding, scan: Scan, matched: list[Match]) -> bool:
    """Whether a rule found a reason for these words in an earlier sentence, unseen by the model."""
    return any(
        it.rule.subject
        and SUBJECTS[it.rule.subject].type == guess.type
        and overlap(it.span, (guess.start_char, guess.end_char))
        and is_doubted_by(scan.before(it), it.rule)
        for it in matched
    )
