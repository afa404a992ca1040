"""The tone of each occurrence of a word, summed by cluster in one pass over a group's text."""

import numpy as np

from socialsent_lib.analysis.substitutes import Mixtures, substitute_tones
from socialsent_lib.corpus.tokens import GAP
from socialsent_lib.machine import kernel

# A word has a value of each kind. The first two make the tone of the occurrences near it; the
# third says how typical of the group their surroundings are.
FITTED, SCORE, LEANING = range(3)
CHANNELS = np.array(  # kind, reach, weight
    [
        (FITTED, 2, 1.0),
        (FITTED, 4, 1.0),
        (FITTED, 12, 0.3),
        (SCORE, 200, 0.35),
        (LEANING, 5, 1.0),
        (LEANING, 200, 0.3),
    ]
)
MOST_ODDS = 4.0  # as a logarithm; no occurrence is ignored altogether
WITHIN_CLUSTER = 0.2  # the correlation assumed in weighting clusters; the errors do not rely on it


@kernel
def _surroundings(
    words: np.ndarray,
    values: np.ndarray,
    channels: np.ndarray,
    roots: np.ndarray,
    running: np.ndarray,
    found: np.ndarray,
) -> None:
    """For each place in a passage: its tone, and the log odds that its group wrote it."""
    length = len(words)
    for place in range(length):
        for kind in range(len(running)):
            running[kind, place + 1] = running[kind, place] + values[words[place], kind]
        found[0, place], found[1, place] = 0, 0
    for channel in range(len(channels)):
        kind, reach = int(channels[channel, 0]), int(channels[channel, 1])
        row, weight = int(kind == LEANING), channels[channel, 2]
        for place in range(length):
            left, right = max(0, place - reach), min(length, place + reach + 1)
            own = running[kind, place + 1] - running[kind, place]
            others = running[kind, right] - running[kind, left] - own
            found[row, place] += weight * others * roots[right - left]


@kernel
def cluster_sums(
    ids: np.ndarray,
    copies: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    clusters: np.ndarray,
    values: np.ndarray,
    channels: np.ndarray,
    mixtures: Mixtures,
) -> tuple[np.ndarray, float]:
    """For each word, sums over its clusters, each with mean m, n occurrences and weight w:
    1, w, wm, ww, wwm, wwmm, ww/n, wwww. Also the variance of a single occurrence's tone.

    The documents come sorted by cluster. Each of k copies of a passage counts 1/k. An occurrence
    weighs as much as the chance that another group wrote it (Li, Morgan and Zaslavsky 2018).
    """
    size = len(values)
    sums, cell = np.zeros((size, 8)), np.zeros((size, 3))
    touched, used = np.empty(size + 1, np.int32), 0
    longest = (ends - starts).max() + 1
    words, shares, found = np.empty(longest, np.int32), np.empty(longest), np.empty((2, longest))
    framed, places = np.empty(longest, np.float32), np.empty(longest, np.int64)
    running = np.zeros((values.shape[1], longest + 1))
    roots = 1 / np.sqrt(np.arange(2 * channels[:, 1].max() + 2) + 3)
    total, first, second = 1e-9, 0.0, 0.0
    for document in range(len(starts)):
        substitute_tones(ids[starts[document] : ends[document]], mixtures, framed)
        length = 0
        for at in range(starts[document], ends[document] + 1):
            if at < ends[document] and ids[at] != GAP:
                if 0 <= ids[at] < size:
                    words[length], shares[length] = ids[at], 1 / copies[at]
                    places[length] = at - starts[document]
                    length += 1
                continue
            _surroundings(words[:length], values, channels, roots, running, found)
            for place in range(length):
                word, tone = words[place], found[0, place] + framed[places[place]]
                mass = shares[place] / (1 + np.exp(min(found[1, place], MOST_ODDS)))
                touched[used] = word
                used += cell[word, 0] == 0
                cell[word, 0] += shares[place]
                cell[word, 1] += mass
                cell[word, 2] += mass * tone
                total, first, second = total + mass, first + mass * tone, second + mass * tone**2
            length = 0
        if document + 1 == len(starts) or clusters[document + 1] != clusters[document]:
            for word in touched[:used]:
                n, m = cell[word, 0], cell[word, 2] / cell[word, 1]
                w = cell[word, 1] / (1 + WITHIN_CLUSTER * max(n - 1, 0))
                terms = min(n, 1.0), w, w * m, w * w, w * w * m, w * w * m * m, w * w / n, w**4
                for column in range(8):
                    sums[word, column] += terms[column]
                cell[word, 0], cell[word, 1], cell[word, 2] = 0, 0, 0
            used = 0
    return sums, second / total - (first / total) ** 2
