"""Reads the writing in a picture, with the chosen engine or, failing that, another."""

from functools import cache

from loky import cpu_count

from fairsense import plugins
from fairsense.contracts.bias import Box
from fairsense.contracts.options import Options
from fairsense.documents.model import Builder, Document
from fairsense.errors import FairSenseError
from fairsense.settings import read_settings
from fairsense.system import extras
from fairsense.system.isolation import CrashedError, Isolated
from fairsense.vision import layout, opencv, pictures
from fairsense.vision.engines import Line, ModelError, OcrEngine
from fairsense.vision.settings import VisionSettings

ENGINES = {
    "paddleocr": "fairsense.vision.paddle:Paddle",
    "tesseract": "fairsense.vision.tesseract:Tesseract",
}
SECONDS, MEMORY_MB = 180, 4000
ILLEGIBLE = "Some writing could not be made out, so it was not checked. Try a sharper picture."


def engine_names() -> list[str]:
    """The chosen engine, and then those to fall back on."""
    wanted = read_settings(VisionSettings).ocr_tool.lower()
    return list(dict.fromkeys(ENGINES if wanted == "auto" else (wanted, *ENGINES)))


def create_engine(name: str) -> OcrEngine:
    engine: OcrEngine = plugins.create("ocr", name, ENGINES)
    return engine


class Ocr:
    """Owns the child processes in which the engines run."""

    def __init__(self) -> None:
        self._children = Isolated(
            "OCR engine", min(cpu_count(), 4), MEMORY_MB, env=opencv.child_environment()
        )

    def read(
        self, png: bytes, options: Options, size: tuple[int, int] | None = None
    ) -> tuple[Document, str]:
        """The text and the name of the model that read it. Boxes are scaled to `size`."""
        extras.require("pictures", ModelError)
        failures: list[str] = []
        for name in engine_names():
            try:
                model = create_engine(name).prepare(download=True)
                document = self.read_with(name, png, options, size)
            except (ModelError, CrashedError) as error:
                failures.append(f"{name}: {error}")
                continue
            document.warnings += [f"{model} did the OCR in place of {each}" for each in failures]
            # An engine that stood in for the chosen one may well have missed what is there.
            document.can_retry = bool(failures) and not document.text
            return document, model
        raise ModelError(f"No OCR engine could read the picture. {' '.join(failures)}")

    def read_with(
        self, name: str, png: bytes, options: Options, size: tuple[int, int] | None = None
    ) -> Document:
        return self._children.call(_read, name, png, options, size, timeout=SECONDS)


@cache
def shared_ocr() -> Ocr:
    return Ocr()


def read_picture(png: bytes, options: Options) -> Document:
    """The text of an upright picture in reading order, with boxes. Raises `ModelError`."""
    return shared_ocr().read(png, options)[0]


_loaded_engine = cache(create_engine)


def _read(name: str, png: bytes, options: Options, size: tuple[int, int] | None) -> Document:
    picture = pictures.opened(png)
    try:
        lines = _loaded_engine(name).read(picture, options.ocr_language)
    except FairSenseError:
        raise
    except Exception as error:  # whatever an engine raises, the next one gets its turn
        raise ModelError(f"The engine failed on this picture ({type(error).__name__}).") from None
    return document_of(lines, options.ocr_confidence, picture.size, size or picture.size)


def document_of(
    lines: list[Line], confidence: float, seen: tuple[int, int], size: tuple[int, int]
) -> Document:
    """Lay out the lines of a picture that was `seen` at one size, and has another."""

    def scaled(box: Box) -> Box:
        left, top, right, bottom = (
            min(max(round(edge * whole / part), 0), whole)
            for edge, whole, part in zip(box, size * 2, seen * 2, strict=True)
        )
        return left, top, right, bottom

    builder = Builder()
    kept = [line for line in lines if _believed(line, confidence)]
    for separator, text, box in layout.words_in_order(kept):
        builder.separate(separator)
        builder.add(text, box=scaled(box), source="ocr_text")
    doubtful = sum(_length(line) for line in lines if line.confidence < max(confidence, 0.7))
    if doubtful > 0.2 * sum(map(_length, lines)):
        builder.gaps.append(ILLEGIBLE)
    return builder.build()


def _believed(line: Line, confidence: float) -> bool:
    """Logos, rings and textures get read as a few characters, so short lines need more proof."""
    letters = [character for character in line.text if character.isalnum()]
    doubt = 1 - confidence
    if len(letters) <= 2:
        return line.confidence >= 1 - doubt**3
    return line.confidence >= 1 - (doubt**2 if len(letters) <= 6 else doubt)


def _length(line: Line) -> float:
    """In line heights, for a line long enough to be writing for certain."""
    if not line.words:
        return 0
    first, last = line.words[0], line.words[-1]
    span = abs(complex(last.x - first.x, last.y - first.y)) + (first.width + last.width) / 2
    return span / first.height if span > 4 * first.height else 0
