"""The inputs and calls that the speed notebook times."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

import socialsent_lib as ss
from experiments.timing import SOCIALSENT, process, seconds, side_by_side
from socialsent_lib.corpus.tokens import MARK_TEXT, strip_markup
from socialsent_lib.methods import METHODS
from socialsent_lib.seeds import BUILT_IN
from socialsent_lib.space.counts import window_counts


def write_lines(texts: Iterable[str], path: Path) -> Path:
    """A paragraph a line, without markup, so that the yardstick reads the same documents."""
    parts = (part.split() for text in texts for part in re.split(r"\n\s*\n", strip_markup(text)))
    path.write_text("".join(" ".join(words) + "\n" for words in parts if words), "utf-8")
    return path


def write_bigram_sample(corpus: "ss.Corpus", tokens: int, path: Path, groups: int = 250) -> Path:
    """A TSV file of group and text, drawn afresh: each token follows a random use of the last."""
    random, length = np.random.default_rng(tokens), 200
    words = np.array([*corpus.words, *(MARK_TEXT[mark] for mark in sorted(MARK_TEXT))], object)
    ids = corpus.ids % len(words)
    followers = np.roll(ids, -1)[np.argsort(ids, kind="stable")]
    counts = np.bincount(ids, minlength=len(words))
    starts, remaining = counts.cumsum() - counts, tokens
    with path.open("w", encoding="utf-8") as file:
        file.write("group\ttext\n")
        while remaining > 0:
            drawn = np.empty((length, min(20_000, remaining // length + 1)), np.int32)
            drawn[0] = random.choice(ids, drawn.shape[1])
            for at, last in enumerate(drawn[:-1], 1):
                drawn[at] = followers[
                    starts[last] + (random.random(len(last)) * counts[last]).astype(int)
                ]
            remaining -= int((drawn < len(corpus.words)).sum())
            labelled = zip(
                random.integers(groups, size=drawn.shape[1]), words[drawn.T].tolist(), strict=True
            )
            file.writelines(f"g{group}\t{' '.join(text)}\n" for group, text in labelled)
    return path


def matrix_size(path: Path) -> pd.Series:
    space = ss.embed(path)
    counts = window_counts(space.require_corpus("Counting"), np.ones(len(space), bool), 4)
    return pd.Series(
        {"tokens": space.provenance["tokens"], "words": len(space), "non_zeros": counts.nnz}
    )


def reading_times(comments: pd.DataFrame, folder: Path) -> pd.Series:
    """Seconds to read the same texts in each format."""
    table = comments.assign(text=comments["text"].str.replace(r"[\x00-\x1f]", " ", regex=True))
    write_lines(table["text"], folder / "read.txt")
    table.to_parquet(folder / "read.parquet")
    table.to_csv(folder / "read.csv", index=False)
    table.to_csv(
        folder / "read.csv.gz", index=False, compression={"method": "gzip", "compresslevel": 1}
    )
    table.to_json(folder / "read.jsonl", orient="records", lines=True)
    table.assign(text=" " + table["text"]).to_excel(folder / "read.xlsx", index=False)
    times = {
        p.name.partition(".")[2]: seconds(ss.read_corpus, p) for p in sorted(folder.glob("read.*"))
    }
    return pd.Series(times | {"DataFrame": seconds(ss.read_corpus, table)})


def library_times(comments: pd.DataFrame, groups: tuple[str, str], folder: Path) -> pd.Series:
    """Seconds for each call. Each method starts from the tokenised corpus."""
    times = {"induce from a DataFrame": seconds(ss.induce, comments)}
    times["induce_by from a DataFrame"] = seconds(ss.induce_by, comments, "subreddit")
    corpus = ss.read_corpus(comments)
    times |= {f"induce {method}": seconds(ss.induce, corpus, method=method) for method in METHODS}
    space, saved = ss.embed(corpus), folder / "lexicon.csv"
    for method in ("sentprop", "blend"):
        lexicon = ss.induce(space, method=method)
        times[f"new seeds, {method}"] = seconds(ss.induce, space, seeds="twitter", method=method)
    times["compare on a Space"] = seconds(ss.compare, space, "subreddit", groups)
    times["score"] = seconds(lexicon.score, comments)
    times["score one text"] = seconds(lexicon.score, ["a fine day"])
    times["explain"] = seconds(lexicon.explain, "great")
    times["save"] = seconds(lexicon.save, saved)
    times["load_lexicon"] = seconds(ss.load_lexicon, saved)
    times["write_report"] = seconds(ss.write_report, lexicon, folder / "report.html")
    times["save a Space"] = seconds(space.save, folder / "comments.space")
    times["load_space"] = seconds(ss.load_space, folder / "comments.space")
    return pd.Series(times)


def command_times(comments: pd.DataFrame, groups: tuple[str, str], folder: Path) -> pd.DataFrame:
    source, lexicon = folder / "comments.csv", folder / "lexicon.csv"
    comments.to_csv(source, index=False)
    by = ["--by", "subreddit"]
    arguments: dict[str, list[object]] = {
        "induce": ["induce", source, "-o", lexicon],
        "induce --by": ["induce", source, *by, "-o", folder / f"groups-{len(comments)}"],
        "compare": ["compare", source, *by, "--groups", *groups, "-o", folder / "contrast.csv"],
        "score": ["score", lexicon, source, "-o", folder / "scores.csv"],
        "evaluate": ["evaluate", lexicon],
        "report": ["report", lexicon, "-o", folder / "report.html"],
    }
    times = side_by_side({name: [SOCIALSENT, *rest] for name, rest in arguments.items()})
    papermill = [Path(SOCIALSENT).with_name("papermill"), "notebooks/00_induce_a_lexicon.ipynb"]
    given = ["-p", "corpus", source, "-p", "output", folder]
    times.loc["notebook 00"] = process(*papermill, folder / "00.ipynb", *given)
    return times


def race(path: Path, yardstick: Path, repeats: int, with_word2vec: bool) -> pd.DataFrame:
    """Time, memory and AUC against the General Inquirer, of both methods and of the yardstick."""

    def written(name: str) -> Path:
        return path.with_name(f"{name}.csv")

    commands: dict[str, list[object]] = {
        method: [
            SOCIALSENT,
            "induce",
            path,
            "--min-count",
            10,
            "--method",
            method,
            "-o",
            written(method),
        ]
        for method in ("blend", "sentprop")
    }
    if yardstick.is_file():
        commands["yardstick"] = [sys.executable, yardstick, path, written("yardstick")]
    table = side_by_side(commands, repeats)
    if yardstick.is_file():
        if with_word2vec:
            name = "yardstick, word2vec"
            table.loc[name] = process(
                sys.executable, yardstick, path, written(name), "--vectors", "word2vec"
            )
        table["speed_up"] = table["seconds"]["yardstick"] / table["seconds"]
    seeds = list(BUILT_IN["standard"].signed)
    scores = (
        ss.load_lexicon(written(name)).table["score"].drop(seeds, errors="ignore")
        for name in table.index
    )
    return table.assign(auc=[ss.evaluate(own, resamples=0)["auc"] for own in scores])
