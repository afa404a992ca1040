"""Table 2 of Hamilton et al. 2016: its four domains, its figures, and ours."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

import socialsent_lib as ss
from experiments.corpora import BENCHMARKS, files
from socialsent_lib.analysis.evaluation import macro_f1
from socialsent_lib.analysis.gold import load_gold, released_scores
from socialsent_lib.methods import METHODS
from socialsent_lib.plots.canvas import CYCLE, Plot, canvas

MEASURES = ["auc", "ternary_f1", "tau"]
PROTOCOLS = ["paper's protocol", "whole vocabulary"]
_LISTS = {"wordnet": "qwn-scores", "sentiment140": "140-scores"}


@dataclass(frozen=True)
class Domain:
    seeds: str
    gold: str
    stand_in: str | None  # one of BENCHMARKS; None for Google News
    data: str
    figures: dict[str, tuple[float | None, ...]]

    @property
    def paper(self) -> pd.DataFrame:
        return pd.DataFrame(self.figures, MEASURES, dtype=float).T


DOMAINS = {
    "standard": Domain(
        "standard",
        "inquirer",
        None,
        "the paper's Google News vectors, in NLTK's sample of 44,000 words",
        {
            "sentprop": (90.6, 58.6, 0.44),
            "densifier": (93.3, 62.1, 0.50),
            "wordnet": (89.5, 58.7, 0.34),
            "majority": (None, 24.8, None),
        },
    ),
    "twitter": Domain(
        "twitter",
        "twitter",
        "twitter",
        "stand-in: 3 million tokens of tweets, for vectors learned from a billion",
        {
            "sentprop": (86.0, 60.1, 0.50),
            "densifier": (90.1, 59.4, 0.57),
            "sentiment140": (86.2, 57.7, 0.51),
            "majority": (None, 24.9, None),
        },
    ),
    "finance": Domain(
        "finance",
        "finance",
        "finance",
        "stand-in: earnings calls, for the 8-K filings",
        {
            "sentprop": (91.6, 63.1, None),
            "densifier": (80.2, 50.3, None),
            "pmi": (86.1, 49.8, None),
            "countvec": (81.6, 51.1, None),
            "majority": (None, 23.6, None),
        },
    ),
    "small_corpus": Domain(
        "standard",
        "inquirer",
        "modern",
        "stand-in: blogs and magazine articles of about 2000, for COHA's last decade",
        {
            "sentprop": (83.8, 53.0, 0.28),
            "densifier": (77.4, 46.6, 0.19),
            "pmi": (70.6, 41.9, 0.16),
            "countvec": (52.7, 32.9, 0.01),
            "majority": (None, 24.3, None),
        },
    ),
}


def google_news() -> "ss.Space":
    return ss.load_vectors(files("google_news_sample", "*.txt")[0])


def domain_space(domain: Domain, corpus: str, vectors: str, share: float) -> "ss.Space":
    if corpus or vectors:
        return ss.embed(corpus) if corpus else ss.load_vectors(vectors)
    return BENCHMARKS[domain.stand_in].space(share) if domain.stand_in else google_news()


def induce(space: "ss.Space", domain: Domain, method: str, protocol: str) -> "ss.Lexicon":
    """The paper's graph holds only gold words and seeds. Pretrained vectors take its k and beta."""
    options: dict[str, Any] = {}
    if space.corpus is None:
        published = {"neighbours": 10, "beta": 0.99}
        options = {name: published[name] for name in METHODS[method].settings if name in published}
    if protocol == PROTOCOLS[0]:
        options["words"] = load_gold(domain.gold).among(pd.Index(space.words)).index
    return ss.induce(space, seeds=domain.seeds, method=method, **options)


def all_lexicons(space: "ss.Space", domain: Domain) -> dict[tuple[str, str], Any]:
    usable = [
        name
        for name, method in METHODS.items()
        if name != "expansion" and (space.corpus is not None or not method.needs_corpus)
    ]
    found: dict[tuple[str, str], Any] = {}
    for protocol in PROTOCOLS:
        found |= {(protocol, name): induce(space, domain, name, protocol) for name in usable}
        table = found[protocol, "blend"].table
        for name in _LISTS.keys() & domain.figures.keys():
            found[protocol, name] = released_scores(_LISTS[name]).reindex(
                table.index[~table["seed"]]
            )
    return found


def measure(lexicons: dict[tuple[str, str], Any], domain: Domain) -> pd.DataFrame:
    rows = {key: ss.evaluate(lexicon, domain.gold) for key, lexicon in lexicons.items()}
    for protocol in PROTOCOLS:
        labels = load_gold(domain.gold).among(
            lexicons[protocol, "blend"].table.query("~seed").index
        )
        majority = macro_f1(np.full(len(labels), labels.mode()[0]), labels.to_numpy())
        rows[protocol, "majority"] = pd.Series(
            {"ternary_f1": majority, "ternary_f1_words": len(labels)}
        )
    table = pd.DataFrame(rows).T.rename_axis(["protocol", "method"])[
        rows[PROTOCOLS[0], "blend"].index
    ]
    return table.sort_values(["protocol", "auc"], ascending=[True, False])


def beside_paper(ours: pd.DataFrame, domain: Domain) -> pd.DataFrame:
    shown = ours[[*MEASURES, "auc_words", "ternary_f1_words"]].join(
        domain.paper.add_prefix("paper_")
    )
    return shown.dropna(axis=1, how="all").astype(
        {"auc_words": "Int64", "ternary_f1_words": "Int64"}
    )


def reversals(ours: pd.DataFrame, domain: Domain) -> list[str]:
    """Each pair of methods that we rank the other way round from the paper."""
    return [
        f"By {name}, the paper has {a} above {b}; "
        f"we have {ours[name][a]:.3g} and {ours[name][b]:.3g}."
        for name in MEASURES
        for a, b in combinations(domain.paper[name].dropna().sort_values(ascending=False).index, 2)
        if a in ours.index and b in ours.index and ours[name][a] < ours[name][b]
    ]


def figures(values: pd.Series) -> str:
    """AUC / F1 / tau, with a dash for what is missing."""
    pairs = zip(values[MEASURES], (1, 1, 2), strict=True)
    return " / ".join("–" if pd.isna(value) else f"{value:.{digits}f}" for value, digits in pairs)


def auc_figure(table: pd.DataFrame, domain: Domain) -> Plot:
    order = table.loc[PROTOCOLS[0], "auc"].dropna().sort_values().index
    with canvas(f"{order[-1]} separates positive from negative words best") as (figure, axes):
        places = np.arange(len(order))
        for shift, protocol in zip((0.13, -0.13), PROTOCOLS, strict=True):
            own = table.loc[protocol].loc[order]
            reach = [own["auc"] - own["auc_low"], own["auc_high"] - own["auc"]]
            axes.errorbar(
                own["auc"], places + shift, xerr=reach, fmt="o", markersize=4, label=protocol
            )
        paper = domain.paper["auc"].reindex(order)
        axes.scatter(
            paper, places, marker="x", color=CYCLE[-1], label="the paper, on its data", zorder=3
        )
        axes.set_yticks(places, order)
        axes.set_xlabel("AUC, with 95% interval over words")
        axes.legend(loc="upper left")
    return figure
