"""A text with each word coloured by what it adds to the score."""

import math
from dataclasses import dataclass
from html import escape

from socialsent_lib.corpus.tokens import MARK_TEXT
from socialsent_lib.lexicon.scoring import Scorer
from socialsent_lib.lexicon.summary import as_text


@dataclass(frozen=True, repr=False)
class Highlighted:
    """A text's tokens with their values, NaN for those that do not count."""

    tokens: list[tuple[str, float]]
    score: float

    def __repr__(self) -> str:
        return " ".join(w if math.isnan(v) else f"{w}[{v:+.1f}]" for w, v in self.tokens)

    def _repr_html_(self) -> str:
        parts = []
        for word, value in self.tokens:
            shown = escape(word)
            if not math.isnan(value):
                colour = "67,147,195" if value > 0 else "214,96,77"
                style = f"background:rgba({colour},{min(abs(value) / 4, 0.8):.2f})"
                shown = f'<span style="{style}" title="{value:+.2f}">{shown}</span>'
            parts.append(shown if word in MARK_TEXT.values() else f" {shown}")
        score = "no score" if math.isnan(self.score) else f"{self.score:+.2f}"
        return as_text(f"<p><b>{score}</b> &nbsp;{''.join(parts)}</p>")


def highlighted(scorer: Scorer, text: str) -> Highlighted:
    tokens = scorer.tokens([text])
    return Highlighted(
        list(zip(tokens["word"], tokens["value"], strict=True)), tokens["value"].mean()
    )
