"""What matters to a lexicon's accuracy, and whether its error bars are honest."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

import socialsent_lib as ss
from experiments.corpora import Benchmark
from socialsent_lib.lexicon.table import Z95, cautious
from socialsent_lib.methods.blend.geometry import from_corpus
from socialsent_lib.methods.blend.weights import WEIGHTS
from socialsent_lib.plots.canvas import Plot, canvas
from socialsent_lib.seeds import BUILT_IN

BOTH = ("blend", "sentprop")


def accuracy(space: "ss.Space", benchmark: Benchmark, **options: Any) -> pd.Series:
    lexicon = ss.induce(space, **{"seeds": benchmark.seeds, **options})
    return ss.evaluate(lexicon, benchmark.gold, resamples=0)[
        ["auc", "ternary_f1", "tau", "auc_words"]
    ]


def without_each_signal(space: "ss.Space", benchmark: Benchmark) -> pd.Series:
    """The change in AUC when one part of blend is left out."""
    found = {name: accuracy(space, benchmark, without=(name,))["auc"] for name in WEIGHTS}
    variants: dict[str, dict[str, Any]] = {
        "conjuncts as contexts": {"conjunction_weight": 0.0},
        "skipping negated words": {"skip_negated": False},
    }
    for name, options in variants.items():
        geometry = from_corpus(space, **options)
        found[name] = accuracy(replace(space, kept={"geometry": vars(geometry)}), benchmark)["auc"]
    return pd.Series(found) - accuracy(space, benchmark)["auc"]


def by_corpus_size(
    corpus: "ss.Corpus", benchmark: Benchmark, shares: Iterable[float]
) -> pd.DataFrame:
    """AUC on the gold words of the smallest sample, so that every size faces the same test."""
    order, rows, words = np.random.default_rng(0).permutation(len(corpus)), {}, None
    for share in sorted(shares):
        space = ss.embed(corpus.select(order[: int(share * len(order))]), min_count=10)
        words = words or space.words
        lexicons = {m: ss.induce(space, seeds=benchmark.seeds, method=m) for m in BOTH}
        rows[space.provenance["tokens"]] = {
            method: ss.evaluate(
                own.table.query("~seed")["score"].reindex(words), benchmark.gold, resamples=0
            )["auc"]
            for method, own in lexicons.items()
        }
    return pd.DataFrame(rows).T.rename_axis("tokens")


def by_seed_count(space: "ss.Space", benchmark: Benchmark, draws: int) -> pd.DataFrame:
    every, rows = BUILT_IN[benchmark.seeds], []
    for count, draw in product((1, 2, 3, 5, 7, 10), range(draws)):
        random = np.random.default_rng(draw)
        seeds = ss.Seeds(
            *(random.permutation(list(p))[:count] for p in (every.positive, every.negative))
        )
        aucs = {m: accuracy(space, benchmark, seeds=seeds, method=m)["auc"] for m in BOTH}
        rows.append({"seeds a pole": count, **aucs})
    return pd.DataFrame(rows).groupby("seeds a pole").mean()


def by_k_and_beta(space: "ss.Space", benchmark: Benchmark) -> pd.DataFrame:
    found = {
        (k, beta): accuracy(space, benchmark, method="sentprop", neighbours=k, beta=beta)["auc"]
        for k, beta in product((5, 10, 25, 100), (0.5, 0.9, 0.99))
    }
    return pd.Series(found).rename_axis(["k", "beta"]).unstack()


def token_lists(corpus: "ss.Corpus") -> list[list[str]]:
    """For gensim, which reads at most 10,000 tokens of a document."""
    words = np.array(corpus.words, object)
    cuts = np.union1d(corpus.offsets, np.arange(0, len(corpus.ids), 10_000))[1:-1]
    return [words[ids[ids >= 0]].tolist() for ids in np.split(corpus.ids, cuts)]


def word2vec(space: "ss.Space", **options: Any) -> "ss.Space":
    """gensim's vectors for the same words."""
    from gensim.models import Word2Vec

    corpus, least = space.require_corpus("word2vec"), space.provenance["min_count"]
    model = Word2Vec(
        token_lists(corpus), vector_size=300, window=4, min_count=least, workers=2, **options
    )
    return ss.load_vectors(model.wv[space.words], words=space.words, language=corpus.language.code)


