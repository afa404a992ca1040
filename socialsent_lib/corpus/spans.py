"""Where each token stands in the text as it was written."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from socialsent_lib.corpus.phrases import joined_words
from socialsent_lib.corpus.tokens import MARKS, TOKEN, Tokeniser, strip_markup
from socialsent_lib.languages.unspaced import word_boundaries


class _Origins:
    """Follows substitutions, to know the span of the original that each character came from."""

    def __init__(self, length: int) -> None:
        self.spans = np.arange(length)[:, None] + [0, 1]

    def substitute(self, pattern: Any, replacement: Callable[[Any], str], text: str) -> str:
        parts, spans, done = [], [], 0
        for found in pattern.finditer(text):
            (start, end), new = found.span(), replacement(found)
            if new != found[0]:
                whole = [self.spans[start, 0], self.spans[end - 1, 1]]
                parts += [text[done:start], new]
                spans += [self.spans[done:start], np.tile(whole, (len(new), 1))]
                done = end
        self.spans = np.concatenate([*spans, self.spans[done:]])
        return "".join(parts) + text[done:]


def token_spans(text: str, tokeniser: Tokeniser) -> np.ndarray:
    """A row (start, end) for each id that `Scanner.scan([text])` gives, marks included.

    `text[start:end]` is the token as it was written. Where one written word gives several
    tokens, as French "l'amour" does, each has the span of the whole word.
    """
    origins = _Origins(len(text))
    plain = strip_markup(text, origins.substitute).encode("utf-8", "replace").decode()
    if tokeniser.language.unspaced:
        origins.spans = np.insert(origins.spans, word_boundaries(plain, tokeniser.language), 0, 0)
    tokens = [
        (word, *found.span())
        for found in TOKEN.finditer(tokeniser.spaced(plain))
        if found[1]
        for word in ([found[1]] if found[1] in MARKS else tokeniser.analyse(found[1])[0])
    ]
    pairs = pairwise(word for word, _, _ in tokens)
    for runs in () if tokeniser.openings.isdisjoint(pairs) else tokeniser.joins:
        joined = joined_words([word for word, _, _ in tokens], runs)
        tokens = [(word, tokens[first][1], tokens[last][2]) for word, first, last in joined]
    starts, ends = np.array([token[1:] for token in tokens], int).reshape(-1, 2).T
    return np.column_stack([origins.spans[starts, 0], origins.spans[ends - 1, 1]])
