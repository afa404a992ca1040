"""The mentions of concepts: named sets of words, phrases and wildcards."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from socialsent_lib.corpus.tokens import Tokeniser, fold
from socialsent_lib.groups.mentions import Mentions, mentions_at, word_counts, word_mentions
from socialsent_lib.groups.tones import Tones
from socialsent_lib.messages import InputError, listed, note

Pattern = list[np.ndarray]  # for each token in turn, the words that may stand there


def named(concepts: Mapping[str, Sequence[str]], tokeniser: Tokeniser) -> dict[str, list[str]]:
    """A word or phrase that is its own concept is named as a lexicon would spell it."""
    if not concepts:
        raise InputError("words= is empty. Name at least one word, or leave it out to test all.")
    return {
        tokeniser.entry(name) if list(own) == [name] and "*" not in name else name: list(own)
        for name, own in concepts.items()
    }


def _patterns(typed: str, tokeniser: Tokeniser, words: pd.Index) -> list[Pattern]:
    """The ways to match what was typed: token by token, or as a phrase that the corpus joined."""
    parts = []
    for part in re.split(r"[\s-]+", typed.strip()) if "*" in typed else [typed]:
        parts += [fold(part)] if "*" in part else tokeniser.entry(part).split()
    if not "".join(parts).strip("*"):
        raise InputError(f"{typed!r} in words= holds no letters, so it names no word.")

    def matching(part: str) -> np.ndarray:
        if "*" not in part:
            return np.array([words.get_loc(part)] if part in words else [], int)
        pattern = "[^ ]*".join(map(re.escape, re.split(r"\*+", part)))
        return np.flatnonzero(words.str.fullmatch(pattern))

    return [[*map(matching, parts)], *([[matching(" ".join(parts))]] if parts[1:] else [])]


def _spans(tones: Tones, firsts: Mentions, known: np.ndarray, pattern: Pattern) -> np.ndarray:
    """Rows of place, length and document. `firsts` holds the mentions of the `known` words."""
    slots = np.searchsorted(known, pattern[0])
    rows = _ranges(firsts.starts[slots], firsts.starts[slots + 1])
    for step, allowed in enumerate(pattern[1:], 1):
        rows = rows[firsts.place[rows] + step < tones.offsets[firsts.document[rows] + 1]]
        rows = rows[np.isin(tones.ids[firsts.place[rows] + step], allowed)]
    return np.column_stack(
        [firsts.place[rows], np.full(len(rows), len(pattern)), firsts.document[rows]]
    )


def _ranges(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """All the numbers in each range, one range after another."""
    lengths = ends - starts
    return np.arange(lengths.sum()) + (ends - lengths.cumsum()).repeat(lengths)


def _apart(spans: np.ndarray) -> np.ndarray:
    """Matches that overlap are one mention, so "illegal alien" is not also counted as "alien"."""
    place, length, document = spans[np.argsort(spans[:, 0], kind="stable")].T
    ends = np.maximum.accumulate(place + length)
    first = np.flatnonzero(place >= np.append(0, ends[:-1]))
    last = np.append(first[1:], len(place))[: len(first)] - 1
    return np.column_stack([place[first], ends[last] - place[first], document[first]])


def _raw_tones(tones: Tones, spans: np.ndarray) -> np.ndarray:
    """The tone at the middle of each mention, with every mention of the concept left out."""
    place, length, document = spans.T
    if (length == 1).all() and (tones.ids[place] == tones.ids[place[:1]]).all():
        return tones.raw[place]
    reach = max(tones.estimator.near, tones.estimator.wide)
    low = np.maximum(place - reach, tones.offsets[document])
    high = np.minimum(place + length + reach, tones.offsets[document + 1])
    first = np.flatnonzero(low >= np.append(0, high[:-1]))
    low, high = low[first], np.maximum.reduceat(high, first)
    places = _ranges(low, high)
    labels = np.zeros(len(places), np.int32)
    labels[np.searchsorted(places, _ranges(place, place + length))] = 1
    raw = tones.around(places, labels, np.append(0, (high - low).cumsum()), document[first])
    return raw[np.searchsorted(places, place + (length - 1) // 2)]


def concept_mentions(
    tones: Tones, concepts: Mapping[str, Sequence[str]], tokeniser: Tokeniser
) -> Mentions:
    words = pd.Index(tones.words, dtype=object)
    patterns = {
        typed: _patterns(typed, tokeniser, words) for own in concepts.values() for typed in own
    }
    known = np.unique(np.concatenate([[0], *(way[0] for own in patterns.values() for way in own)]))
    firsts = word_mentions(tones, word_counts(tones), known)
    matches = {
        typed: np.concatenate([_spans(tones, firsts, known, way) for way in ways])
        for typed, ways in patterns.items()
    }
    if absent := [typed for typed, spans in matches.items() if not len(spans)]:
        note(f"These words or patterns match nothing in the text: {listed(absent)}.")
    nothing = np.empty((0, 3), np.int64)
    found = [_apart(np.concatenate([nothing, *map(matches.get, own)])) for own in concepts.values()]
    raw = np.concatenate([_raw_tones(tones, spans) for spans in found])
    place, length, document = np.concatenate(found).T
    starts = np.cumsum([0, *map(len, found)])
    narrow = length.astype(np.int16), document.astype(np.int32)
    return mentions_at(tones, list(concepts), starts, place.copy(), *narrow, raw)


def forms_of(tones: Tones, mentions: Mentions) -> np.ndarray:
    """Each mention's tokens, joined by spaces."""
    words = np.array(tones.words, object)
    forms = words[tones.ids[mentions.place]]
    for step in range(1, mentions.length.max(initial=1)):
        longer = mentions.length > step
        forms[longer] += " " + words[tones.ids[mentions.place[longer] + step]]
    return forms


def commonest_forms(tones: Tones, mentions: Mentions, among: Any = True) -> list[str]:
    """What each concept matched, so that a stray match, such as taxi for tax*, can be seen."""
    parts = np.split(np.where(among, forms_of(tones, mentions), ""), mentions.starts[1:-1])
    counted = (Counter(filter(None, part.tolist())).most_common() for part in parts)
    return [listed((f"{form} {n}" for form, n in own), 8) for own in counted]
