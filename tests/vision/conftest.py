import pytest

from fairsense.contracts.options import Options
from fairsense.vision import pictures
from fairsense.vision.ocr import read_picture
from tests.setup_models import CAPTION_MODEL, OCR_FOLDER
from tests.vision.adverts import saved

LIMITS = pictures.Limits(megapixels=100, pages=2000, unpacked_mb=500)


@pytest.fixture(autouse=True)
def _models(monkeypatch):
    monkeypatch.setenv("FAIRSENSE_OCR_MODEL_DIR", str(OCR_FOLDER))
    monkeypatch.setenv("FAIRSENSE_CAPTION_MODEL", CAPTION_MODEL)


@pytest.fixture
def read():
    """Normalise a picture and read its writing."""

    def read(picture, **options):
        [page] = pictures.decode(saved(picture), LIMITS).pages
        return read_picture(page.png, Options(**options))

    return read
