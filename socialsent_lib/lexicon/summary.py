"""A short summary of a lexicon, for the terminal and for Jupyter."""

from html import escape
from typing import Any, Protocol

import pandas as pd

from socialsent_lib.lexicon.overlap import overlap_sentence
from socialsent_lib.messages import listed
from socialsent_lib.reading.sources import reading_summary

USE_A_PRIOR = (
    'To start from what words mean in general use, add prior="multilingual". It needs an extra: '
    'in your clone of socialsent, run pip install ".[pretrained]"'
)


class Summarised(Protocol):
    """The part of a `Lexicon` that a summary reads."""

    @property
    def table(self) -> pd.DataFrame: ...
    @property
    def provenance(self) -> dict[str, Any]: ...
    def top(self, count: int, pole: str) -> pd.DataFrame: ...
    def seed_diagnostics(self) -> pd.DataFrame: ...


def reliability_sentence(reliability: float, labelled: bool) -> str:
    verdict = "" if labelled else ", which is too little to label any word"
    return f"Reliability: about {reliability:.0%} of the scores' variance is signal{verdict}"


def _trust(about: dict[str, Any]) -> list[str]:
    if (reliability := about.get("reliability")) is None:
        return []
    if prior := about.get("prior"):
        covered = f", for {prior['coverage']:.0%} of the words" if prior["coverage"] < 1 else ""
        weight = f"has {reliability:.0%} of its full weight" if reliability else "moves no word"
        return [
            f"Prior: {prior['name']} ({prior['kind']}, revision {prior['revision'][:10]}){covered}",
            f"The corpus agrees with the prior at r = {prior['agreement']:.2f}, so it {weight}",
        ]
    withheld = bool(about.get("labels_withheld"))
    advice = '; add prior="multilingual"' if withheld else ""
    return [reliability_sentence(reliability, not withheld) + advice]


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
    lines += _trust(about)
    if (r := about.get("sentiment_correlation")) is not None:
        lines.append(overlap_sentence(r))
    if about.get("opposites") is False:
        lines.append("The poles are not taken as opposites, so negation flips nothing")
    if {"seeds", "seeds_found", "seeds_missing"} <= about.keys():
        found, missing = {seed["seed"] for seed in about["seeds_found"]}, about["seeds_missing"]
        rest = f"missing: {listed(missing) or 'none'}"
        if missing and about.get("prior"):
            rest = f"{len(missing)} not in the text, which a prior does not need"
        lines.append(f"Seeds ({about['seeds']}): {len(found)} found, {rest}")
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
