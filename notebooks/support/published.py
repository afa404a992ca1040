"""The lexicons that Hamilton et al. published, for 250 subreddits and 16 decades."""

import pandas as pd

from notebooks.support.corpora import files
from socialsent_lib.analysis.agreement import label_changes

EARLY, LATE = range(1850, 1890, 10), range(1970, 2010, 10)


def _read(path: object) -> pd.DataFrame:
    table = pd.read_csv(path, sep="\t", header=None, index_col=0, quoting=3, na_filter=False)
    table = table.set_axis(["score", "std"][: table.shape[1]], axis=1).rename_axis("word")
    return table[~table.index.duplicated()]


def subreddits() -> dict[str, pd.Series]:
    paths = files("socialsent_published", "SocialSent-Reddit_*.tsv")
    return {path.stem.partition("_")[2]: _read(path)["score"] for path in paths}


def decades(series: str) -> dict[int, pd.DataFrame]:
    """`series` is "frequencies" or "adjectives"."""
    return {int(p.stem): _read(p) for p in files("socialsent_published_history", f"{series}/*.tsv")}


def change_rates(scores: dict[int, pd.Series]) -> pd.Series:
    """1850-1880 against 1970-2000, as in the paper's footnote 10."""
    return label_changes(
        *([scores[year] for year in span if year in scores] for span in (EARLY, LATE))
    )
