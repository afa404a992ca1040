"""The open corpora that stand in for the papers', each as a table of texts."""

import json
import re
from pathlib import Path

import pandas as pd

from socialsent_lib.datasets import fetch, movie_reviews
from socialsent_lib.reading.reddit import strip_markdown

_BLOG_DATE = re.compile(r"^\s*\d*,\w*,\d*\s*$", re.MULTILINE)
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")


def files(dataset: str, pattern: str) -> list[Path]:
    return sorted(fetch(dataset).rglob(pattern))


def text_of(path: Path) -> str:
    """Some of these files hold a few bytes that are not UTF-8; those are dropped."""
    return path.read_text("utf-8-sig", "ignore")


def sampled(texts: pd.DataFrame, share: float) -> pd.DataFrame:
    """A share of the rows, for a quick trial; all of them at 1."""
    return texts if share >= 1 else texts.sample(frac=share, random_state=0)


def movies() -> pd.DataFrame:
    return pd.read_csv(movie_reviews())


def finance() -> pd.DataFrame:
    calls = files("finance_ectsum", "*.txt") + files("finance_maec", "text.txt")
    return pd.DataFrame({"text": map(text_of, calls)})


def modern() -> pd.DataFrame:
    """Blog posts and magazine articles. `author` is a blog's number, or an article's file."""
    posts = [
        (post.replace("urlLink", " "), path.name.split(".")[0], 2004, "blog")
        for path in files("modern_blogs", "*.xml")
        for post in _BLOG_DATE.split(text_of(path))
        if post.strip()
    ]
    articles = [(text_of(p), p.stem, 1998, "magazine") for p in files("modern_slate", "*.txt")]
    return pd.DataFrame(posts + articles, columns=["text", "author", "year", "genre"])


def novel_files() -> pd.DataFrame:
    """Each novel's path, author's surname and year."""
    books = [
        (path, path.stem.split("_")[0], int(path.stem[-4:]))
        for path in files("novels_100", "*.txt")
    ]
    readme = text_of(fetch("novels_litbank") / "README.md")
    listing = re.findall(r"^\|(\d+)\|(\d{4})\|([^|,]+)", readme, re.MULTILINE)
    about = {number: (author.split()[-1], int(year)) for number, year, author in listing}
    books += [(p, *about[p.stem.split("_")[0]]) for p in files("novels_litbank", "*.txt")]
    return pd.DataFrame(books, columns=["path", "author", "year"])


def novels() -> pd.DataFrame:
    books = novel_files()
    return books.assign(text=books.pop("path").map(text_of), genre="novel")


def semeval_tweets() -> pd.DataFrame:
    paths = files("twitter_semeval", "*.t[sx][vt]")
    rows = [line.split("\t")[1:3] for path in paths for line in text_of(path).split("\n") if line]
    tweets = pd.DataFrame(rows, columns=["label", "text"])
    tweets["text"] = [_ESCAPE.sub(lambda m: chr(int(m[1], 16)), text) for text in tweets.text]
    return tweets.drop_duplicates("text", ignore_index=True)


def twitter() -> pd.DataFrame:
    paths = files("twitter_sentiment140", "*.txt") + files("twitter_tweeteval", "*.txt")
    lines = [line for path in paths for line in text_of(path).split("\n")]
    return pd.DataFrame({"text": [*semeval_tweets().text, *lines]}).drop_duplicates()


def reddit_threads() -> pd.DataFrame:
    """Distinct comments of eight subreddits, 2015. A file holds one day's top threads."""
    rows = (
        (pair[side], path.name.split("_")[0].lower(), path.name)
        for path in files("reddit_2015_threads", "*.json")
        for pair in json.loads(text_of(path), strict=False)
        for side in ("question", "answer")
    )
    comments = pd.DataFrame(rows, columns=["text", "subreddit", "file"])
    comments = comments.drop_duplicates(["text", "subreddit"])
    comments = comments[~comments.text.isin(["[deleted]", "[removed]"])]
    return comments.assign(text=comments.text.map(strip_markdown))


def reddit_top_posts() -> pd.DataFrame:
    """The top posts of six subreddits on gender and relationships, to 2013."""
    paths = files("reddit_2013_top_posts", "*.csv")
    return pd.concat(
        pd.read_csv(p, usecols=["title", "selftext"]).assign(subreddit=p.stem) for p in paths
    )
