"""Document scores against people's codes: the lexicon beside its seeds and other baselines."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from socialsent_lib.analysis.coded import Coded
from socialsent_lib.analysis.concordance import auc, below, spearman
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.lexicon.summary import as_text
from socialsent_lib.lexicon.table import make_table
from socialsent_lib.messages import InputError, checks_options, listed, note, require_range
from socialsent_lib.storage import PathLike, save_table

OWN, SEEDS = "lexicon", "seeds alone"
DOCUMENT_COLUMNS = ("code", "value", "weight", "text")
MEASURES = {"auc": "AUC", "spearman": "Spearman's correlation"}
_FEW = 10  # documents of the rarer code, pairs of documents, or clusters
_WORDS = 5  # behind one disagreement


@dataclass(frozen=True, eq=False, repr=False)
class Validation:
    """What `validate` returns.

    Attributes
    ----------
    table : DataFrame
        A row for the lexicon and each baseline: `auc` in percent or `spearman`, with its 95%
        interval; `coverage`, the share of documents that it could score; and `difference`, the
        lexicon's figure less the baseline's, with its interval and `p`.
    documents : DataFrame
        A row for each coded document, by its place in the input: code, value (the code's place on
        the scale), weight, text, and each lexicon's score, which is missing where no word counts.
    about : dict
        A record of how it was made.
    """

    table: pd.DataFrame
    documents: pd.DataFrame
    about: dict[str, Any]
    lexicon: Lexicon
    scoring: dict[str, Any] = field(default_factory=dict)  # the options of `Lexicon.score`

    @property
    def statistic(self) -> str:
        """The name of the table's first column."""
        return str(self.table.columns[0])

    @property
    def levels(self) -> pd.Series:
        """The code that stands for each value, from lowest to highest."""
        return self.documents.groupby("value")["code"].first()

    def figure(self, value: float) -> str:
        """A value of the statistic, to the digits that are worth printing."""
        return f"{value:.1f}" if self.statistic == "auc" else f"{value:.3f}"

    def __repr__(self) -> str:
        return "\n".join([*self._facts(), self._shown().to_string()])

    def _repr_html_(self) -> str:
        facts = "<br>".join(map(escape, self._facts()))
        return as_text(f"<p>{facts}</p>{self._shown().to_html(border=0)}")

    def _facts(self) -> list[str]:
        levels, about = self.levels.tolist(), self.about
        scale = " < ".join(levels) if len(levels) <= 11 else f"{levels[0]} to {levels[-1]}"
        facts = {
            f"{len(self.documents):,} documents, coded {scale}": True,
            f"Left out for their code: {about['left_out']:,}": about["left_out"],
            "Weighted to stand for the corpus that the sample was drawn from": about["stratified"],
            f"Weighted by {about['weight']}": about["weight"],
            f"Errors are clustered by {about['cluster']}": about["cluster"],
            "A document that a lexicon cannot score counts as neutral": True,
        }
        return [fact for fact, holds in facts.items() if holds]

    def _shown(self) -> pd.DataFrame:
        def ranged(name: str) -> list[str]:
            rows = self.table[[name, f"{name}_low", f"{name}_high"]].to_numpy()
            return [
                "{} ({} to {})".format(*map(self.figure, row)) if np.isfinite(row).all() else ""
                for row in rows
            ]

        p = ["" if np.isnan(p) else "< 0.001" if p < 0.001 else f"{p:.3f}" for p in self.table["p"]]
        columns = {
            f"{MEASURES[self.statistic]} (95%)": ranged(self.statistic),
            "coverage": self.table["coverage"].map("{:.1%}".format).tolist(),
        }
        if len(self.table) > 1:
            columns |= {"the lexicon's lead (95%)": ranged("difference"), "p": p}
        return pd.DataFrame(columns, self.table.index.tolist())

    @checks_options
    def disagreements(self, count: int = 5) -> pd.DataFrame:
        """The documents whose score lies furthest above their code, then furthest below it.

        Parameters
        ----------
        count : int, default 5
            How many of each kind.

        Returns
        -------
        DataFrame
            By document: code, score, gap, words and text. `gap` is how many percentiles the score
            lies outside those that its code spans. `words` did most to push it the wrong way.

        Examples
        --------
        >>> worst = ss.validate(lexicon, "reviews.csv", against="stars").disagreements(3)
        """
        require_range("count=", count, 1, 10**4)
        rows = self.documents
        shares = 100 * rows["weight"] / rows["weight"].sum()
        scores, values = rows[OWN].fillna(0).to_numpy(), rows["value"].to_numpy()
        apart = below(scores, shares.to_numpy()) - below(values, shares.to_numpy())
        half = shares.groupby(values).transform("sum") / 2
        rows = rows.assign(gap=apart - half.where(half < abs(apart), abs(apart)) * np.sign(apart))
        rows = rows[["code", OWN, "gap", "text"]].rename(columns={OWN: "score"}).dropna()
        above, under = rows[rows["gap"] > 1e-9], rows[rows["gap"] < -1e-9]
        worst = pd.concat([above.nlargest(count, "gap"), under.nsmallest(count, "gap")])
        words = map(self._words, worst["text"], np.sign(worst["gap"]))
        worst.insert(3, "words", list(words))
        return worst

    def _words(self, text: str, direction: float) -> str:
        parts = self.lexicon.contributions([text], **self.scoring)
        parts = parts[parts["contribution"] * direction > 0].head(_WORDS)
        rows = zip(parts.index, parts["negated"], parts["contribution"], strict=True)
        return listed(f"{'(not) ' * negated}{word} {part:+.2f}" for word, negated, part in rows)

    @checks_options
    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write `table` as CSV. It holds none of the text.

        Parameters
        ----------
        path : path
            Where to write.
        force : bool, default False
            Replace an existing file even if it is not a validation.

        Examples
        --------
        >>> ss.validate(lexicon, "reviews.csv", against="stars").save("validation.csv")
        """
        save_table(self.table, path, "validation", force)


def seeds_alone(lexicon: Lexicon) -> dict[str, Lexicon]:
    """What the user had before induction: each seed at +1 or -1. Empty if there are no seeds."""
    seeds = lexicon.table[lexicon.table["seed"]]
    poles = lexicon.seed_diagnostics()["pole"].map({"positive": 1.0, "negative": -1.0})
    signs = poles.reindex(seeds.index).astype(float).fillna(np.sign(seeds["score"]))
    if signs.empty:
        return {}
    traits = replace(lexicon.traits, size=None, guesses=False)
    return {SEEDS: Lexicon(make_table(seeds.index.tolist(), signs, seed=True), traits=traits)}


def validation_of(
    lexicons: Mapping[str, Lexicon], coded: Coded, scoring: dict[str, Any]
) -> Validation:
    """The first lexicon is the user's own, and every one is measured on the same documents."""
    rows, sampling = coded.table, coded.sampling
    scores = {name: own.score(rows["text"], **scoring)["score"] for name, own in lexicons.items()}
    if scores[OWN].isna().all():
        raise InputError(
            "The lexicon scores none of these documents. Check text= and its language."
        )
    codes, weights = rows["value"].to_numpy(), rows["weight"].to_numpy()
    counts = rows["value"].value_counts()
    is_pair = len(counts) == 2
    name, measure, least, unit = ("auc", auc, 0, 100) if is_pair else ("spearman", spearman, -1, 1)
    pairs = min(counts.min() if is_pair else len(rows) // 2, len(np.unique(sampling.clusters)))
    if pairs < _FEW:
        note("So few documents, or clusters, were coded that the intervals and tests are rough.")
    estimates = {
        label: measure(own.fillna(0).to_numpy(), codes, weights) for label, own in scores.items()
    }
    table = {}
    for label, estimate in estimates.items():
        low, high = sampling.interval(estimate, least, pairs)
        row = {name: estimate.value * unit, f"{name}_low": low * unit, f"{name}_high": high * unit}
        row["documents"] = len(rows)
        row["coverage"] = np.average(scores[label].notna(), weights=weights)
        lead = estimates[OWN] - estimate
        *ends, p = sampling.test(lead)
        paired = [*(unit * x for x in (lead.value, *ends)), p] if label != OWN else [np.nan] * 4
        names = "difference", "difference_low", "difference_high", "p"
        table[label] = row | dict(zip(names, paired, strict=True))
    if table[OWN][f"{name}_high"] < unit * (1 + least) / 2:
        note("Higher codes have lower scores. If the codes run the other way, give order=.")
    frame = pd.DataFrame.from_dict(table, "index").rename_axis("measure")
    documents = rows.join(pd.DataFrame(scores))
    return Validation(frame, documents, coded.about, lexicons[OWN], scoring)
