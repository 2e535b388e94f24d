"""Trains the detector: `python -m training.bias.train DATA_FOLDER WORK_FOLDER`.

A large teacher learns first, and then judges the noisy public rows for the small model that ships.
Each step leaves its result in the work folder, and is skipped when that is already there.
"""

import json
import logging
import random
from dataclasses import astuple, replace
from pathlib import Path

import click
import torch
from scipy.special import expit

from fairsense.bias.model import BIASED, TYPES, WEIGHTS, Scores
from fairsense.contracts.bias import BIAS_TYPES
from training.bias.augment import bury, splice
from training.bias.calibrate import calibrate
from training.bias.corpus import Row, draw, fill_frames, read_public, read_training
from training.bias.export import export
from training.bias.fit import fit
from training.bias.network import Network

TEACHER, TEACHER_EPOCHS = "sentence-transformers/all-mpnet-base-v2", 2
STUDENT, STUDENT_EPOCHS = "intfloat/e5-small-v2", 3
EXITS = (4, 10)

_SPLICED = 3500
_BURIED = 700
_TRUSTED = {"hatecheck", "skillspan", "wikisplit"}


def teach(own: list[Row], public: list[Row], file: Path) -> Network:
    torch.manual_seed(0)
    teacher = Network(TEACHER, [12], frozen=3)
    if not file.exists():
        rng = random.Random(0)
        drawn = draw(public, TEACHER_EPOCHS, rng)
        epochs = [own + fill_frames(2, rng) + rng.sample(it, len(it) * 3 // 4) for it in drawn]
        fit(teacher, epochs, rate=6e-5, twins=0, rng=rng)
        torch.save(teacher.state_dict(), file)
    teacher.load_state_dict(torch.load(file))
    return teacher


def lessons(teacher: Network, own: list[Row], public: list[Row], file: Path) -> list[list[Row]]:
    """For each of the student's epochs, public and spliced rows with the teacher's opinion."""
    if not file.exists():
        rng = random.Random(1)
        epochs = [
            drawn + [Row(text, "spliced", 0, weight=0.7) for text in splice(own, _SPLICED, rng)]
            for drawn in draw(public, STUDENT_EPOCHS, rng)
        ]
        doubtful = dict.fromkeys(row for it in epochs for row in it if row.source not in _TRUSTED)
        scores = teacher.read([row.text for row in doubtful])
        judged = {row: _judged(row, it.mean(0)) for row, it in zip(doubtful, scores, strict=True)}
        file.write_text(
            json.dumps([[astuple(judged.get(row, row)) for row in it] for it in epochs])
        )
    return [[Row(*row) for row in epoch] for epoch in json.loads(file.read_text())]


def _judged(row: Row, logits: Scores) -> Row:
    opinion = float(expit(logits[BIASED]))
    biased = opinion if row.source == "spliced" else 0.65 * opinion + 0.35 * row.biased
    guessed = (BIAS_TYPES[logits[TYPES].argmax()],) if biased > 0.8 else ()
    return replace(row, biased=biased, types=row.types or guessed)


def learn(own: list[Row], taught: list[list[Row]], file: Path) -> Network:
    torch.manual_seed(0)
    student = Network(STUDENT, EXITS)
    if not file.exists():
        rng = random.Random(2)
        neutral = [row for row in own if not row.biased]
        epochs = [
            own
            + lesson
            + fill_frames(5, rng)
            + [bury(row, rng.choice(neutral), rng) for row in rng.sample(own, _BURIED)]
            for lesson in taught
        ]
        fit(student, epochs, rate=1.5e-4, twins=0.3, rng=rng)
        torch.save(student.state_dict(), file)
    student.load_state_dict(torch.load(file))
    return student


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--out", type=click.Path(exists=True, path_type=Path), default=WEIGHTS)
def main(data: Path, work: Path, out: Path) -> None:
    """Train on DATA/train.jsonl.gz and training/bias/text, and write the weights."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    work.mkdir(parents=True, exist_ok=True)
    own, public = read_training(data), read_public(data / "train.jsonl.gz")
    taught = lessons(teach(own, public, work / "teacher.pt"), own, public, work / "lessons.json")
    student = learn(own, taught, work / "student.pt")
    export(student, [row.text for row in random.Random(3).sample(own + taught[0], 512)], out)
    calibrate(out)


if __name__ == "__main__":
    main()
