"""Short displays of a lexicon and of a scored text, for the terminal and for Jupyter."""

import math
from dataclasses import dataclass
from html import escape
from typing import Any

from socialsent_lib.corpus.tokens import MARK_TEXT
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.messages import listed


def facts(lexicon: Lexicon) -> list[str]:
    about, labels = lexicon.provenance, lexicon.table["label"].value_counts()
    polar = f"{labels.get('positive', 0):,} positive, {labels.get('negative', 0):,} negative"
    made = f" by {about['method']}" if "method" in about else ""
    lines = [f"Lexicon of {len(lexicon):,} words{made}: {polar}"]
    if "tokens" in about:
        read = f" ({'; '.join(about['read_as'])})" if about.get("read_as") else ""
        empty = f", and {about['empty_documents']:,} empty" if about.get("empty_documents") else ""
        lines.append(
            f"From {about['tokens']:,} tokens in {about['documents']:,} documents{empty}{read}"
        )
    if "seeds_found" in about:
        found, missing = {seed["seed"] for seed in about["seeds_found"]}, about["seeds_missing"]
        lines.append(
            f"Seeds ({about['seeds']}): {len(found)} found, missing: {listed(missing) or 'none'}"
        )
        if wrong := lexicon.seed_diagnostics().query("wrong_side").index.tolist():
            lines.append(f"Seeds on the wrong side when left out: {listed(wrong)}")
    return lines


def lexicon_text(lexicon: Lexicon) -> str:
    poles = (f"Most {p}: {listed(lexicon.top(10, p).index)}" for p in ("positive", "negative"))
    return "\n".join([*facts(lexicon), *poles])


def lexicon_html(lexicon: Lexicon) -> str:
    tables = (
        lexicon.top(10, pole)[["score", "std", "count"]]
        .rename_axis(index=None, columns=f"most {pole}")
        .to_html(float_format="{:.2f}".format, na_rep="", border=0)
        for pole in ("positive", "negative")
    )
    heading = "<br>".join(map(escape, facts(lexicon)))
    return _as_text(f'<p>{heading}</p><div style="display:flex;gap:3em">{"".join(tables)}</div>')


def _as_text(html: str) -> str:
    """Jupyter would typeset whatever stands between two dollar signs."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html.replace("$", "<span>$</span>")}</div>'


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
        return _as_text(f"<p><b>{score}</b> &nbsp;{''.join(parts)}</p>")


def highlighted(lexicon: Lexicon, text: str, **options: Any) -> Highlighted:
    tokens = lexicon.scorer(**options).tokens([text])
    return Highlighted(
        list(zip(tokens["word"], tokens["value"], strict=True)), tokens["value"].mean()
    )
