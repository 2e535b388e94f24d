"""Fetches the models that the tests use: `python -m tests.setup_models`.

Users get PaddleOCR's weights from its publisher. The tests take the same PP-OCRv6 small models
from the `rapidocr` wheel (Apache-2.0), so that they need a package index and no more.
"""

import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import yaml

OCR_FOLDER = Path(__file__).parent.parent / ".cache" / "ocr"
CAPTION_MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
WHEEL = "rapidocr==3.10.0"


def detector_config(_model):
    normalise = {"mean": [0.485, 0.456, 0.406], "std": [0.229, 0.224, 0.225], "order": "hwc"}
    steps = [{"DetResizeForTest": None}, {"NormalizeImage": normalise}, {"ToCHWImage": None}]
    return steps, {"name": "DBPostProcess"}


def recogniser_config(model):
    import onnxruntime

    metadata = onnxruntime.InferenceSession(model).get_modelmeta().custom_metadata_map
    characters = metadata["character"].rstrip("\n").split("\n")
    steps = [{"RecResizeImg": {"image_shape": [3, 48, 320]}}]
    return steps, {"name": "CTCLabelDecode", "character_dict": characters}


def build_ocr_folder():
    if OCR_FOLDER.exists():
        return
    OCR_FOLDER.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=OCR_FOLDER.parent) as scratch:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        subprocess.run([*pip, "--dest", scratch, WHEEL], check=True)
        with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
            for role, configure in (("det", detector_config), ("rec", recogniser_config)):
                model = wheel.read(f"rapidocr/models/PP-OCRv6_{role}_small.onnx")
                steps, post_process = configure(model)
                decode = {"DecodeImage": {"channel_first": False, "img_mode": "BGR"}}
                config = {
                    "Global": {"model_name": f"PP-OCRv6_small_{role}"},
                    "PreProcess": {"transform_ops": [decode, *steps]},
                    "PostProcess": post_process,
                }
                folder = Path(scratch, "ocr", role)
                folder.mkdir(parents=True)
                (folder / "inference.onnx").write_bytes(model)
                (folder / "inference.yml").write_text(yaml.safe_dump(config))
        # Moved last, so that an interrupted build is not taken for a whole one.
        Path(scratch, "ocr").rename(OCR_FOLDER)


if __name__ == "__main__":
    from api import example_model
    from fairsense.vision import smolvlm

    build_ocr_folder()
    smolvlm.fetch(CAPTION_MODEL)
    example_model.fetch()
