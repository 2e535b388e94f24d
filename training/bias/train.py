"""Trains the detector on its mistakes: `python -m training.bias.train DATA WORK`.

One round starts from the weights in `--start`. It teaches them the real sentences that they get
wrong, among enough written and public ones that they forget nothing.
"""

import json
import logging
import random
import re
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
import torch

from fairsense.bias.model import WEIGHTS, WORD_WEIGHTS, Model
from training.bias.augment import bury
from training.bias.calibrate import calibrate
from training.bias.corpus import Row, draw, fill_frames, read_public, read_training
from training.bias.export import export
from training.bias.fit import fit
from training.bias.network import Network
from training.bias.real import read_documents, read_rows
from training.bias.restore import restore
from training.bias.word_weights import fit_word_weights

BASE = "intfloat/e5-small-v2"
EXITS = (4, 10)
FROZEN = 3

_DOUBTED_FROM = 0.05
_LONGEST = 330
_EASY_WRITTEN, _EASY_REAL, _BURIED = 4000, 600, 300
_PUBLIC_FOR_WORDS = 15_000
_PRONOUN = re.compile(r"(?:he|she|his|her|him)\b", re.I)


def _needs_context(row: Row) -> bool:
    """One sentence cannot show whether its "he" is anybody in particular. The rules see more."""
    return row.manner == "wording" and any(_PRONOUN.match(row.text, at) for at, _ in row.spans)


def _sample(rows: list[Row], count: int, rng: random.Random) -> list[Row]:
    return rng.sample(rows, min(count, len(rows)))


def _epoch(
    written: list[Row], real: list[Row], scores: dict[str, float], rng: random.Random
) -> list[Row]:
    """Every row that the model doubts, the real bias twice, and a sample of the rest."""

    def is_hard(row: Row) -> bool:
        return abs(scores.get(row.text, 0) - row.biased) >= _DOUBTED_FROM

    fine = [row for row in real if not row.biased and len(row.text) <= _LONGEST]
    biased = [row for row in real if row.biased]
    short = [row for row in fine if len(row.text) < 100]
    return [
        *filter(is_hard, written + fine),
        *biased * 2,
        *_sample([row for row in written if not is_hard(row)], _EASY_WRITTEN, rng),
        *_sample([row for row in fine if scores.get(row.text)], _EASY_REAL, rng),
        *(bury(row, rng.choice(short), rng) for row in _sample(written, _BURIED, rng)),
        *fill_frames(2, rng),
    ]


def _probabilities(folder: Path, texts: Sequence[str], file: Path) -> dict[str, float]:
    """What these weights make of each text that they do not clear early. The file keeps it."""
    if not file.exists():
        judged = zip(texts, Model(folder).judge(texts), strict=True)
        file.write_text(json.dumps({text: it.probability for text, it in judged if it}))
    return dict(json.loads(file.read_text()))


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--start", type=click.Path(exists=True, path_type=Path), default=WEIGHTS)
@click.option("--out", type=click.Path(exists=True, path_type=Path), default=WEIGHTS)
@click.option("--epochs", default=1)
@click.option("--rate", default=1e-4)
@click.option("--seed", default=0)
def main(
    data: Path, work: Path, start: Path, out: Path, epochs: int, rate: float, seed: int
) -> None:
    """Train one round, and write the weights. WORK keeps the scores and the trained network."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    work.mkdir(parents=True, exist_ok=True)
    rng = random.Random(seed)
    torch.manual_seed(seed)
    documents = read_documents(data)
    written = [row for row in read_training(data) if not _needs_context(row)]
    real = [row for row in read_rows(documents, "train") if not _needs_context(row)]
    public = read_public(data / "bias" / "train.jsonl.gz")
    network, trained = Network(BASE, EXITS, FROZEN), work / "network.pt"
    if not trained.exists():
        scores = _probabilities(start, [row.text for row in written + real], work / "scores.json")
        restore(network, start)
        rows = [_epoch(written, real, scores, rng) + it for it in draw(public, epochs, rng)]
        fit(network, rows, rate=rate, twins=0.1, rng=rng)
        torch.save(network.state_dict(), trained)
    network.load_state_dict(torch.load(trained))
    export(network, [row.text for row in rng.sample(written, 250) + rng.sample(real, 100)], out)
    # The written fine rows are left out: they resemble bias, and are for the encoder to judge.
    biased = [row for row in written + _sample(public, _PUBLIC_FOR_WORDS, rng) if row.biased]
    words = fit_word_weights(network.tokenizer, real + biased)
    np.save(out / WORD_WEIGHTS, words)
    calibrate(out, read_rows(documents, "tune"))


if __name__ == "__main__":
    main()
