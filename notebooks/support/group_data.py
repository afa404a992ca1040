"""Texts with outside truth about groups, and ways to plant a known difference in a corpus."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

import socialsent_lib as ss
from notebooks.support.corpora import files, text_of

_PARTIES = {  # by the year in which a party took the presidency
    1789: "other",
    1829: "Democratic",
    1841: "other",
    1845: "Democratic",
    1849: "other",
    1853: "Democratic",
    1861: "Republican",
    1865: "other",
    1869: "Republican",
    1885: "Democratic",
    1889: "Republican",
    1893: "Democratic",
    1897: "Republican",
    1913: "Democratic",
    1921: "Republican",
    1933: "Democratic",
    1953: "Republican",
    1961: "Democratic",
    1969: "Republican",
    1977: "Democratic",
    1981: "Republican",
    1993: "Democratic",
    2001: "Republican",
    2009: "Democratic",
    2017: "Republican",
}


def amazon() -> pd.DataFrame:
    """Distinct reviews of four domains. `label` is 1 if the writer liked the product, else 0."""
    rows = [
        (line, path.parent.name, int(path.name.endswith("positive")))
        for path in files("reviews_amazon", "review_*")
        for line in text_of(path).split("\n")
        if line.strip()
    ]
    reviews = pd.DataFrame(rows, columns=["text", "domain", "label"])
    return reviews.drop_duplicates("text", ignore_index=True)


def congress() -> pd.DataFrame:
    """Tweets of Democrats and Republicans in the US House, 2017 to 2020."""
    paths = files("congress_tweets", "*.csv")
    tweets = pd.concat(pd.read_csv(p, sep="|", dtype=str, lineterminator="\n") for p in paths)
    tweets = tweets.rename(columns={"label": "party", "user": "member"})
    chosen = tweets["created_at"].str[-4:].between("2017", "2020") & tweets["party"].isin(
        ["D", "R"]
    )
    return tweets.loc[chosen, ["text", "member", "party"]].reset_index(drop=True)


def thermometers() -> pd.DataFrame:
    """How warmly each party's voters rated 30 people and groups, from 0 to 100 (ANES 2020)."""
    survey = pd.read_csv(files("anes_thermometers", "*.csv")[0], index_col="Prompt1")
    return survey[["Democrat", "Republican"]].rename_axis("word")


def speeches() -> pd.DataFrame:
    """Speeches of US presidents. Parties other than today's two are called "other"."""
    rows = []
    for path in files("presidential_speeches", "*.txt"):
        heading, _, text = text_of(path).partition("\n")
        rows.append((text, heading.removeprefix("President:").strip(), int(path.name[:4])))
    table = pd.DataFrame(rows, columns=["text", "president", "year"])
    in_office = table.groupby("president")["year"].transform("median")
    parties = pd.Series(_PARTIES)
    return table.assign(
        party=parties.iloc[parties.index.searchsorted(in_office, "right") - 1].array
    )


def histwords(folder: str) -> dict[int, ss.Space]:
    paths = sorted(Path(folder).glob("*-w.npy"))
    return {int(path.name[:4]): ss.load_vectors(path) for path in paths}


def presence(corpus: ss.Corpus) -> sparse.csr_array:
    """Documents by words: whether the one holds the other."""
    document = np.repeat(np.arange(len(corpus), dtype=np.int32), np.diff(corpus.offsets))
    real, shape = corpus.ids >= 0, (len(corpus), len(corpus.words))
    return sparse.csr_array((real[real], (document[real], corpus.ids[real])), shape=shape)


def moved(corpus: ss.Corpus, places: pd.Series, documents: np.ndarray) -> ss.Corpus:
    """In these documents, each word of the index stands wherever its value stood."""
    words = pd.Index(corpus.words)
    renumber = np.arange(len(words), dtype=np.int32)
    renumber[words.get_indexer(places)] = words.get_indexer(places.index)
    changed = np.repeat(documents, np.diff(corpus.offsets)) & (corpus.ids >= 0)
    ids = np.where(changed, renumber[corpus.ids], corpus.ids)
    return replace(corpus, ids=ids).select(np.ones(len(corpus), bool))


def templates(comments: pd.Series, count: int) -> list[str]:
    """Comments such as bots write: a few fixed sentences, each with a slot that varies."""
    sentences = [
        "Thanks {}, your wonderful submission has been approved. Enjoy this friendly community!",
        "Sorry {}, your post was removed for abusive, hateful or misleading content.",
        "Reminder for {}: the weekly thread is open. Please keep it civil and have fun.",
        "Great post {}!",
    ]
    random, slots = np.random.default_rng(0), " ".join(comments[:2000]).split()
    picks = zip(random.choice(sentences, count), random.choice(slots, count), strict=True)
    return [sentence.format(slot) for sentence, slot in picks]
