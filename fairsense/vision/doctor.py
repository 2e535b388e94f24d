"""What `fairsense doctor` says about reading pictures."""

from fairsense.contracts.options import Options
from fairsense.errors import FairSenseError
from fairsense.system.checks import DOWNLOAD_AHEAD, Check
from fairsense.vision import captions, ocr
from fairsense.vision.engines import ModelError, NotDownloadedError

LATER = "the model is downloaded on first use"
BLANK_PICTURE = b"P5 8 8 255 " + b"\xff" * 64


def check(download: bool) -> list[Check]:
    return [_ocr(download), _caption(download)]


def _ocr(download: bool) -> Check:
    try:
        chosen, *others = ocr.engine_names()
        return Check("OCR", True, _ready(chosen, download))
    except NotDownloadedError:
        return Check("OCR", True, f"{chosen}: {LATER}", DOWNLOAD_AHEAD)
    except ModelError as error:
        spare = next(filter(None, map(_stand_in, others)), "no engine")
        return Check("OCR", False, f"{chosen} cannot be used; {spare} stands in", str(error))
    except FairSenseError as error:
        return Check("OCR", False, "no engine can be chosen", str(error))


def _ready(name: str, download: bool) -> str:
    model = ocr.create_engine(name).prepare(download)
    if download:
        # Only loading the engine shows that nothing else is missing.
        ocr.shared_ocr().read_with(name, BLANK_PICTURE, Options())
    return model


def _stand_in(name: str) -> str | None:
    try:
        return _ready(name, download=False)
    except ModelError:
        return None


def _caption(download: bool) -> Check:
    try:
        captioner = captions.create_captioner()
        return Check("Captions", True, captioner.prepare(download) if captioner else "turned off")
    except NotDownloadedError:
        return Check("Captions", True, LATER, DOWNLOAD_AHEAD)
    except FairSenseError as error:
        return Check("Captions", False, "only the writing in pictures is checked", str(error))
