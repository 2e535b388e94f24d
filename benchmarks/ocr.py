"""OCR speed and accuracy on rendered adverts: `python -m benchmarks.ocr`."""

import os
import time
from statistics import fmean, median

from fairsense.contracts.options import Options
from fairsense.evaluation.ocr import word_scores
from fairsense.vision import pictures
from fairsense.vision.ocr import shared_ocr
from tests.setup_models import OCR_FOLDER
from tests.vision.adverts import STYLES, WORDING, advert, saved


def timed_read(data: bytes) -> tuple[str, str, float]:
    """The text, the model and the seconds taken, decoding included."""
    started = time.perf_counter()
    [page] = pictures.normalise(data).pages
    document, model = shared_ocr().read(page.png, Options())
    return document.text, model, time.perf_counter() - started


def main() -> None:
    if OCR_FOLDER.exists():
        os.environ.setdefault("FAIRSENSE_OCR_MODEL_DIR", str(OCR_FOLDER))
    _, model, first = timed_read(saved(advert(WORDING[0])))
    print(f"{model}: the first picture, with loading, took {first:.1f} s")
    scores, times = [], []
    for style in STYLES:
        for seed, wording in enumerate(WORDING):
            text, _, seconds = timed_read(saved(advert(wording, style, seed + 100)))
            scores.append(word_scores(" ".join(wording), text))
            times.append(seconds)
    recall, precision = map(fmean, zip(*scores, strict=True))
    print(
        f"{len(times)} adverts of 900 x 640: median {median(times):.2f} s, most {max(times):.2f} s"
    )
    print(f"Word recall {recall:.3f}, precision {precision:.3f}")
    photo = saved(advert(WORDING[0], "busy").resize((4200, 2987)), "JPEG")
    print(f"A 12-megapixel photograph: {timed_read(photo)[2]:.2f} s")


if __name__ == "__main__":
    main()
