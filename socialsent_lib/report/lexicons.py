"""The page of a lexicon."""

from typing import Any

import numpy as np
import pandas as pd

from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.lexicon.neighbours import with_neighbours
from socialsent_lib.lexicon.overlap import overlap_sentence
from socialsent_lib.lexicon.table import LEAST_POLAR, Z95, label_of
from socialsent_lib.report.content import (
    FIGURE_WORDS,
    WORDING,
    Chart,
    Column,
    Content,
    present,
    terms,
)
from socialsent_lib.report.provenance import corpus_name, counted, seed_examples

_NEIGHBOURS_AMONG = 10_000
_POLES = ("positive", "negative")
_COLUMNS = [
    Column("word", "word", place="phone"),
    Column("score", "score", "signed", "phone"),
    Column("low", "95% interval", "interval", "desktop"),
    Column("label", "label", place="phone"),
    Column("count", "count", "count", "phone"),
    Column("prior", "prior", "signed", "desktop"),
    Column("shift", "shift", "signed", "desktop"),
    Column("own", "share from own text", "share"),
    Column("forms", "written as"),
]


def lexicon_content(lexicon: Lexicon) -> Content:
    about, table = lexicon.provenance, lexicon.table
    reach = Z95 * table["std"]
    table = table.assign(low=table["score"] - reach, high=table["score"] + reach)
    table = table.iloc[np.argsort(reach.fillna(0) - table["score"].abs(), kind="stable")]
    columns, name = present(_COLUMNS, table.reset_index()), corpus_name(about)
    labels, seeds = table["label"].value_counts(), lexicon.seed_diagnostics()
    signals, related = _evidence(lexicon, table.index)
    ends = {
        f"Most {pole}": table.loc[lexicon.top(FIGURE_WORDS, pole).index].reset_index()
        for pole in _POLES
    }
    caption = "The words that are most surely at each end, apart from seeds and names."
    return Content(
        title=f"What words connote in {name}" if name else "What words connote",
        finding=f"Of {counted(len(table), 'different word')}, {labels.get('positive', 0):,} are "
        f"labelled positive and {labels.get('negative', 0):,} negative.",
        reading=list(filter(None, [_sign(about), _size(table), _trust(about), _overlap(about)])),
        table=table.reset_index(),
        estimate="score",
        columns=columns,
        labels={label: label for label in (*_POLES, "neutral")},
        charts=[Chart(ends, "score", caption), *_shifts(lexicon)],
        terms=terms("lexicon", columns) | _method_terms(lexicon),
        provenance=about,
        tokeniser=lexicon.tokeniser,
        seeds=seeds.reset_index(),
        suggestions=lexicon.suggest_seeds().index.tolist() if len(seeds) else [],
        signals=signals,
        related=related,
    )


def _shifts(lexicon: Lexicon) -> list[Chart]:
    if "shift_std" not in lexicon.table or (rows := lexicon.departures(FIGURE_WORDS)).empty:
        return []
    shift, reach = rows["shift"], Z95 * rows["shift_std"]
    rows = rows.assign(low=shift - reach, high=shift + reach, label=label_of(shift)).reset_index()
    sides = {f"More {p} here than in the prior": rows[rows["label"] == p] for p in _POLES}
    return [Chart(sides, "shift", "The words that these texts move most surely from the prior.")]


def _sign(about: dict[str, Any]) -> str:
    positive, negative = (seed_examples(about, pole) for pole in _POLES)
    if not positive or not negative:
        return "A score above zero is positive, and one below zero is negative."
    return (
        f"A score above zero means that a word is used like {positive} and the other seeds: the "
        "few words that were declared positive at the start. A score below zero means that it is "
        f"used like the negative seeds, such as {negative}."
    )


def _trust(about: dict[str, Any]) -> str:
    """Where the scores come from if there is a prior, and how far the corpus can be relied on."""
    if (reliability := about.get("reliability")) is None:
        return ""
    wording = WORDING["reliability"]
    if prior := about.get("prior"):
        text = wording["prior"] + " " + wording["moved" if reliability else "unmoved"]
        return text.format(source=WORDING["priors"][prior["kind"]], share=reliability, **prior)
    if about.get("labels_withheld"):  # a note gives the figure
        return wording["withheld"]
    return wording["alone"].format(share=reliability)


def _overlap(about: dict[str, Any]) -> str:
    if (r := about.get("sentiment_correlation")) is None:
        return ""
    return f"{WORDING['axis']} {overlap_sentence(r)}."


def _size(table: pd.DataFrame) -> str:
    """Lexicons from elsewhere have scales of their own, so this is read off the scores."""
    scores, polar = table["score"], table[table["label"] != "neutral"]
    low, high = (f"{end:+.1f}".replace("-", "−") for end in scores.quantile([0.05, 0.95]))
    text = f"The further from zero, the stronger: nine words in ten lie between {low} and {high}."
    if abs(scores.mean()) < 0.05 and abs(scores.std() - 1) < 0.05:
        text += " Zero is the average word, and the unit is the standard deviation among words."
    if table["std"].notna().any() and (polar["score"].abs() >= LEAST_POLAR).all():
        text += (
            f" To be labelled positive or negative, a word must be at least {LEAST_POLAR:g} from"
            " zero, with an interval that does not include zero."
        )
    return text


def _method_terms(lexicon: Lexicon) -> dict[str, str]:
    methods, method = WORDING["methods"], lexicon.provenance.get("method")
    known = [WORDING["signals"][s] for s in lexicon.evidence.signals if s in WORDING["signals"]]
    defined = {method: methods.get(method, methods["other"])} if method else {}
    if lexicon.provenance.get("reliability") is not None:
        defined["reliability"] = WORDING["reliability"]["term"]
    return defined | {f"signal: {heading}": meaning for heading, meaning in known}


def _evidence(lexicon: Lexicon, words: pd.Index) -> tuple[dict[str, Any], dict[str, Any]]:
    """The signals and the related words, by the rows of the page and not of the evidence."""
    evidence = lexicon.evidence
    if lexicon.space is not None:
        evidence = with_neighbours(evidence, lexicon.table, lexicon.vectors, _NEIGHBOURS_AMONG)
    known = pd.Index(evidence.words)
    places = known.get_indexer(words)
    rows = np.append(words.get_indexer(known), -1)  # so that -1, for no word, stays -1
    signals = {
        WORDING["signals"].get(name, [name])[0]: np.append(shares, np.nan)[places]
        for name, shares in evidence.signals.items()
    }
    related = {
        WORDING["related"].get(kind, kind): np.where(places >= 0, rows[others[places]].T, -1)
        for kind, others in evidence.evidence_words.items()
    }
    return signals, related
