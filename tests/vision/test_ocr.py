import json
import socket
import sys
import unicodedata

import pytest
from click.testing import CliRunner
from PIL import Image, ImageDraw

from fairsense.cli.eval_ocr import command
from fairsense.contracts.options import Options
from fairsense.errors import InputError, PluginError
from fairsense.evaluation.ocr import read_samples, word_scores
from fairsense.settings import get_settings
from fairsense.vision import doctor, hub, opencv, paddle
from fairsense.vision.engines import ModelError
from fairsense.vision.ocr import Ocr
from tests.setup_models import OCR_FOLDER
from tests.vision.adverts import STYLES, WORDING, advert, font, saved, sign, write


def paragraphs(text):
    """Without full stops and accents, which specks of the background can add or hide."""
    plain = unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode().replace(".", "")
    return [" ".join(each.split()) for each in plain.split("\n\n")]


# Sideways writing and small print have tests below, and transparency has one in test_pictures.py.
@pytest.mark.parametrize(
    "style", ["columns", "centred", "tilted", "upside-down", "faint", "busy", "blurred"]
)
def test_adverts_are_read_word_for_word_in_order(read, style):
    seed = STYLES.index(style)
    wording = WORDING[seed % len(WORDING)]
    document = read(advert(wording, style, seed))
    assert paragraphs(document.text) == paragraphs("\n\n".join(wording))
    assert document.gaps == document.warnings == []


@pytest.mark.parametrize("tool", ["paddleocr", "tesseract"])
@pytest.mark.parametrize("degrees", [0, 90])
def test_a_box_holds_just_its_words(read, monkeypatch, tool, degrees):
    monkeypatch.setenv("FAIRSENSE_OCR_TOOL", tool)
    picture = sign("Apply today, young people", (600, 100))
    ink = Image.new("L", picture.size)
    ImageDraw.Draw(ink).text((20 + font(40).getlength("Apply today, "), 20), "young", 255, font(40))
    document = read(picture.rotate(degrees, expand=True))
    assert document.text == "Apply today, young people"
    start = document.text.index("young")
    [place] = document.places([(start, start + 5)])
    assert place.evidence_source == "ocr_text"
    assert place.box == pytest.approx(ink.rotate(degrees, expand=True).getbbox(), abs=20)


def test_a_headline_too_large_for_the_detector_is_read_whole(read):
    picture = Image.new("RGB", (900, 900), "red")
    write(picture, "NO MEN", 30, 30, 800, 340, "white")
    assert read(picture).text == "NO MEN"


def test_small_print_in_a_large_picture_is_found(read):
    picture = Image.new("RGB", (2400, 1500), "white")
    write(picture, "Summer sale", 100, 100, 2000, 150)
    write(picture, "Not open to pensioners", 100, 1450, 2000, 13)
    assert read(picture).text == "Summer sale\n\nNot open to pensioners"


@pytest.mark.parametrize(("letters", "words"), [(0, 9), (22, 60)])
def test_tight_and_wide_lettering_keeps_its_spaces(read, letters, words):
    picture, left = Image.new("RGB", (900, 120), "white"), 20
    for letter in "WOMEN ONLY":
        ImageDraw.Draw(picture).text((left, 20), letter, "black", font(64))
        left += words if letter == " " else font(64).getlength(letter) + letters
    assert read(picture).text == "WOMEN ONLY"


def test_a_blank_picture_has_no_text(read):
    document = read(Image.new("RGB", (1, 1)))
    assert (document.text, document.gaps) == ("", [])


def test_tesseract_reads_tilted_and_busy_adverts(read, monkeypatch):
    monkeypatch.setenv("FAIRSENSE_OCR_TOOL", "tesseract")
    assert paragraphs(read(advert(WORDING[0], "tilted")).text) == paragraphs(
        "\n\n".join(WORDING[0])
    )
    assert "wheelchairs" in read(advert(WORDING[2], "busy", 2)).text


def test_without_paddles_models_tesseract_stands_in_and_says_so(read, monkeypatch, tmp_path):
    monkeypatch.setenv("FAIRSENSE_OCR_MODEL_DIR", str(tmp_path))
    document = read(sign())
    assert document.text == "Men only"
    assert "Tesseract did the OCR in place of paddleocr" in document.warnings[0]
    assert not document.can_retry and read(sign("", (40, 40))).can_retry
    check = doctor.check(download=False)[0]
    assert not check.ok and "Tesseract stands in" in check.detail and "det/" in check.remedy


def test_damaged_weights_fall_back_too(monkeypatch, tmp_path):
    for role in ("det", "rec"):
        (tmp_path / role).mkdir()
        (tmp_path / role / "inference.onnx").write_bytes(b"cut short")
        (tmp_path / role / "inference.yml").symlink_to(OCR_FOLDER / role / "inference.yml")
    monkeypatch.setenv("FAIRSENSE_OCR_MODEL_DIR", str(tmp_path))
    document, model = Ocr().read(saved(sign()), Options())
    assert (document.text, model) == ("Men only", "Tesseract")
    assert "could not be loaded" in document.warnings[0]