def by_vectors(space: "ss.Space", benchmark: Benchmark) -> pd.Series:
    """SentProp's AUC on the paper's U, on U weighted by the singular values, and on word2vec."""
    left, values = space.svd
    spaces = {"U": space, "word2vec": word2vec(space)}
    for name, power in (("U S^0.5", 0.5), ("U S", 1)):
        spaces[name] = ss.load_vectors(left * values**power, words=space.words)
    return pd.Series(
        {n: accuracy(own, benchmark, method="sentprop")["auc"] for n, own in spaces.items()}
    )


def stability(space: "ss.Space", benchmark: Benchmark) -> float:
    """The correlation of blend's scores with those from shuffled documents and another seed."""
    corpus, least = space.require_corpus("Shuffling"), space.provenance["min_count"]
    shuffled = corpus.select(np.random.default_rng(1).permutation(len(corpus)))
    other = ss.induce(shuffled, seeds=benchmark.seeds, min_count=least, random_seed=1)
    return float(ss.induce(space, seeds=benchmark.seeds).table["score"].corr(other.table["score"]))


def halves(corpus: "ss.Corpus", benchmark: Benchmark, method: str) -> pd.DataFrame:
    """On disjoint halves, by count: the median std, and the words outside their interval."""
    side = np.random.default_rng(0).random(len(corpus)) < 0.5
    a, b = (
        ss.induce(corpus.select(m), seeds=benchmark.seeds, method=method).table
        for m in (side, ~side)
    )
    a, b = a.align(b, join="inner", axis=0)
    outside = (a["score"] - b["score"]).abs() > Z95 * np.hypot(a["std"], b["std"])
    names = ["10-29", "30-99", "100-999", "1,000 up"]
    band = pd.cut(a["count"], [0, 29, 99, 999, np.inf], labels=names).rename("count")
    frame = pd.DataFrame({"median_std": a["std"], "percent_outside": 100 * outside})
    return frame.groupby(band, observed=True).agg(
        {"median_std": "median", "percent_outside": "mean"}
    )


def capitalised_share(lexicon: "ss.Lexicon", corpus: "ss.Corpus", count: int = 500) -> pd.Series:
    """Of the words shown first at each pole, the percent capitalised in a quarter of uses."""
    capitalised = pd.Series(corpus.capitalised, corpus.words) > 0.25
    poles = ("positive", "negative")
    return pd.Series({p: 100 * capitalised[lexicon.top(count, p).index].mean() for p in poles})


def lines_figure(
    title: str, tables: dict[str, pd.DataFrame], measure: str = "AUC", logarithmic: bool = False
) -> Plot:
    """A panel a table: each column against the index, on a logarithmic axis."""
    with canvas(title, 8.5, 3.5, ncols=len(tables), squeeze=False) as (figure, panels):
        for axes, (name, table) in zip(panels.flat, tables.items(), strict=True):
            axes.plot(table.index, table, marker="o", label=list(table))
            axes.set(xscale="log", xlabel=table.index.name, ylabel=measure, title=name)
            axes.set_xticks(table.index, [_short(value) for value in table.index])
            if logarithmic:
                axes.set_yscale("log", base=2)
                axes.yaxis.set_major_formatter("{x:g}")
            axes.minorticks_off()
            axes.legend()
    return figure


def _short(value: float) -> str:
    return f"{value / 1e6:.{int(value < 1e7)}f}M" if value >= 1e5 else f"{value:,}"


def opposite_signs(lexicons: dict[str, "ss.Lexicon"], count: int = 20) -> pd.DataFrame:
    tables = {
        name: own.table.query("count >= 50 and ~name and ~seed") for name, own in lexicons.items()
    }
    scores = pd.DataFrame({name: table["score"] for name, table in tables.items()})
    sure = pd.DataFrame({name: cautious(t["score"], t["std"]) for name, t in tables.items()})
    gap = np.minimum(sure.max(axis=1), -sure.min(axis=1))
    return scores.loc[gap[gap > 0].nlargest(count).index]
