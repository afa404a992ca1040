"""The inputs that the speed notebook times."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

import socialsent_lib as ss
from socialsent_lib.corpus.tokens import MARK_TEXT, strip_markup
from socialsent_lib.methods.expansion import grow


def write_lines(texts: Iterable[str], path: Path) -> Path:
    """A paragraph a line, without markup, so that the yardstick reads the same documents."""
    parts = (part.split() for text in texts for part in re.split(r"\n\s*\n", strip_markup(text)))
    path.write_text("".join(" ".join(words) + "\n" for words in parts if words), "utf-8")
    return path


def write_bigram_sample(corpus: "ss.Corpus", tokens: int, path: Path, groups: int = 250) -> Path:
    """A TSV file of texts drawn afresh: each token follows a random use of the last one."""
    random, length = np.random.default_rng(tokens), 200
    words = np.array([*corpus.words, *(MARK_TEXT[mark] for mark in sorted(MARK_TEXT))], object)
    ids = corpus.ids % len(words)
    followers = np.roll(ids, -1)[np.argsort(ids, kind="stable")]
    counts = np.bincount(ids, minlength=len(words))
    starts, remaining = counts.cumsum() - counts, tokens
    with path.open("w", encoding="utf-8") as file:
        file.write("group\tlong\ttext\n")
        while remaining > 0:
            drawn = np.empty((length, min(20_000, remaining // length + 1)), np.int32)
            drawn[0] = random.choice(ids, drawn.shape[1])
            for at, last in enumerate(drawn[:-1], 1):
                drawn[at] = followers[
                    starts[last] + (random.random(len(last)) * counts[last]).astype(int)
                ]
            remaining -= int((drawn < len(corpus.words)).sum())
            labels = random.integers([groups, 2], size=(drawn.shape[1], 2)).tolist()
            for (group, code), text in zip(labels, words[drawn.T].tolist(), strict=True):
                file.write(f"g{group}\t{code}\t{' '.join(text)}\n")
    return path


def synthetic_ppmi(size: int, entries: int) -> sparse.csr_array:
    """A symmetric matrix whose rows fill up by Zipf's law."""
    random, chances = np.random.default_rng(0), 1 / (np.arange(size) + 50)
    rows, columns = random.choice(size, (2, entries // 2), p=chances / chances.sum()).astype(
        np.int32
    )
    half = sparse.csr_array(
        (random.random(len(rows), np.float32), (rows, columns)), shape=(size, size)
    )
    return half + half.T


def expand_synthetic(share: float) -> None:
    """Six lists for 200 rounds, on this share of the paper's vocabulary."""
    matrix = synthetic_ppmi(int(231_270 * share), int(20_000_000 * share))
    grow(matrix, np.split(np.arange(516), 6), np.ones((6, matrix.shape[0]), bool), 200)


def write_formats(comments: pd.DataFrame, folder: Path) -> dict[str, Path]:
    """The same texts in each format, by its suffix."""
    table = comments.assign(text=comments["text"].str.replace(r"[\x00-\x1f]", " ", regex=True))
    paths = {kind: folder / f"read.{kind}" for kind in "txt parquet csv csv.gz jsonl xlsx".split()}
    write_lines(table["text"], paths["txt"])
    table.to_parquet(paths["parquet"])
    table.to_csv(paths["csv"], index=False)
    table.to_csv(paths["csv.gz"], index=False, compression={"method": "gzip", "compresslevel": 1})
    table.to_json(paths["jsonl"], orient="records", lines=True)
    # The space keeps a text that starts with "=" from being written as a formula.
    table.assign(text=" " + table["text"]).to_excel(paths["xlsx"], index=False)
    return paths
