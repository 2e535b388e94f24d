"""Captions from SmolVLM, or from any other image-and-text chat model that Transformers loads."""

from importlib import import_module
from pathlib import Path
from typing import Any

from loky import cpu_count
from PIL.Image import Image

from fairsense.settings import read_settings
from fairsense.system.devices import device
from fairsense.vision import hub
from fairsense.vision.engines import ModelError
from fairsense.vision.settings import VisionSettings

DEFAULTS = ("HuggingFaceTB/SmolVLM-500M-Instruct", "HuggingFaceTB/SmolVLM-256M-Instruct")
FILES = ("config.json", "*processor_config.json", "tokenizer.json", "*.json", "*.safetensors")
REQUEST = "Describe this picture in one short sentence."
SIDE = 512


class SmolVlm:
    def __init__(self) -> None:
        self._loaded: tuple[Any, Any] | None = None

    def prepare(self, download: bool) -> str:
        return _find(download)[0]

    def describe(self, picture: Image, characters: int) -> str:
        import torch

        self._loaded = self._loaded or _load(*_find(download=False))
        processor, model = self._loaded
        content = [{"type": "image"}, {"type": "text", "text": REQUEST}]
        prompt = processor.apply_chat_template(
            [{"role": "user", "content": content}], add_generation_prompt=True
        )
        inputs = processor(text=prompt, images=[picture], return_tensors="pt")
        inputs = inputs.to(model.device, dtype=model.dtype)
        # Small models run on past the first sentence, slowly and into invention.
        stops = [*processor.tokenizer.convert_tokens_to_ids([".", '."']), *_ends(model)]
        with torch.inference_mode():
            tokens = model.generate(
                **inputs, do_sample=False, max_new_tokens=characters // 4, eos_token_id=stops
            )
        written = tokens[0, inputs["input_ids"].shape[1] :]
        return str(processor.decode(written, skip_special_tokens=True))


def _ends(model: Any) -> list[int]:
    ends = model.generation_config.eos_token_id
    return ends if isinstance(ends, list) else [ends]


def fetch(name: str, download: bool = True) -> Path:
    """The folder of a model, which is named by its hub id or by that folder."""
    if (folder := Path(name).expanduser()).is_dir():
        return folder
    return hub.model_folder(name, "config.json", FILES, download)


def _find(download: bool) -> tuple[str, Path]:
    wanted = read_settings(VisionSettings).caption_model
    *preferred, last = DEFAULTS if wanted == "auto" else (wanted,)
    for name in preferred:
        try:
            return name, fetch(name, download)
        except ModelError:
            continue
    return last, fetch(last, download)


def _load(name: str, folder: Path) -> tuple[Any, Any]:
    import torch

    transformers: Any = import_module("transformers")  # it is only partly typed
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    # PyTorch counts the machine's cores, and not a container's share of them.
    torch.set_num_threads(min(torch.get_num_threads(), cpu_count()))
    where = device()
    fast_halves = where != "cpu" or torch.cpu.get_capabilities().get("avx512_bf16")
    try:
        processor = transformers.AutoProcessor.from_pretrained(folder)
        model = transformers.AutoModelForImageTextToText.from_pretrained(
            folder, dtype=torch.bfloat16 if fast_halves else torch.float32
        )
    except Exception as error:  # the loaders share no base class for a damaged file
        raise ModelError(
            f"The caption model {name} could not be loaded ({type(error).__name__}). "
            "Set FAIRSENSE_CAPTION_MODEL to an image-and-text chat model, or download it again."
        ) from None
    # One look at the whole picture, not 17 at its parts: the writing is the OCR engine's job.
    processor.image_processor.do_image_splitting = False
    processor.image_processor.size = {"longest_edge": SIDE}
    return processor, model.to(where)
