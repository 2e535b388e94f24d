import pytest

from fairsense.contracts.options import Options
from fairsense.vision import pictures
from fairsense.vision.ocr import read_picture
from tests.vision.adverts import saved

LIMITS = pictures.Limits(megapixels=100, pages=2000, unpacked_mb=500)


@pytest.fixture
def read():
    """Normalise a picture and read its writing."""

    def read(picture, **options):
        [page] = pictures.decode(saved(picture), LIMITS).pages
        return read_picture(page.png, Options(**options))

    return read
