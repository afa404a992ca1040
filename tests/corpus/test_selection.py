import numpy as np
import pandas as pd
import pytest

import socialsent_lib as ss


@pytest.fixture(scope="module")
def corpus():
    return ss.read_corpus(pd.DataFrame({"text": list("wxyz"), "flag": [0, 1, 1, 0]}))


@pytest.mark.parametrize(
    "chosen",
    [
        [False, True, True, False],
        [0, 1, 1, 0],
        np.array([0.0, 1.0, 1.0, np.nan]),
        pd.Series([0, 1, 1, 0]),
        pd.Series([None, True, True, False]),
        pd.Series([None, True, True, False], dtype="boolean"),
        [1, 2],
        range(1, 3),
        pd.Index([1, -2]),
        pd.Series([1, 2]),
    ],
)
def test_masks_and_positions_give_the_rows_meant(corpus, chosen):
    assert corpus.select(chosen).words == ["x", "y"]


def test_a_metadata_column_of_zeros_and_ones_is_a_mask(corpus):
    assert corpus.select(corpus.metadata["flag"]).words == ["x", "y"]


def test_missing_values_in_a_mask_are_counted(corpus, caplog):
    corpus.select([None, True, True, None])
    assert "Left out: 2 documents" in caplog.text


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        ([True, False], "2 values, but the corpus has 4"),
        (pd.Series([1, 2, 3, 3]), "neither a mask nor positions"),
        (["toys", "food"], "neither a mask nor positions"),
        ([0.5], "neither a mask nor positions"),
        ([4], "positions end at 3"),
        ([False] * 4, "No document is selected"),
        ([], "No document is selected"),
        (pd.DataFrame({"a": [True] * 4}), "one column"),
        (2, "one column"),
    ],
)
def test_anything_else_is_refused(corpus, chosen, message):
    with pytest.raises(ss.InputError, match=message):
        corpus.select(chosen)
