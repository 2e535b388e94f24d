"""The built-in embedder: any sentence-transformers model, on the CPU or a GPU."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import httpx2
import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from transformers.utils import logging

from fairsense.errors import SettingsError, ToolError
from fairsense.risk.embedding import Vectors, hub_name, risk_settings, unit
from fairsense.system.devices import device
from fairsense.system.hub import probe

BATCH = 64
# Padding to a fixed multiple gives a text the same vector, whatever else is in its batch.
PAD_TO = 4
# For fewer tokens than this, handing work to other threads costs a quarter as much as the work.
THREADED_FROM = 64


class TransformerEmbedder:
    def __init__(self, name: str | None = None) -> None:
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        self.model = _load(name or risk_settings().embedding_model, device())
        self.batch, self._threads = BATCH, torch.get_num_threads()
        if self.model.device.type == "cuda":
            self.model.half()
        elif torch.cpu.get_capabilities().get("avx512_bf16"):
            self.model.to(torch.bfloat16)  # about three times as fast

    def embed(self, texts: Sequence[str]) -> Vectors:
        tokens = self.model.tokenizer(list(texts), verbose=False)["input_ids"]
        torch.set_num_threads(self._threads if sum(map(len, tokens)) >= THREADED_FROM else 1)
        limit = self.model.max_seq_length or 512
        vectors: dict[int, Vectors] = {}
        alike: defaultdict[int, list[int]] = defaultdict(list)
        for index, (text, ids) in enumerate(zip(texts, tokens, strict=True)):
            if len(ids) <= limit:
                alike[(len(ids) - 1) // PAD_TO].append(index)
            else:
                # The model would cut it off, so its halves are averaged.
                cut = text.rfind(" ", len(text) // 4, len(text) // 2) + 1 or len(text) // 2
                vectors[index] = unit(self.embed([text[:cut], text[cut:]]).sum(0))
        for indexes in alike.values():
            encoded = self._encode([texts[index] for index in indexes])
            vectors.update(zip(indexes, encoded, strict=True))
        return np.stack([vectors[index] for index in range(len(texts))])

    def _encode(self, texts: list[str]) -> Vectors:
        while True:
            try:
                vectors = self.model.encode(
                    texts,
                    batch_size=self.batch,
                    show_progress_bar=False,
                    processing_kwargs={"text": {"pad_to_multiple_of": PAD_TO}},
                )
                return unit(np.asarray(vectors, np.float32))
            except torch.OutOfMemoryError:
                if self.batch == 1:
                    raise ToolError(
                        "The GPU has too little free memory to embed one sentence. "
                        "Free some, or set FAIRSENSE_DEVICE=cpu."
                    ) from None
                self.batch = max(min(self.batch, len(texts)) // 2, 1)
            torch.cuda.empty_cache()


def _load(name: str, where: str) -> SentenceTransformer:
    """A model that is in a folder or in the cache costs no request to the hub."""
    is_folder = Path(name).expanduser().is_dir()
    repo = hub_name(name)
    location = str(Path(name).expanduser()) if is_folder else repo
    try:
        try:
            return SentenceTransformer(location, device=where, local_files_only=True)
        except (OSError, ValueError):
            if is_folder:
                raise
        probe(repo, "config.json")
        return SentenceTransformer(location, device=where)
    except (OSError, ValueError, httpx2.HTTPError) as error:
        raise SettingsError(
            f"The embedding model {name} could not be loaded ({type(error).__name__}). Check "
            "FAIRSENSE_EMBEDDING_MODEL, and run `fairsense doctor --download` when the Hugging "
            "Face hub can be reached."
        ) from None
