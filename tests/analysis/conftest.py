import numpy as np
import pytest

from socialsent_lib.analysis.frames import COLUMNS, PLACES, frame_columns
from socialsent_lib.analysis.substitutes import Mixtures


@pytest.fixture(scope="session")
def random_mixtures():
    def make(words):
        random = np.random.default_rng(0)
        return Mixtures(
            frame_columns(np.zeros(words, bool)),
            random.lognormal(size=(PLACES, COLUMNS, 5)).astype(np.float32),
            random.integers(5, size=(words, 3), dtype=np.uint16),
            random.dirichlet(np.ones(3), words).astype(np.float32),
            random.normal(size=(words, 3)).astype(np.float32),
        )

    return make
