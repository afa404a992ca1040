"""A text as it was written, with each word coloured by what it adds to the score."""

import math
from dataclasses import dataclass
from html import escape

import numpy as np

from socialsent_lib.corpus.spans import token_spans
from socialsent_lib.lexicon.scoring import Scorer
from socialsent_lib.lexicon.summary import as_text


@dataclass(frozen=True, repr=False)
class Highlighted:
    """A scored text. It shows in colour in Jupyter, and with values in brackets in a terminal."""

    pieces: list[tuple[str, float]]  # joined, they are the text; NaN for those that do not count
    tokens: list[tuple[str, float]]  # the words as the lexicon spells them, and the marks
    score: float

    def __repr__(self) -> str:
        return "".join(
            text if math.isnan(value) else f"{text}[{value:+.1f}]" for text, value in self.pieces
        )

    def _repr_html_(self) -> str:
        score = "no score" if math.isnan(self.score) else f"{self.score:+.2f}"
        text = "".join(_coloured(*piece) for piece in self.pieces)
        spaced = f'<span dir="auto" style="white-space:pre-wrap">{text}</span>'
        return as_text(f"<p><b>{score}</b> &nbsp;{spaced}</p>")


def highlighted(scorer: Scorer, text: str | list[str]) -> Highlighted:
    tokens = scorer.tokens([text])
    halves = tokens["pair"] / 2  # each word of a pair shows half of it
    values = tokens["value"].add(halves, fill_value=0).add(halves.shift(-1), fill_value=0)
    pairs = list(zip(tokens["word"], values, strict=True))
    if isinstance(text, str):
        pieces = _pieces(text, token_spans(text, scorer.tokeniser), values.to_numpy())
    else:  # a list of tokens has no written form
        pieces = [piece for pair in pairs for piece in ((" ", math.nan), pair)][1:]
    return Highlighted(pieces, pairs, values.sum() / (tokens["matched"].sum() or math.nan))


def _pieces(text: str, spans: np.ndarray, values: np.ndarray) -> list[tuple[str, float]]:
    """Cut the text around the tokens that count. Tokens of one written word are added up."""
    pieces: list[tuple[str, float]] = []
    done, counts = 0, ~np.isnan(values)
    for (start, end), value in zip(spans[counts].tolist(), values[counts].tolist(), strict=True):
        if start < done:
            written, earlier = pieces.pop()
            pieces.append((written + text[done:end], earlier + value))
        else:
            pieces += [(text[done:start], math.nan), (text[start:end], value)]
        done = max(done, end)
    return [piece for piece in [*pieces, (text[done:], math.nan)] if piece[0]]


def _coloured(text: str, value: float) -> str:
    shown = escape(text, quote=False)
    if math.isnan(value):
        return shown
    colour = "67,147,195" if value > 0 else "214,96,77"
    style = f"background:rgba({colour},{min(abs(value) / 4, 0.8):.2f})"
    return f'<span style="{style}" title="{value:+.2f}">{shown}</span>'
