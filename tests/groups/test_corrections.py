"""Each correction, on a text that gives the wrong answer without it."""

import re

import numpy as np
import pandas as pd
import pytest

import socialsent_lib as ss

FILLERS = [a + b + c for a in "bdfgklmnpr" for b in "aeiou" for c in "kmpxz"]


@pytest.fixture(scope="module")
def compare(tmp_path_factory):
    path = tmp_path_factory.mktemp("lexicon") / "lexicon.csv"
    scores = {"good": 1, "bad": -1, "superb": 12, "too": -1} | dict.fromkeys(FILLERS, 0)
    scores |= {pole + ending: scores[pole] for pole in ("good", "bad") for ending in FILLERS}
    pd.Series(scores, name="score").rename_axis("word").to_csv(path)
    lexicon = ss.load_lexicon(path)

    def both(rows, **without):
        """The row of "tax" by default, and without one correction."""
        table = pd.DataFrame(rows, columns=["side", "author", "text"])
        table["author"] = table["author"].fillna(table.index.to_series() + 1000).astype(int)
        given = {"words": ["tax"], "lexicon": lexicon, "min_clusters": 3}
        found = (
            ss.compare(table, "side", estimator=ss.Estimator(**e), **given) for e in ({}, without)
        )
        return [own.loc["tax"] for own in found]

    return both


@pytest.fixture
def text():
    random = np.random.default_rng(0)

    def write(middle="", warm=0.5, length=6):
        def part():
            poles = np.where(random.random(length) < warm, "good", "bad")
            toned = np.char.add(poles, random.choice(FILLERS, length))
            return " ".join(np.column_stack([toned, random.choice(FILLERS, length)]).ravel())

        middle = re.sub("_", lambda _: random.choice(FILLERS), middle)
        return f"{part()} {middle} {part()}"

    return write


def background(text, count=300):
    return [(side, None, text()) for side in "ab" for _ in range(count)]


@pytest.mark.parametrize(
    ("in_a", "in_b", "without"),
    [
        ("tax good good bak", "tax not good good bak", {"negation": False}),
        ("tax so so", "too tax too", {"stop_words": False}),
        (
            "good good tax good good" + " _" * 5 + " bad" * 4,
            "bad bad tax bad bad" + " _" * 5 + " good" * 4,
            {"near": 0},
        ),
        ("tax" + " _" * 5 + " good" * 3, "tax" + " _" * 5 + " bad" * 3, {"wide": 0}),
    ],
)
def test_what_would_otherwise_be_missed(compare, text, in_a, in_b, without):
    rows = [(side, None, text(own)) for side, own in (("a", in_a), ("b", in_b)) for _ in range(200)]
    ours, other = compare(rows + background(text, 1500), **without)
    assert ours["difference"] < -0.4 and ours["p"] < 1e-4 and other["p"] > 0.01


def test_a_group_that_is_gloomier_throughout(compare, text):
    rows = [
        (s, None, text("tax" * (n % 3 == 0), w))
        for s, w in (("a", 0.6), ("b", 0.4))
        for n in range(600)
    ]
    ours, other = compare(rows, centre=False)
    assert ours["p"] > 0.05 and other["p"] < 1e-6


def test_a_group_that_is_more_emphatic_throughout(compare, text):
    rows = [
        (side, None, text("tax" * (n % 4 == 0), 0.8 - 0.6 * (n % 2), length))
        for side, length in (("a", 3), ("b", 40))
        for n in range(1200)
    ]
    ours, other = compare(rows, rescale=False)
    assert abs(ours["difference"]) < 0.6 * abs(other["difference"]) and other["p"] < 1e-6


def test_a_few_extreme_passages(compare, text):
    rows = [(side, None, text("tax")) for side in "ab" for _ in range(100)]
    rows += [("b", None, text("superb " * 3 + "tax")) for _ in range(5)]
    ours, other = compare(rows + background(text, 3000), squash=False)
    assert other["difference"] - ours["difference"] > 0.3 > abs(ours["difference"])


def test_a_template_in_one_group(compare, text):
    rows = [(side, None, text("tax")) for side in "ab" for _ in range(100)]
    rows += [
        ("b", None, f"{name} " + "good good bak good tax good good bek good good bik")
        for name in FILLERS
    ]
    ours, other = compare(rows + background(text, 3000), repeats=False)
    assert ours["p"] > 0.05 and other["p"] < 1e-6


def test_one_prolific_author(compare, text):
    rows = [(side, None, text("tax", 0.5)) for side in "ab" for _ in range(100)]
    rows += [("b", 1, text("tax", 0.9)) for _ in range(300)]
    ours, other = compare(rows + background(text, 3000), within_cluster=0)
    assert abs(ours["difference"]) < 0.3 and other["difference"] > 1


def test_a_few_authors_who_happen_to_agree(compare, text):
    rows = [("a", None, text("tax")) for _ in range(300)]
    rows += [("b", None, f"{name} good tax bak good {name}") for name in FILLERS[:6]]
    ours, other = compare(rows + background(text), floor=False)
    assert ours["p"] > 0.01 > 1e-4 > other["p"]


def test_a_side_with_few_clusters_sets_the_degrees_of_freedom(compare, text):
    rows = [("a", None, text("tax")) for _ in range(300)]
    rows += [("b", None, text("tax", 0.8)) for _ in range(5)]
    ours, other = compare(rows + background(text), few_clusters=False)
    assert 3 < ours["df"] < 4 and other["df"] == 303 and ours["p"] > 5 * other["p"]