def test_with_no_engine_the_error_names_both_remedies(read, monkeypatch, tmp_path):
    monkeypatch.setenv("FAIRSENSE_OCR_MODEL_DIR", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ModelError, match=r"FAIRSENSE_OCR_MODEL_DIR.*apt-get install tesseract"):
        read(sign())


def test_an_opencv_that_cannot_be_imported_names_the_remedy(monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    with pytest.raises(ModelError, match="apt-get install libgl1"):
        paddle.Paddle().read(sign(), None)


def test_only_a_machine_without_libgl_has_ocr_look_in_the_cache(monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", "/opt/cuda")
    monkeypatch.setattr(opencv, "_are_missing", lambda: False)
    assert opencv.child_environment() == {}
    monkeypatch.setattr(opencv, "_are_missing", lambda: True)
    folders = opencv.child_environment()["LD_LIBRARY_PATH"]
    assert folders == f"/opt/cuda:{get_settings().cache_dir}/opencv-gl/lib"


def test_a_script_that_no_engine_has_is_refused(read):
    with pytest.raises(ModelError, match=r"does not read the script.*no data for the language"):
        read(sign(), ocr_language="amh")


def test_an_unknown_engine_is_named(read, monkeypatch):
    monkeypatch.setenv("FAIRSENSE_OCR_TOOL", "teseract")
    with pytest.raises(PluginError, match="Choose from: paddleocr, tesseract"):
        read(sign())
    assert not doctor.check(download=False)[0].ok


@pytest.fixture
def silent_hub(monkeypatch, tmp_path):
    """An empty cache, and a hub that accepts connections and never answers."""
    from huggingface_hub import constants

    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}"
        template = url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr("fairsense.system.hub.ANSWER_SECONDS", 0.1)
        monkeypatch.setattr(hub, "_not_before", {})
        monkeypatch.delenv("FAIRSENSE_OCR_MODEL_DIR")
        server.setblocking(False)
        yield server


def test_a_silent_hub_is_asked_once_and_not_for_every_picture(read, silent_hub):
    for _ in range(2):
        assert "fairsense doctor --download" in read(sign()).warnings[0]
    silent_hub.accept()[0].close()
    with pytest.raises(BlockingIOError):
        silent_hub.accept()


def test_doctor_goes_to_the_hub_only_when_told_to(silent_hub):
    assert all(check.ok and "--download" in check.remedy for check in doctor.check(download=False))
    with pytest.raises(BlockingIOError):
        silent_hub.accept()
    checks = doctor.check(download=True)
    assert all(not check.ok and "could not be downloaded" in check.remedy for check in checks)


def test_doctor_names_the_models_that_are_ready():
    assert [check.detail for check in doctor.check(download=True)] == [
        "PaddleOCR PP-OCRv6_small",
        "HuggingFaceTB/SmolVLM-256M-Instruct",
    ]


@pytest.mark.parametrize(
    ("truth", "read", "scores"),
    [
        ("No parking, NO parking", "no PARKING here", (0.5, 2 / 3)),
        ("No parking", "", (0, 0)),
        ("", "ghost", (0, 0)),
        ("", "", (1, 1)),
    ],
)
def test_word_scores(truth, read, scores):
    assert word_scores(truth, read) == scores


def test_eval_scores_words_and_verdicts(tmp_path):
    sign("Salesman wanted").save(tmp_path / "a.png")
    sign("Fresh bread").save(tmp_path / "b.png")
    rows = [
        {"file": "a.png", "text": "Salesman wanted", "biased": True},
        {"file": "b.png", "text": "Fresh bread sold here", "biased": None},
    ]
    (truth := tmp_path / "truth.jsonl").write_text("\n".join(map(json.dumps, rows)))
    printed = CliRunner().invoke(command, [str(truth)], catch_exceptions=False).stdout
    assert "Word recall: 0.750" in printed and "Word precision: 1.000" in printed
    assert "Judged rightly with no key: 1 of 1" in printed


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("name,text\na.png,Hello", "needs the columns"),
        ("file,text\nb.png,Hello", "Line 2: there is no picture 'b.png'"),
        ("file,text,biased\na.png,Hello,maybe", "Line 2: `biased` is 'maybe'"),
    ],
)
def test_eval_names_what_is_wrong_with_a_table(tmp_path, table, message):
    (tmp_path / "a.png").touch()
    (tmp_path / "truth.csv").write_text(table)
    with pytest.raises(InputError, match=message):
        read_samples(tmp_path / "truth.csv")
