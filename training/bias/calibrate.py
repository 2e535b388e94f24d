"""Fits the numbers that turn the exported model's logits into judgements."""

from pathlib import Path

from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from fairsense.bias.model import Calibration, Model
from training.bias.corpus import read_dev

# The highest logit at which the screen lost no biased sentence of the tuning text.
_CLEARED_BELOW = -2.5


def calibrate(folder: Path) -> None:
    """Use the tuning half of the development text, with both labels weighted equally."""
    file = folder / "calibration.json"
    file.write_text(Calibration(cleared_below=_CLEARED_BELOW).model_dump_json())
    model = Model(folder)
    rows = [row for each in read_dev(held_out=False).values() for row in each]
    logits = logit([it.probability for it in model.judge([row.text for row in rows])])
    line = LogisticRegression(class_weight="balanced")
    line.fit(logits[:, None], [row.biased for row in rows])
    model.calibration.slope = round(line.coef_.item(), 3)
    model.calibration.intercept = round(line.intercept_.item(), 3)
    file.write_text(model.calibration.model_dump_json(indent=2) + "\n")
