"""Corpora in other languages, their gold lexicons, and truth about words from ratings."""

import html
import re

import numpy as np
import pandas as pd

import socialsent_lib as ss
from notebooks.support.corpora import files, text_of
from notebooks.support.group_data import presence

_TAG = re.compile(r"<[^>]*>")


def _inside(element: str, xml: str) -> str:
    parts = re.findall(rf"<{element}\b[^>]*>(.*?)</{element}>", xml, re.DOTALL)
    return html.unescape(_TAG.sub(" ", "\n".join(parts)))


def german() -> pd.DataFrame:
    novels = files("german_novels", "*.xml")
    return pd.DataFrame({"text": [_inside("body", text_of(path)) for path in novels]})


def french() -> pd.DataFrame:
    return pd.DataFrame({"text": map(text_of, files("french_novels", "*.txt"))})


def spanish() -> pd.DataFrame:
    reviews = [path.read_text("latin-1") for path in files("spanish_reviews", "*.xml")]
    texts = [f"{_inside('summary', review)}\n{_inside('body', review)}" for review in reviews]
    stars = [int(re.findall(r'rank="(\d)"', review)[0]) for review in reviews]
    return pd.DataFrame({"text": texts, "label": pd.Series(stars).map({1: 0, 2: 0, 4: 1, 5: 1})})


def chinese() -> pd.DataFrame:
    reviews = pd.read_csv(files("chinese_reviews", "*.zip")[0]).rename(columns={"review": "text"})
    return reviews.dropna().drop_duplicates("text", ignore_index=True)[["text", "label"]]


def _signs(values: pd.Series, least: float) -> pd.Series:
    means = values.groupby(values.index.str.lower()).mean()
    return np.sign(means[(means.abs() >= least) & (means != 0)])


def german_gold() -> pd.Series:
    """The base forms of SentiWS."""
    text = "\n".join(map(text_of, files("german_sentiws", "*.txt")))
    words, weights = zip(*re.findall(r"^(\S+)\|\w+\t(\S+)", text, re.MULTILINE), strict=True)
    return _signs(pd.Series(weights, words).astype(float), 0)


def french_gold() -> pd.Series:
    """Pattern's adjectives with a polarity of 0.3 or more either way."""
    entries = pd.read_xml(files("french_adjectives", "*.xml")[0], parser="etree")
    return _signs(entries.set_index("form")["polarity"], 0.3)


def spanish_gold() -> pd.Series:
    """Words whose rated valence is 1.5 or more from the middle of the scale."""
    norms = pd.read_csv(files("spanish_norms", "*.csv")[0], encoding="latin-1", index_col="Word")
    return _signs(norms["ValenceMean"] - 5, 1.5)


def norms() -> pd.DataFrame:
    """People's ratings of English words for arousal and for concreteness."""
    warriner = pd.read_csv(files("norms_warriner", "*.csv")[0], index_col="Word")
    brysbaert = pd.read_csv(files("norms_concreteness", "*.txt")[0], sep="\t", index_col="Word")
    rated = {"arousal": warriner["A.Mean.Sum"], "concreteness": brysbaert["Conc.M"]}
    return pd.DataFrame({axis: own.groupby(level=0).mean() for axis, own in rated.items()})


def halves(reviews: pd.DataFrame, draw: int = 0) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Two random halves: one for its ratings, the other for its text."""
    shuffled = reviews.sample(frac=1, random_state=draw)
    return shuffled.iloc[: len(reviews) // 2], shuffled.iloc[len(reviews) // 2 :]


def rated_words(reviews: pd.DataFrame, language: str = "en") -> pd.Series:
    """The sign of each word whose log ratio of liked to disliked reviews is 3 errors from zero."""
    corpus = ss.read_corpus(reviews["text"], language=language)
    chosen = [(reviews["label"] == label).to_numpy(int) for label in (1, 0)]
    liked, disliked = (own @ presence(corpus) + 1 for own in chosen)
    ratio = np.log(liked / chosen[0].sum() / (disliked / chosen[1].sum()))
    clear = (liked + disliked - 2 >= 15) & (ratio**2 >= 9 * (1 / liked + 1 / disliked))
    signs = pd.Series(np.sign(ratio), corpus.words)[clear]
    return signs.drop(list(corpus.language.grammar_words), errors="ignore")


def first_tokens(texts: pd.DataFrame, tokens: float) -> pd.DataFrame:
    """The first documents, which hold about this many tokens."""
    return texts[texts["text"].str.count(r"\w[\w']*").cumsum() <= tokens]
