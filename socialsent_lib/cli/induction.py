"""The command that induces a lexicon."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import socialsent_lib as ss
from socialsent_lib.cli import options as o
from socialsent_lib.cli.spelling import spelt
from socialsent_lib.messages import InputError


def induce(
    output: o.Output,
    inputs: Annotated[list[Path] | None, Argument(help=o.INPUTS)] = None,
    vectors: Annotated[
        Path | None, Option(help="Pretrained vectors, in place of a corpus.")
    ] = None,
    seeds: o.Seeds = None,
    method: o.Method = "blend",
    prior: o.Prior = None,
    text: o.Text = None,
    language: o.Language = None,
    phrases: o.Phrases = None,
    unit: o.Unit = None,
    sheet: o.Sheet = None,
    encoding: o.Encoding = None,
    min_count: o.MinCount = None,
    max_words: o.MaxWords = None,
    repeats: Annotated[str, Option(help="Count repeated text once, or all of it.")] = "once",
    dimensions: Annotated[int | None, Option(help="Of the vectors (default 300).")] = None,
    runs: Annotated[int | None, Option(help="Of the bootstrap (default 50).")] = None,
    neighbours: Annotated[int | None, Option(help="Of a word in the graph (default 25).")] = None,
    beta: Annotated[float | None, Option(help="How far SentProp walks (default 0.9).")] = None,
    rounds: Annotated[int | None, Option(help="Of the expansion method (default 200).")] = None,
    random_seed: o.RandomSeed = None,
    by: Annotated[str | None, Option(help="A lexicon for each value: OUTPUT/GROUP.csv.")] = None,
    bins: o.Bins = None,
    largest: Annotated[int | None, Option(help="Only this many of the largest groups.")] = None,
    min_tokens: Annotated[int | None, Option(help="Skip smaller groups (default 5,000).")] = None,
    cluster: o.Cluster = None,
    scheduler: o.Scheduler = None,
    force: o.Force = False,
) -> None:
    """Induce a lexicon from a corpus or from word vectors."""
    if bool(inputs) == bool(vectors):
        raise InputError("Give either a corpus or --vectors FILE.")
    if not by and (bins or largest or min_tokens or cluster):
        raise InputError("--bins, --largest, --min-tokens and --cluster go with --by COLUMN.")
    kind = "folder" if by else "lexicon"
    o.check_output(output, kind, force, inputs or [], [vectors, seeds, phrases, prior])
    source: Any = inputs
    if vectors:
        load: Any = ss.load_vectors  # it reads None as an option's default
        source = load(vectors, language=language, encoding=encoding, max_words=max_words)
        language = encoding = max_words = None
    verb: Any = ss.induce
    if by:
        verb = partial(
            ss.induce_by,
            by=by,
            bins=o.bins_of(bins),
            largest=largest,
            min_tokens=min_tokens,
            cluster=cluster,
            folder=output,
        )
    result = verb(
        source,
        seeds=seeds,
        method=method,
        text=text,
        language=language,
        phrases=phrases,
        unit=unit,
        sheet=sheet,
        encoding=encoding,
        min_count=min_count,
        max_words=max_words,
        repeats=repeats,
        dimensions=dimensions,
        runs=runs,
        neighbours=neighbours,
        beta=beta,
        rounds=rounds,
        random_seed=random_seed,
        scheduler=scheduler,
        **({} if prior is None else {"prior": prior}),
    )
    if by:
        o.print_reading(next(iter(result.values())).provenance)
        for group, lexicon in result.items():
            print(f"{group}: {lexicon.provenance['tokens']:,} tokens, {len(lexicon):,} words")
        print(f"Wrote {len(result):,} lexicons to {output}")
    else:
        result.save(output, force=force)
        print(f"{spelt(str(result))}\nWrote {output}")
