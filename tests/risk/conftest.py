import numpy as np
import pytest

from fairsense.risk import embedding
from fairsense.risk.catalogue.builtin import builtin_sources
from fairsense.risk.conclusions import conclude
from fairsense.risk.library import Library
from fairsense.risk.ranking import sentences_of
from fairsense.risk.search import assess as assess_vectors


@pytest.fixture(scope="package", autouse=True)
def _embedder_in_this_process():
    """One load of the real model serves every test here. The services use a child process."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(embedding._child, "call", lambda function, *args, timeout: function(*args))
        yield


@pytest.fixture(scope="package")
def library():
    return Library(builtin_sources(), "test")


@pytest.fixture(scope="package")
def assess(library):
    known = {}

    def run(text, top_k=5, actions=4, wide=False, library=library):
        sentences = [text[start:end] for start, end in sentences_of(text)]
        if new := [each for each in sentences if each not in known]:
            known.update(zip(new, embedding.embed(new), strict=True))
        vectors = np.stack([known[each] for each in sentences])
        found = assess_vectors(library, text, vectors, top_k, actions, wide)
        if found.profile:
            conclude(found, text, found.profile, {})
        return found

    return run
