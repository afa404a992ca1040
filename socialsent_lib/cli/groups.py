"""The commands that compare groups and list mentions."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

import socialsent_lib as ss
from socialsent_lib.cli import options as o
from socialsent_lib.messages import listed

if TYPE_CHECKING:
    import pandas as pd

_WORDS = "A file with a word, phrase or wildcard a line, or with the columns concept,pattern."
Covariates = Annotated[
    list[str] | None,
    Option("--covariate", help="A column to hold equal; may be repeated. C(year) is categories."),
]
GivenLexicon = Annotated[Path | None, Option(help="Use this lexicon in place of inducing one.")]
Pair = Annotated[tuple[str, str] | None, Option(help="A B; the difference is B - A.")]
Within = Annotated[str | None, Option(help="A column whose groups each get a trend of their own.")]


def compare(
    inputs: o.Inputs,
    output: o.Output,
    by: Annotated[str, Option(help="The column that holds the groups or the dates.")],
    groups: Pair = None,
    bins: o.Bins = None,
    trend: Annotated[bool, Option("--trend", help="Test a trend over all the periods.")] = False,
    within: Within = None,
    cluster: o.Cluster = None,
    covariates: Covariates = None,
    words: Annotated[Path | None, Option(help=f"{_WORDS} Only these are tested.")] = None,
    least_effect: Annotated[float, Option(help="Test for a difference larger than this.")] = 0.0,
    min_clusters: Annotated[int | None, Option(help="That use a word (default 10 a side).")] = None,
    lexicon: GivenLexicon = None,
    word: o.WordColumn = None,
    score: o.ScoreColumn = None,
    neutral: o.Neutral = None,
    lexicon_sheet: o.LexiconSheet = None,
    lexicon_encoding: o.LexiconEncoding = None,
    seeds: o.Seeds = None,
    method: o.Method = "blend",
    prior: o.Prior = None,
    text: o.Text = None,
    language: o.Language = None,
    phrases: o.Phrases = None,
    unit: o.Unit = None,
    encoding: o.Encoding = None,
    sheet: o.Sheet = None,
    min_count: o.MinCount = None,
    max_words: Annotated[int, Option(help="The most words to score.")] = 50_000,
    random_seed: Annotated[int, Option(help="Of the SVD and the bootstrap.")] = 0,
    scheduler: o.Scheduler = None,
    force: o.Force = False,
) -> None:
    """Test which words keep warmer or colder company in one group or period than in another."""
    from socialsent_lib.result_files import save_result

    kind = "trend" if trend or within else "contrast"
    o.check_output(output, kind, force, inputs, [seeds, prior, phrases, words, lexicon])
    how = language, word, score, neutral, lexicon_sheet, lexicon_encoding
    given = o.read_lexicon(lexicon, *how) if lexicon else None
    verb: Any = partial(ss.trajectories, within=within) if kind == "trend" else ss.compare
    found = verb(
        inputs,
        by,
        least_effect=least_effect,
        min_clusters=min_clusters,
        groups=groups,
        bins=o.bins_of(bins),
        cluster=cluster,
        covariates=covariates or (),
        words=words,
        lexicon=given,
        seeds=seeds,
        method=method,
        prior=prior,
        text=text,
        language=language,
        phrases=phrases,
        unit=unit,
        encoding=encoding,
        sheet=sheet,
        min_count=min_count,
        max_words=max_words,
        random_seed=random_seed,
        scheduler=scheduler,
    )
    table = found.table() if kind == "trend" else found
    save_result(table, output, kind, force)
    o.print_reading(table.attrs["provenance"])
    print(f"{_summary(table)}\nWrote {output}")


def _summary(table: "pd.DataFrame") -> str:
    about, is_trend = table.attrs, "change" in table
    finds = table[table["q"] < 0.05]
    lines = [
        f"Periods: {listed(about['groups'])}"
        if is_trend
        else "a is {}, b is {}".format(*about["groups"]),
        f"Tested {table['p'].notna().sum():,} words; {len(finds):,} have q < 0.05",
    ]
    if about["typical"] >= 0:
        lines.append(
            f"The typical word differs by {about['typical']:.2f} "
            "standard deviations of a mention's tone"
        )
    sizes = finds["change" if is_trend else "difference"]
    for side, sign in (("Warmer", 1), ("Colder", -1)):
        shown = (
            f"{word if isinstance(word, str) else ' in '.join(word)} {size:+.2f}"
            for word, size in sizes[sign * sizes > 0].items()
        )
        lines.append(f"{side} {'over time' if is_trend else 'in b'}: {listed(shown, 10) or 'none'}")
    return "\n".join(lines)


def mentions(
    inputs: o.Inputs,
    output: o.Output,
    words: Annotated[Path, Option(help=_WORDS)],
    keep: Annotated[list[str] | None, Option(help="A column to copy; may be repeated.")] = None,
    quote: Annotated[bool, Option("--quote", help="Add each passage as it was written.")] = False,
    sample: Annotated[int | None, Option(help="At most this many of a word in each group.")] = None,
    by: Annotated[str | None, Option(help="Measure each tone against its group's.")] = None,
    groups: Pair = None,
    bins: o.Bins = None,
    within: Within = None,
    cluster: o.Cluster = None,
    covariates: Covariates = None,
    lexicon: GivenLexicon = None,
    word: o.WordColumn = None,
    score: o.ScoreColumn = None,
    neutral: o.Neutral = None,
    lexicon_sheet: o.LexiconSheet = None,
    lexicon_encoding: o.LexiconEncoding = None,
    seeds: o.Seeds = None,
    method: o.Method = "blend",
    prior: o.Prior = None,
    text: o.Text = None,
    language: o.Language = None,
    phrases: o.Phrases = None,
    unit: o.Unit = None,
    encoding: o.Encoding = None,
    sheet: o.Sheet = None,
    min_count: o.MinCount = None,
    max_words: Annotated[int, Option(help="The most words to score.")] = 50_000,
    random_seed: Annotated[int, Option(help="Of the SVD and the bootstrap.")] = 0,
    scheduler: o.Scheduler = None,
    force: o.Force = False,
) -> None:
    """Write a row for each mention of some words, with its tone."""
    from socialsent_lib.storage import save_table

    o.check_output(
        output, "table of mentions", force, inputs, [seeds, prior, phrases, words, lexicon]
    )
    how = language, word, score, neutral, lexicon_sheet, lexicon_encoding
    given = o.read_lexicon(lexicon, *how) if lexicon else None
    table = ss.mentions(
        inputs,
        keep=keep or (),
        quote=quote,
        sample=sample,
        by=by,
        within=within,
        groups=groups,
        bins=o.bins_of(bins),
        cluster=cluster,
        covariates=covariates or (),
        words=words,
        lexicon=given,
        seeds=seeds,
        method=method,
        prior=prior,
        text=text,
        language=language,
        phrases=phrases,
        unit=unit,
        encoding=encoding,
        sheet=sheet,
        min_count=min_count,
        max_words=max_words,
        random_seed=random_seed,
        scheduler=scheduler,
    )
    save_table(table, output, "table of mentions", force)
    o.print_reading(table.attrs["provenance"])
    counts = listed(f"{name} {count:,}" for name, count in table["word"].value_counts().items())
    print(f"Mentions: {counts or 'none'}\nWrote {output}")
