"""Real adverts and prose, their labels, and their split by employer and source."""

import gzip
import json
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from fairsense.bias.splitting import sentences
from fairsense.documents.model import overlap
from training.bias.corpus import ARGUABLE, FINE, Row, labelled

LABELS = Path(__file__).parent / "labels"

Share = Literal["train", "tune", "test"]

# Prose is split by whole sources, chosen so that each share has every genre that it can.
_PROSE_SHARES: dict[Share, tuple[str, ...]] = {
    "test": (
        *("CivicActions/", "clef/", "carpentries/", "alphagov/", "amir-zeldes/", "nhsuk/", "npm/"),
        *("EthicalSource/", "github/site-policy", "abachaa/MedQuAD:3", "abachaa/MedQuAD:5"),
        *("abachaa/MedQuAD:9", "factbook/factbook.json:europe", "factbook/factbook.json:middle"),
    ),
    "tune": (
        *("18F/ux-guide", "18F/content-guide", "18F/cv_faq", "GSA/", "github/opensource"),
        *("bitcraze/", "abachaa/MedQuAD:1", "abachaa/MedQuAD:6", "factbook/factbook.json:south"),
    ),
}
_ADVERT_SHARES: list[Share] = ["test", "test", "test", "tune", *["train"] * 6]


class Label(NamedTuple):
    start: int
    end: int
    label: str
    """`WHO/HOW` on a phrase, or `ARGUABLE` or `FINE` on a sentence."""


@dataclass(frozen=True)
class Document:
    id: str
    text: str
    genre: str
    """`job_ad`, `housing_ad`, or a genre of prose."""
    share: Share
    labels: list[Label]

    @property
    def is_advert(self) -> bool:
        return self.genre.endswith("_ad")


def read_documents(data: Path) -> list[Document]:
    labels = defaultdict(list)
    for file in sorted(LABELS.glob("*.tsv")):
        for line in file.read_text("utf-8").splitlines():
            name, *spans = line.split("\t")
            labels[name] += [Label(int(a), int(b), it) for a, b, it in map(str.split, spans)]
    documents = []
    for name in ("adverts", "prose"):
        with gzip.open(data / "real" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
            documents += [
                Document(it["id"], it["text"], _genre(it), _share(it), labels[it["id"]])
                for it in map(json.loads, lines)
            ]
    return documents


def _genre(record: dict[str, str]) -> str:
    return record.get("genre") or ("housing_ad" if "airbnb" in record["source"] else "job_ad")


def _share(record: dict[str, str]) -> Share:
    if "employer" in record:
        return _ADVERT_SHARES[zlib.crc32(record["employer"].encode()) % len(_ADVERT_SHARES)]
    shares = (share for share, starts in _PROSE_SHARES.items() if record["id"].startswith(starts))
    return next(shares, "train")


def read_rows(documents: list[Document], share: Share) -> list[Row]:
    """Each distinct sentence but the arguable. One that has no label is presumed to be fine."""
    rows = {row.text: row for it in documents if it.share == share for row in _rows(it)}
    return list(rows.values())


def _rows(document: Document) -> Iterator[Row]:
    for start, end in sentences(document.text):
        text = document.text[start:end]
        own = [it for it in document.labels if overlap((it.start, it.end), (start, end))]
        if biased := [it for it in own if it.label not in (ARGUABLE, FINE)]:
            spans = tuple((max(it.start, start) - start, min(it.end, end) - start) for it in biased)
            yield labelled(text, document.genre, [it.label for it in biased], spans)
        elif all(it.label == FINE for it in own):
            yield Row(text, document.genre, biased=False)
