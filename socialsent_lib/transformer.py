"""A lexicon as a step of a scikit-learn Pipeline."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from socialsent_lib.api.lexicons import induce
from socialsent_lib.languages import DEFAULT_LANGUAGE
from socialsent_lib.messages import InputError
from socialsent_lib.seeds import SeedsLike


def _texts(documents: Any) -> Any:
    if isinstance(documents, str):
        raise InputError("Give a list of texts, not one string.")
    if isinstance(documents, np.ndarray) and documents.ndim > 1:
        if documents.shape[1:] != (1,):
            raise InputError(f"Give one column of texts, not an array of shape {documents.shape}.")
        return documents[:, 0]
    if isinstance(documents, Iterator):  # it is read twice, to fit and to transform
        documents = list(documents)
        if not documents:
            raise InputError("This generator is empty, or was read already. Give a list of texts.")
    return documents


class LexiconScorer(TransformerMixin, BaseEstimator):
    """A scikit-learn step: `fit` induces a lexicon, and `transform` gives one column of scores.

    It never reads the labels.

    Parameters
    ----------
    seeds, method, language, min_count, text : optional
        As in `induce`.
    empty : float, default 0
        The score of a text with no known word. Zero is the corpus's mean.
    options, scoring : dict, optional
        Further options for `induce`, and for `Lexicon.score`.

    Examples
    --------
    >>> scores = ss.LexiconScorer().fit_transform(pd.read_csv("reviews.csv")["text"])
    """

    def __init__(
        self,
        seeds: SeedsLike = None,
        method: str = "blend",
        language: str = DEFAULT_LANGUAGE,
        min_count: int | None = None,
        text: str | None = None,
        empty: float = 0.0,
        options: dict[str, Any] | None = None,
        scoring: dict[str, Any] | None = None,
    ) -> None:
        self.seeds = seeds
        self.method = method
        self.language = language
        self.min_count = min_count
        self.text = text
        self.empty = empty
        self.options = options
        self.scoring = scoring

    def fit(self, X: Any, y: Any = None) -> Self:
        """Induce `lexicon_` from the texts `X`. The labels `y` are not read."""
        own = {name: getattr(self, name) for name in ("seeds", "method", "language", "min_count")}
        lexicon = induce(_texts(X), text=self.text, **own, **(self.options or {}))
        self.lexicon_ = replace(lexicon, space=None, method=None)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> np.ndarray:
        """Induce the lexicon from the texts `X`, and score the same texts."""
        texts = _texts(X)
        return self.fit(texts).transform(texts)

    def transform(self, X: Any) -> np.ndarray:
        """One column, with a score for each text of `X`."""
        check_is_fitted(self)
        scores: pd.DataFrame = self.lexicon_.score(
            _texts(X), text=self.text, **(self.scoring or {})
        )
        return scores[["score"]].to_numpy(float, na_value=self.empty)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return np.array(["score"], object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags
