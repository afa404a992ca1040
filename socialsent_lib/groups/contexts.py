"""What lies behind an estimate: the neighbouring words that carry it, and any set phrase."""

import numpy as np
import pandas as pd

from socialsent_lib.groups.mentions import Mentions
from socialsent_lib.groups.tones import Tones
from socialsent_lib.machine import kernel

REACH, SHOWN = 5, 4
PHRASE_SHARE, PHRASE_USES = 0.5, 5  # of one side's mentions, for a phrase to be named


@kernel
def _pulls(
    place: np.ndarray,
    length: np.ndarray,
    document: np.ndarray,
    influence: np.ndarray,
    ids: np.ndarray,
    negated: np.ndarray,
    offsets: np.ndarray,
    pulls: np.ndarray,
) -> np.ndarray:
    """Add each mention's influence to the words near it. Word w is 2w, or 2w + 1 if negated."""
    touched, count = np.empty(2 * REACH * len(place), np.int64), 0
    for at in range(len(place)):
        start, end = place[at], place[at] + length[at]
        low, high = (
            max(start - REACH, offsets[document[at]]),
            min(end + REACH, offsets[document[at] + 1]),
        )
        for near in range(low, high):
            if ids[near] >= 0 and ids[near] != ids[start] and not start <= near < end:
                touched[count] = 2 * ids[near] + negated[near]
                count += pulls[touched[count]] == 0
                pulls[2 * ids[near] + negated[near]] += influence[at]
    return touched[:count]


@kernel
def _commonest(
    near: np.ndarray,
    document: np.ndarray,
    ids: np.ndarray,
    offsets: np.ndarray,
    content: np.ndarray,
) -> tuple[int, int]:
    """The word at most of these places and its count, if there is one (Boyer and Moore's vote)."""
    inside = (near >= offsets[document]) & (near < offsets[document + 1])
    words, leader, lead = ids[near[inside]], -1, 0
    for word in words:
        leader = word if lead == 0 else leader
        lead += 1 if word == leader else -1
    return leader, (words == leader).sum() if content[leader] else 0


def explain(
    tones: Tones,
    mentions: Mentions,
    influence: np.ndarray,
    directions: np.ndarray,
    sides: tuple[str, str],
) -> pd.DataFrame:
    """The columns `contexts` and `phrase`, for the targets whose direction is not zero.

    `sides` names the mentions whose influence is negative, and those whose influence is positive.
    """
    scores = np.nan_to_num(tones.scores - tones.centre.mean()) * tones.content
    values, pulls = np.outer(scores, [1, tones.flip]).ravel(), np.zeros(2 * len(scores))
    rows = [("", "")] * len(directions)
    for target in np.flatnonzero(np.nan_to_num(directions)).tolist():
        own = slice(mentions.starts[target], mentions.starts[target + 1])
        spans = mentions.place[own], mentions.length[own], mentions.document[own]
        touched = _pulls(*spans, influence[own], tones.ids, tones.negated, tones.offsets, pulls)
        pushes = pulls[touched] * values[touched] * directions[target]
        best = np.argpartition(-pushes, min(SHOWN, max(len(pushes) - 1, 0)))[:SHOWN]
        contexts = dict.fromkeys(
            f"{'not ' * (key % 2)}{tones.words[key // 2]} ({sides[int(pulls[key] > 0)]})"
            for push, key in sorted(
                zip(pushes[best].tolist(), touched[best].tolist(), strict=True)
            )[::-1]
            if push > 0
        )
        pulls[touched] = 0
        phrases = [
            phrase
            for side, sign in zip(sides, (-1, 1), strict=True)
            for phrase in _phrases(
                tones, mentions.names[target], side, sign * influence[own] > 1e-12, *spans
            )
        ]
        rows[target] = ", ".join(contexts), "; ".join(phrases)
    return pd.DataFrame(rows, columns=["contexts", "phrase"])


def _phrases(
    tones: Tones,
    name: str,
    side: str,
    chosen: np.ndarray,
    place: np.ndarray,
    length: np.ndarray,
    document: np.ndarray,
) -> list[str]:
    place, length, document, found = place[chosen], length[chosen], document[chosen], []
    for near, layout in ((place - 1, "{1} {0}"), (place + length, "{0} {1}")):
        word, uses = _commonest(near, document, tones.ids, tones.offsets, tones.content)
        if uses >= PHRASE_USES and uses > PHRASE_SHARE * len(place):
            phrase = layout.format(name, tones.words[word])
            found.append(f"{phrase} ({side}: {uses / len(place):.0%})")
    return found
