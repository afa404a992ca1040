"""Table 2 of Hamilton et al. 2016 as printed, and what stands in for its data."""

from pathlib import Path

import pandas as pd

from notebooks.support.corpora import files

STAND_INS = {
    "standard": "the paper's Google News vectors, in NLTK's sample of 44,000 words",
    "twitter": "open tweets, which stand in for vectors learned from a billion tokens",
    "finance": "earnings calls, which stand in for the 8-K filings",
    "small_corpus": "blogs and magazines of about 2000, which stand in for COHA's last decade",
}
_DIGITS = {"auc": 1, "ternary_f1": 1, "tau": 2}
_PRINTED: dict[str, dict[str, tuple[float | None, ...]]] = {
    "standard": {
        "sentprop": (90.6, 58.6, 0.44),
        "densifier": (93.3, 62.1, 0.50),
        "wordnet": (89.5, 58.7, 0.34),
        "majority": (None, 24.8, None),
    },
    "twitter": {
        "sentprop": (86.0, 60.1, 0.50),
        "densifier": (90.1, 59.4, 0.57),
        "sentiment140": (86.2, 57.7, 0.51),
        "majority": (None, 24.9, None),
    },
    "finance": {
        "sentprop": (91.6, 63.1, None),
        "densifier": (80.2, 50.3, None),
        "pmi": (86.1, 49.8, None),
        "countvec": (81.6, 51.1, None),
        "majority": (None, 23.6, None),
    },
    "small_corpus": {
        "sentprop": (83.8, 53.0, 0.28),
        "densifier": (77.4, 46.6, 0.19),
        "pmi": (70.6, 41.9, 0.16),
        "countvec": (52.7, 32.9, 0.01),
        "majority": (None, 24.3, None),
    },
}


def paper_figures(domain: str) -> pd.DataFrame:
    return pd.DataFrame(_PRINTED[domain], list(_DIGITS), dtype=float).T


def google_news() -> Path:
    return files("google_news_sample", "*.txt")[0]


def in_one_cell(table: pd.DataFrame) -> pd.Series:
    """Each row as "AUC / F1 / tau", with a dash for what is missing."""
    cells = {name: table[name].map(f"{{:.{n}f}}".format) for name, n in _DIGITS.items()}
    return pd.DataFrame(cells).replace("nan", "–").agg(" / ".join, axis="columns")
