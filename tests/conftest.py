import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import settings

import socialsent_lib as ss
from socialsent_lib.seeds import BUILT_IN

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

WARM = "superb charming graceful kind witty splendid tender joyful".split()
COLD = "dreary clumsy awful unkind tedious shoddy grim vile".split()


def write_reviews(count, seed=0):
    """Invented reviews. "soft" is praise in the toys shop and blame in the sports shop."""
    random = np.random.default_rng(seed)
    things = [a + b + c for a in "bdfgklmnpr" for b in ("a", "ee", "o", "ui") for c in "kmpxz"]
    poles = {
        1: ([*BUILT_IN["standard"].positive, *WARM], "enjoy praise admire cheer treasure".split()),
        -1: ([*BUILT_IN["standard"].negative, *COLD], "regret blame endure avoid resent".split()),
    }
    rows = []
    for number in range(count):
        sign, shop = int(random.choice([1, -1])), ("toys", "sports")[number % 2]
        adjectives, verbs = poles[sign]
        adjectives = adjectives + ["soft"] * ((sign > 0) == (shop == "toys"))

        def pick(words):
            return words[random.integers(len(words))]

        sentences = [
            f"The {pick(things)} was {pick(adjectives)} and {pick(adjectives)}.",
            f"We {pick(verbs)} this {pick(adjectives)} {pick(things)}, said Marlowe.",
            f"A {pick(things)} with a {pick(things)} near the {pick(things)} of {pick(things)}.",
        ]
        rows.append((" ".join(random.permutation(sentences)), sign, shop, 1990 + number // 2 % 30))
    return pd.DataFrame(rows, columns=["text", "stars", "shop", "year"])


@pytest.fixture(scope="session")
def reviews():
    return write_reviews(5000)


@pytest.fixture(scope="session")
def space(reviews):
    return ss.embed(reviews)


@pytest.fixture(scope="session")
def lexicon(space):
    return ss.induce(space)


@pytest.fixture(scope="session")
def poles():
    return WARM, COLD


@pytest.fixture(scope="session")
def reviews_file(reviews, tmp_path_factory):
    path = tmp_path_factory.mktemp("input") / "reviews.csv"
    reviews.to_csv(path, index=False)
    return path


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def mirror():
    if not os.environ.get("SOCIALSENT_MIRROR"):
        pytest.skip("needs real data: set SOCIALSENT_MIRROR")


@pytest.fixture(scope="session")
def tokens_of():
    """A corpus as a list of words for each document that has any."""

    def tokens(corpus):
        parts = np.split(corpus.ids, corpus.offsets[1:-1])
        return [[corpus.words[at] for at in ids if at >= 0] for ids in parts if (ids >= 0).any()]

    return tokens


@pytest.fixture(scope="session")
def command():
    def run(*arguments, **options):
        program = Path(sys.executable).with_name("socialsent")
        line = [program, *map(str, arguments)]
        return subprocess.run(line, capture_output=True, text=True, check=False, **options)

    return run
