import numpy as np
import pytest

from fairsense.errors import PluginError, SettingsError, ToolError
from fairsense.risk import doctor, embedding
from fairsense.risk.cache import cached
from tests.risk.samples import CHATBOT, HIRING, RECIPE


def test_a_text_gets_the_same_vector_alone_and_among_others():
    together = embedding.embed([RECIPE, CHATBOT, HIRING, CHATBOT, "Hi."])
    assert np.allclose(together[[1, 3]], embedding.embed([CHATBOT]), atol=2e-3)


def test_nothing_is_cut_off_at_the_models_limit():
    start = "1 2 3 4 5 6 7 8 9 " * 30
    one, other = embedding.embed([start + RECIPE, start + CHATBOT])
    assert one @ other < 0.99


def test_the_batch_is_halved_when_the_gpu_runs_out_of_memory(monkeypatch):
    import torch

    embedder, sizes, fits = embedding._embedder(), [], 2
    encode = embedder.model.encode

    def cramped(texts, batch_size, **how):
        sizes.append(batch_size)
        if batch_size > fits:
            raise torch.OutOfMemoryError
        return encode(texts, batch_size=batch_size, **how)

    monkeypatch.setattr(embedder.model, "encode", cramped)
    monkeypatch.setattr(embedder, "batch", 8)
    assert embedder.embed(list("abcdefgh")).shape == (8, 384)
    assert sizes == [8, 4, 2]
    fits = 0
    with pytest.raises(ToolError, match="FAIRSENSE_DEVICE=cpu"):
        embedder.embed(["a", "b"])


def test_a_cached_model_costs_no_request(monkeypatch):
    import httpx2

    from fairsense.risk.transformer import TransformerEmbedder

    embedding.probe()
    requests = []
    monkeypatch.setattr(httpx2.Client, "send", lambda _, request, **how: requests.append(request))
    assert TransformerEmbedder().embed([embedding.PROBE])[0] @ embedding.probe() > 0.999
    assert requests == []


def test_a_model_that_cannot_be_loaded_names_the_setting(tmp_path):
    from fairsense.risk.transformer import TransformerEmbedder

    for name in (str(tmp_path), "not/a/model"):
        with pytest.raises(SettingsError, match="FAIRSENSE_EMBEDDING_MODEL"):
            TransformerEmbedder(name)


def test_a_plugins_bad_vectors_are_refused(monkeypatch):
    class Broken:
        def embed(self, texts):
            return [[float("nan")]] * len(texts)

    monkeypatch.setattr(embedding, "_embedder", Broken)
    with pytest.raises(PluginError, match="finite"):
        embedding.embed(["a"])


def test_a_cached_file_is_made_once_and_again_if_damaged(tmp_path):
    path, made = tmp_path / "new" / "file", []

    def get():
        return cached(path, lambda: made.append(1) or b"whole", lambda data: data == b"whole")

    assert (get(), get(), len(made)) == (b"whole", b"whole", 1)
    path.write_bytes(b"who")
    assert (get(), len(made)) == (b"whole", 2)
    with pytest.raises(SettingsError, match="FAIRSENSE_CACHE_DIR"):
        cached(path / "below-a-file", bytes, bool)


def test_doctor_prepares_and_then_reports_both_parts():
    assert "catalogue indexed" in doctor.check(download=True)[1].detail
    assert [(each.ok, each.remedy) for each in doctor.check(download=False)] == [(True, None)] * 2


@pytest.mark.parametrize(("model", "ok"), [("someone/unfetched", True), ("not/a/model", False)])
def test_doctor_on_a_model_that_is_not_there(monkeypatch, model, ok):
    monkeypatch.setattr(embedding.risk_settings(), "embedding_model", model)
    check = doctor.check(download=False)[1]
    assert check.ok is ok
    assert check.remedy
