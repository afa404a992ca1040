"""The historical study: its protocol, its noise floor and its figures."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

import socialsent_lib as ss
from socialsent_lib.analysis.agreement import label_changes
from socialsent_lib.analysis.grouping import Bins, Groups, cluster_documents, group_documents
from socialsent_lib.lexicon.table import Z95
from socialsent_lib.plots.canvas import Plot, canvas
from socialsent_lib.plots.groups import band
from socialsent_lib.seeds import BUILT_IN

_VERBS = {"love", "loved", "hate", "hated"}
ADJECTIVE_SEEDS = ss.Seeds(
    BUILT_IN["standard"].positive.keys() - _VERBS, BUILT_IN["standard"].negative.keys() - _VERBS
)


def paper_scores(space: "ss.Space", adjectives: set[str]) -> dict[str, pd.Series]:
    """SentProp on the words ranked 101 to 5,100, and on the adjectives seen over 100 times."""
    frequent = space.words if space.counts is None else space.words[: (space.counts > 100).sum()]
    lexicons = {
        "frequent words": ss.induce(space, method="sentprop", words=space.words[100:5100]),
        "adjectives": ss.induce(
            space, method="sentprop", seeds=ADJECTIVE_SEEDS, words=adjectives.intersection(frequent)
        ),
    }
    return {name: lexicon.table["score"] for name, lexicon in lexicons.items()}


def rates_beside_noise(
    corpus: "ss.Corpus", spans: Sequence[Sequence[int]], adjectives: set[str], shuffles: int
) -> pd.DataFrame:
    """The paper's rates between two spans of years, and with the spans shuffled among authors."""
    years = corpus.metadata["year"].astype(int)
    sides = [np.flatnonzero(years.between(*span)) for span in spans]
    both = np.concatenate(sides)
    clusters = cluster_documents(corpus, Groups(dict(zip("ab", sides, strict=True)), {}))[0][both]
    lengths, rows = np.diff(corpus.offsets)[both], []
    for shuffle in range(shuffles + 1):
        if shuffle:  # whole authors, dealt so that each side keeps its number of tokens
            order = np.argsort(
                np.random.default_rng(shuffle).permutation(clusters.max() + 1)[clusters]
            )
            cut = np.searchsorted(lengths[order].cumsum(), lengths[: len(sides[0])].sum())
            first = np.isin(clusters, clusters[order[:cut]])
            members = [both[first], both[~first]]
        else:
            members = sides
        early, late = (
            paper_scores(ss.embed(corpus.select(at), min_count=20), adjectives) for at in members
        )
        labels = "shuffled" if shuffle else "real"
        rows += [
            {"series": s, "labels": labels, **label_changes([early[s]], [late[s]])} for s in early
        ]
    return pd.DataFrame(rows).groupby(["series", "labels"]).mean()


def histwords(folder: str) -> dict[int, "ss.Space"]:
    return {
        int(path.name[:4]): ss.load_vectors(path) for path in sorted(Path(folder).glob("*-w.npy"))
    }


def published_figure(decades: Mapping[int, pd.DataFrame], words: Sequence[str], title: str) -> Plot:
    with canvas(title, 8.5, 5, nrows=2, ncols=3, sharex=True) as (figure, grid):
        for axes, word in zip(grid.flat, words, strict=False):
            own = pd.DataFrame({y: t.loc[word] for y, t in decades.items() if word in t.index}).T
            if len(own):
                band(
                    axes,
                    own.index,
                    own["score"],
                    *(own["score"] + s * Z95 * own["std"] for s in (-1, 1)),
                )
            axes.set(title=word, xlabel="decade", ylabel="published score")
            axes.tick_params(labelbottom=True)
        for axes in grid.flat[len(words) :]:
            axes.remove()
    return figure


def similarity_figure(tables: Mapping[str, pd.DataFrame]) -> Plot:
    title = "How near each word is to the neighbours that the paper names"
    with canvas(title, 8.5, 3.4, ncols=len(tables)) as (figure, panels):
        for axes, (word, table) in zip(panels, tables.items(), strict=True):
            axes.plot(table.index.astype(str), table, marker="o", label=list(table))
            axes.set(title=word, xlabel="period", ylabel="cosine")
            axes.tick_params(axis="x", rotation=30)
            axes.legend()
    return figure


def period_spaces(corpus: "ss.Corpus", bins: Bins) -> dict[str, "ss.Space"]:
    periods = group_documents(corpus, "year", bins).documents
    return {name: ss.embed(corpus.select(at), min_count=20) for name, at in periods.items()}
