"""The commands that compare groups."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

import socialsent_lib as ss
from socialsent_lib.cli import options as o
from socialsent_lib.messages import listed


def compare(
    inputs: o.Inputs,
    output: o.Output,
    by: Annotated[str, Option(help="The column that holds the groups.")],
    groups: Annotated[tuple[str, str] | None, Option(help="A B; the difference is B - A.")] = None,
    bins: o.Bins = None,
    trend: Annotated[bool, Option("--trend", help="Test a trend over all the periods.")] = False,
    cluster: o.Cluster = None,
    words: Annotated[Path | None, Option(help="A file of the only words to test.")] = None,
    least_effect: Annotated[float, Option(help="Test for a difference larger than this.")] = 0.0,
    min_clusters: Annotated[int | None, Option(help="That use a word (default 20 a side).")] = None,
    seeds: o.Seeds = None,
    method: o.Method = "blend",
    text: o.Text = None,
    language: o.Language = None,
    phrases: o.Phrases = None,
    unit: o.Unit = None,
    encoding: o.Encoding = None,
    min_count: o.MinCount = None,
    max_words: o.MaxWords = None,
    random_seed: o.RandomSeed = None,
    scheduler: o.Scheduler = None,
) -> None:
    """Test which words keep warmer or colder company in one group than in another."""
    from socialsent_lib.reading.word_lists import word_list
    from socialsent_lib.storage import save_table

    o.check_output(output, "trend" if trend else "contrast", False, inputs, [seeds, phrases, words])
    given: dict[str, Any] = {"groups": groups, "bins": o.bins_of(bins), "cluster": cluster}
    given |= {
        "words": word_list(words) or None,
        "least_effect": least_effect,
        "min_clusters": min_clusters,
    }
    given |= {"seeds": seeds, "method": method, "random_seed": random_seed, "scheduler": scheduler}
    given |= {"text": text, "language": language, "phrases": phrases, "unit": unit}
    given |= {"encoding": encoding, "min_count": min_count, "max_words": max_words}
    if trend:
        traced = ss.trajectories(inputs, by, **given)
        table = traced.trends.join(traced.points["score"].unstack().add_prefix("score_"))
        print(f"Periods: {listed(traced.trends.attrs['groups'])}")
    else:
        table = ss.compare(inputs, by, **given)
        print("a is {}, b is {}".format(*table.attrs["groups"]))
    save_table(table, output)
    finds = table[table["q"] < 0.05]
    print(f"Tested {table['p'].notna().sum():,} words; {len(finds):,} have q < 0.05")
    for side, sign in (("Warmer", 1), ("Colder", -1)):
        found = finds.index[sign * finds["change" if trend else "difference"] > 0]
        print(f"{side} {'over time' if trend else 'in b'}: {listed(found, 12) or 'none'}")
    print(f"Wrote {output}")
