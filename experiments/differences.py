"""Does `compare` stay quiet where nothing differs, and find what was planted?"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

import socialsent_lib as ss
from socialsent_lib.analysis.contrast import Test, contrast
from socialsent_lib.analysis.gold import released_scores
from socialsent_lib.analysis.grouping import Groups, cluster_documents
from socialsent_lib.analysis.tone import Tone, fit_tone, group_means
from socialsent_lib.corpus.model import Corpus
from socialsent_lib.executors import executor
from socialsent_lib.machine import in_threads
from socialsent_lib.seeds import BUILT_IN


def split_test(tone: Tone, in_b: np.ndarray) -> pd.DataFrame:
    """What `compare` gives by default for this split, without fitting the pooled lexicon again."""
    members = {"a": np.flatnonzero(~in_b), "b": np.flatnonzero(in_b)}
    clusters = cluster_documents(tone.corpus, Groups(members, {}))[0]
    least = Test().least_clusters(min(len(np.unique(clusters[at])) for at in members.values()))
    with executor() as pool:
        return contrast(tone, group_means(tone, members.values(), clusters, pool), Test(), least)


def false_alarms(
    corpus: Corpus, seeds: str, units: Iterable[str | None], splits: int
) -> pd.DataFrame:
    """Split at random by each unit (a column, or None for the document), evenly and 15:85."""
    tone, rows = fit_tone(ss.induce(corpus, seeds=seeds)), {}
    for unit in units:
        codes = np.arange(len(corpus)) if unit is None else pd.factorize(corpus.metadata[unit])[0]
        for share in (50, 15):

            def one(number: int, codes: np.ndarray = codes, share: int = share) -> tuple:
                ranks = np.random.default_rng([share, number]).permutation(codes.max() + 1)
                table = split_test(tone, ranks[codes] < share / 100 * len(ranks)).dropna(subset="p")
                return len(table), 100 * (table["p"] < 0.05).mean(), (table["q"] < 0.05).any()

            tested, small, found = np.array(in_threads(one, range(splits))).T
            key = unit or "document", f"{share}:{100 - share}"
            rows[key] = int(tested.min()), small.mean(), int(found.sum()), splits
    columns = ["fewest_words_tested", "percent_p_under_05", "splits_with_a_find", "splits"]
    return pd.DataFrame(rows.values(), pd.MultiIndex.from_tuples(rows), columns).rename_axis(
        ["split_by", "ratio"]
    )


def with_templates(comments: pd.Series, share: float = 0.05) -> list[str]:
    """The comments, mixed with bot-like ones: a few fixed sentences, each with a varying slot."""
    templates = [
        "Thanks {}, your wonderful submission has been approved. Enjoy this friendly community!",
        "Sorry {}, your post was removed for abusive, hateful or misleading content.",
        "Reminder for {}: the weekly thread is open. Please keep it civil and have fun.",
        "Great post {}!",
    ]
    random, slots = np.random.default_rng(0), " ".join(comments[:2000]).split()
    count = int(share * len(comments))
    picks = zip(random.choice(templates, count), random.choice(slots, count), strict=True)
    return [*comments, *(template.format(slot) for template, slot in picks)]


@dataclass(frozen=True)
class Swap:
    """A corpus in which pairs of polar words have changed places in group b."""

    corpus: Corpus
    partners: pd.Series  # by word: the one whose uses it has been given
    signs: pd.Series  # of the difference that was planted

    @classmethod
    def plant(
        cls,
        corpus: Corpus,
        in_b: np.ndarray,
        draw: int,
        compared: np.ndarray | None = None,
        within_poles: bool = False,
    ) -> "Swap":
        """Inquirer words seen 200 to 3,000 times in the compared documents, seeds apart.

        `within_poles` gives each word the place of another of its own pole, as a control.
        """
        seen = corpus.counts if compared is None else corpus.count(np.flatnonzero(compared))
        counts, labels = pd.Series(seen, corpus.words), released_scores("inquirer")
        seeds = {word for own in BUILT_IN.values() for word in own.signed}
        usable = counts.index[counts.between(200, 3000)].difference(
            [*seeds, *corpus.language.grammar_words]
        )
        random = np.random.default_rng(draw)
        poles = [labels.index[labels == sign].intersection(usable) for sign in (1, -1)]
        pairs = min(25, *map(len, poles))  # a quick trial has fewer
        positive, negative = (random.choice(pole, pairs, replace=False) for pole in poles)
        partners = pd.Series([*negative, *positive], [*positive, *negative])
        if within_poles:
            partners[:] = [*np.roll(positive, 1), *np.roll(negative, 1)]
        renumber = np.arange(len(counts), dtype=np.int32)
        renumber[counts.index.get_indexer(partners)] = counts.index.get_indexer(partners.index)
        moved = np.repeat(in_b, np.diff(corpus.offsets)) & (corpus.ids >= 0)
        ids = np.where(moved, renumber[corpus.ids], corpus.ids)
        metadata = corpus.metadata.assign(side=np.where(in_b, "b", "a"))
        swapped = replace(corpus, ids=ids, metadata=metadata).select(np.arange(len(corpus)))
        return cls(swapped, partners, -labels[partners.index])

    def gaps(self, scores: pd.Series) -> pd.Series:
        """The true differences, by the lexicon of the text before the swap."""
        return self.partners.map(scores) - scores[self.partners.index]


def power(corpus: Corpus, draws: int) -> pd.DataFrame:
    """Swap in a random half. `gap_kept` is the median share of a word's true gap, by the unswapped
    lexicon, that the two groups' lexicons show.
    """
    truth, rows = ss.induce(corpus).table["score"], []
    for draw in range(draws):
        swap = Swap.plant(corpus, np.random.default_rng(draw).random(len(corpus)) < 0.5, draw)
        space = ss.embed(swap.corpus)
        finds = ss.compare(space, "side").query("q < 0.05")["difference"]
        agreement = np.sign(finds) * swap.signs
        a, b = (lexicon.table["score"] for lexicon in ss.induce_by(space, "side").values())
        gap = swap.gaps(truth)
        false = len(finds.index.difference(swap.signs.index))
        kept = ((b - a).reindex(gap.index) / gap).median()
        rows.append(((agreement > 0).sum(), (agreement < 0).sum(), false, kept))
    columns = ["found_of_50", "wrong_sign", "false_finds", "gap_kept"]
    return pd.DataFrame(rows, columns=columns).rename_axis("draw")


def tone_or_topic(
    corpus: Corpus,
    groups: tuple[str, str],
    draws: int,
    shuffle: bool = False,
    within_poles: bool = False,
) -> pd.DataFrame:
    """Swap in one of two real communities: how many of the 50 rank in the top 50 by p, how many
    of those with the planted sign, and how many with the sign of their gap in the lexicon?
    `shuffle` first deals the two's comments out at random.
    """
    names = corpus.metadata["subreddit"].to_numpy(object, copy=True)
    compared, rows = pd.Series(names).isin(groups).to_numpy(), []
    truth = ss.induce(corpus, seeds="twitter").table["score"]
    for draw in range(draws):
        if shuffle:
            names[compared] = np.random.default_rng(draw).permutation(names[compared])
            corpus = replace(corpus, metadata=pd.DataFrame({"subreddit": names}))
        in_b = pd.Series(names).eq(groups[1]).to_numpy()
        swap = Swap.plant(corpus, in_b, draw, compared, within_poles)
        top = ss.compare(swap.corpus, "subreddit", groups, seeds="twitter")["difference"][:50]
        right, as_lexicon = ((top * signs > 0).sum() for signs in (swap.signs, swap.gaps(truth)))
        rows.append((top.index.isin(swap.signs.index).sum(), right, as_lexicon))
    table = pd.DataFrame(rows, columns=["in_top_50", "right_sign", "lexicon_sign"])
    return table.drop(columns="right_sign" if within_poles else []).rename_axis("draw")


def neutral_seeds(space: "ss.Space", draw: int) -> "ss.Seeds":
    """Ten and ten frequent words that the Inquirer calls neutral: an axis that means nothing."""
    labels = released_scores("inquirer")
    usable = labels.index[labels == 0].intersection(space.words[200:3000])
    words = np.random.default_rng(draw).choice(usable, 20, replace=False)
    return ss.Seeds(words[:10], words[10:], "random neutral")


def worst(alarms: pd.DataFrame) -> str:
    """The least favourable figures of a table from `false_alarms`."""
    return (
        f"at most {alarms['percent_p_under_05'].max():.1f}% of words with p < 0.05, and a find in "
        f"at most {alarms['splits_with_a_find'].max()} of {alarms['splits'].max()} splits"
    )
