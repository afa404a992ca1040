"""Where each token stands in the text as it was written."""

from collections.abc import Callable
from typing import Any

import numpy as np

from socialsent_lib.corpus.tokens import MARKS, TOKEN, Tokeniser, strip_markup

_Token = tuple[str, int, int]  # its word or mark, start and end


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


def _joined(tokens: list[_Token], runs: dict[tuple[str, ...], str]) -> list[_Token]:
    """Leftmost first, then longest."""
    words, joined, at = [token[0] for token in tokens], [], 0
    lengths = sorted(set(map(len, runs)), reverse=True)
    while at < len(words):
        ahead = (tuple(words[at : at + length]) for length in lengths)
        run = next((run for run in ahead if run in runs), (words[at],))
        joined.append((runs.get(run, words[at]), tokens[at][1], tokens[at + len(run) - 1][2]))
        at += len(run)
    return joined


def token_spans(text: str, tokeniser: Tokeniser) -> np.ndarray:
    """A row (start, end) for each id that `Scanner.scan([text])` gives, marks included.

    `text[start:end]` is the token as it was written. Where one written word gives several
    tokens, as French "l'amour" does, each has the span of the whole word.
    """
    origins = _Origins(len(text))
    plain = strip_markup(text, origins.substitute).encode("utf-8", "replace").decode()
    tokens = [
        (word, *found.span())
        for found in TOKEN.finditer(plain)
        if found[1]
        for word in ([found[1]] if found[1] in MARKS else tokeniser.analyse(found[1])[0])
    ]
    for runs in filter(None, tokeniser.joins):
        tokens = _joined(tokens, runs)
    starts, ends = np.array([token[1:] for token in tokens], int).reshape(-1, 2).T
    return np.column_stack([origins.spans[starts, 0], origins.spans[ends - 1, 1]])
