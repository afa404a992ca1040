"""A short summary of a lexicon, for the terminal and for Jupyter."""

from html import escape
from typing import Any, Protocol

import pandas as pd

from socialsent_lib.messages import listed
from socialsent_lib.reading.sources import reading_summary


class Summarised(Protocol):
    """The part of a `Lexicon` that a summary reads."""

    @property
    def table(self) -> pd.DataFrame: ...
    @property
    def provenance(self) -> dict[str, Any]: ...
    def top(self, count: int, pole: str) -> pd.DataFrame: ...
    def seed_diagnostics(self) -> pd.DataFrame: ...


def facts(lexicon: Summarised) -> list[str]:
    about, labels = lexicon.provenance, lexicon.table["label"].value_counts()
    polar = f"{labels.get('positive', 0):,} positive, {labels.get('negative', 0):,} negative"
    made = f" by {about['method']}" if "method" in about else ""
    lines = [f"Lexicon of {len(lexicon.table):,} words{made}: {polar}"]
    if {"tokens", "documents"} <= about.keys():
        empty = f", and {about['empty_documents']:,} empty" if about.get("empty_documents") else ""
        lines.append(f"From {about['tokens']:,} tokens in {about['documents']:,} documents{empty}")
    if read := reading_summary(about):
        lines.append(read)
    if skipped := about.get("skipped"):
        lines.append(f"Left out: {listed(f'{n:,} {what}' for what, n in skipped.items())}")
    if share := about.get("repeated_share"):
        shown = f"{share:.1%}" if share >= 0.001 else "under 0.1%"
        lines.append(f"Repeated text, which counts once: {shown} of the tokens read")
    if unscored := about.get("words_without_score"):
        lines.append(f"Words of the vocabulary that got no score: {unscored:,}")
    if about.get("opposites") is False:
        lines.append("The poles are not taken as opposites, so negation flips nothing")
    if {"seeds", "seeds_found", "seeds_missing"} <= about.keys():
        found, missing = {seed["seed"] for seed in about["seeds_found"]}, about["seeds_missing"]
        lines.append(
            f"Seeds ({about['seeds']}): {len(found)} found, missing: {listed(missing) or 'none'}"
        )
        if wrong := lexicon.seed_diagnostics().query("wrong_side").index.tolist():
            lines.append(f"Seeds on the wrong side when left out: {listed(wrong)}")
    return lines


def lexicon_text(lexicon: Summarised) -> str:
    poles = (f"Most {p}: {listed(lexicon.top(10, p).index)}" for p in ("positive", "negative"))
    return "\n".join([*facts(lexicon), *poles])


def lexicon_html(lexicon: Summarised) -> str:
    tables = (
        lexicon.top(10, pole)[["score", "std", "count"]]
        .rename_axis(index=None, columns=f"most {pole}")
        .to_html(float_format="{:.2f}".format, na_rep="", border=0)
        for pole in ("positive", "negative")
    )
    heading = "<br>".join(map(escape, facts(lexicon)))
    return as_text(f'<p>{heading}</p><div style="display:flex;gap:3em">{"".join(tables)}</div>')


def as_text(html: str) -> str:
    """Jupyter would typeset whatever stands between two dollar signs."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html.replace("$", "<span>$</span>")}</div>'
