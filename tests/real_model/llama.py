"""A small chat model behind llama.cpp's server. Both are fetched into `.cache` on first use."""

import json
import signal
from pathlib import Path

from filelock import FileLock

from fairsense.system import conda
from tests.harness import ROOT
from tests.production.servers import Process, free_port, status_of

SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct"
CACHE = ROOT / ".cache"
PACKAGE = "llama.cpp >=9000 cpu*"


class LlamaServer(Process):
    """It serves one call at a time on one thread. `model` is the name that it answers to."""

    def __init__(self, folder, repository=SMALLEST):
        conda.install([PACKAGE], prefix := CACHE.resolve() / "llama.cpp")
        port, self.model = free_port(), repository.partition("/")[2]
        self.url = f"http://127.0.0.1:{port}/v1"
        command = [prefix / "bin" / "llama-server", "--model", gguf_of(repository)]
        command += ["--alias", self.model, "--host", "127.0.0.1", "--port", str(port)]
        command += ["--threads", "1", "--parallel", "1"]
        # So small a model may repeat itself for thousands of tokens. A short context stops it.
        command += ["--ctx-size", "1024"]
        health = f"http://127.0.0.1:{port}/health"
        super().__init__(folder, command, lambda: status_of(health) == 200, signal.SIGKILL)

    def settings(self):
        """The environment of a service that uses this model."""
        return {
            "FAIRSENSE_LLM_PROVIDER": "openai",
            "FAIRSENSE_LLM_BASE_URL": self.url,
            "FAIRSENSE_LLM_MODEL_NAME": self.model,
            "FAIRSENSE_LLM_CONCURRENCY": "1",
        }


def gguf_of(repository):
    path = CACHE / f"{repository.partition('/')[2]}.gguf"
    with FileLock(f"{path}.lock"):
        if not path.exists():
            _convert(repository, draft := path.with_suffix(".draft"))
            draft.rename(path)
    return path


def _convert(repository, path):
    """Turn the publisher's own weights of a SmolLM2 model into 8-bit GGUF."""
    import gguf
    from huggingface_hub import snapshot_download
    from safetensors import safe_open

    wanted = ["config.json", "tokenizer*.json", "model.safetensors"]
    folder = Path(snapshot_download(repository, allow_patterns=wanted))
    config = json.loads((folder / "config.json").read_bytes())
    layers = config["num_hidden_layers"]
    heads = {"attn_q": config["num_attention_heads"], "attn_k": config["num_key_value_heads"]}

    writer = gguf.GGUFWriter(path, "llama")
    writer.add_block_count(layers)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["attn_q"])
    writer.add_head_count_kv(heads["attn_k"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    vocabulary, kinds = tokenizer["model"]["vocab"], gguf.TokenType
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {each["content"] for each in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if each in special else kinds.NORMAL for each in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    eight_bit = gguf.GGMLQuantizationType.Q8_0
    with safe_open(folder / "model.safetensors", "pt") as weights:
        for theirs in weights.keys():  # noqa: SIM118
            name, values = names.get_name(theirs, [".weight"]), weights.get_tensor(theirs)
            values = values.float().numpy()
            if count := heads.get(name.split(".")[-2]):
                # Transformers keeps each rotary pair half a head apart, and llama.cpp side by side.
                halves = values.reshape(count, 2, -1, values.shape[1])
                values = halves.swapaxes(1, 2).reshape(values.shape)
            if values.ndim == 1:
                writer.add_tensor(name, values)
            else:
                writer.add_tensor(name, gguf.quantize(values, eight_bit), raw_dtype=eight_bit)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
