"""Scoring words for one set of seeds.

Every step is linear, so each signal's share of a score can be followed through them exactly.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from socialsent_lib.messages import note
from socialsent_lib.methods.blend.geometry import Geometry, geometry_of
from socialsent_lib.methods.blend.passages import passage_tones
from socialsent_lib.methods.blend.weights import weights_for
from socialsent_lib.methods.draws import Draws
from socialsent_lib.methods.scores import Scores, Settings, strongest_links, strongest_seeds
from socialsent_lib.space.algebra import membership, multiply
from socialsent_lib.space.model import Space

Move = Callable[[np.ndarray], np.ndarray]
PRIOR_LINKS = 30  # of PPMI towards neutral words, which holds back a word with few conjunctions
ROUNDS = 3
MOST_SEEDS_TRACED = 600  # naming the seeds behind each word takes a table of words by seeds
BURSTINESS = 1.6  # a word's uses come in bursts, which inflates its variance; set on split halves


def seed_axes(geometry: Geometry, seeds: Draws, weights: dict[str, float]) -> np.ndarray:
    """Each seed's direction: stretched where opposites differ, shrunk where inflections do."""
    identity = np.eye(geometry.vectors.shape[1])
    # Opposites differ mostly in sentiment, so stretching would turn any axis into that one. It
    # applies only as far as they differ along the seeds' axis already: 1 is chance.
    axis = seeds.weights[:, 0] @ geometry.vectors[seeds.rows]
    alignment = axis @ geometry.between_opposites @ axis / max(axis @ axis, 1e-12)
    gain = weights["affix_metric"] * np.clip((alignment - 2.5) / 1.5, 0, 1)
    stretch = identity + gain * geometry.between_opposites
    shrink = identity + weights["stem_metric"] * geometry.within_families
    return np.linalg.solve(shrink, stretch @ geometry.vectors[seeds.rows].T).astype(np.float32)


def _means(links: sparse.csr_array, prior: float) -> sparse.csr_array:
    scale = 1 / (abs(links).sum(axis=1) + prior)
    return sparse.csr_array(sparse.diags_array(scale) @ links, dtype=np.float32)


def _spread(values: np.ndarray) -> np.ndarray:
    """Each column's standard deviation, or one where it is constant."""
    variance = np.einsum("ij,ij->j", values, values) / len(values) - values.mean(axis=0) ** 2
    return np.sqrt(np.where(variance > 1e-12, variance, 1))


def _own_signals(
    space: Space, axes: np.ndarray, mixing: np.ndarray, weight: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each word's place on the axis, its passages' tone, and the sampling variance of their sum."""
    if len(mixing) > mixing.shape[1]:  # both are linear in the seeds: use the fewer columns
        axes, mixing = axes @ mixing, np.eye(mixing.shape[1], dtype=np.float32)
    geometry = geometry_of(space)
    along, variance = geometry.vectors @ axes, geometry.noise.copy()
    axis = along @ mixing
    scale = _spread(axis)
    if space.corpus is None or not weight:
        return axis / scale, np.zeros_like(axis), variance
    tones, error = passage_tones(space.counted, space.names | ~space.attested, along)
    passages = tones @ mixing / scale
    gain = weight / _spread(passages)
    return axis / scale, gain * passages, variance + (gain[0] * error) ** 2


def _spelling_moves(space: Space) -> tuple[Move, Move]:
    """The way from each word's score to its opposite's mirror image, and to its stem's mean."""
    geometry, size = geometry_of(space), len(space)
    trust = np.ones(size) if space.corpus is None else np.log1p(space.counted.counts[:size])
    trust *= geometry.vectors.any(axis=1)
    ends = np.concatenate([geometry.opposites, geometry.opposites[:, ::-1]]).T
    opposed = _means(sparse.csr_array((-trust[ends[1]], tuple(ends)), shape=(size, size)), 0.01)
    has_opposite = np.diff(opposed.indptr)[:, None] > 0
    family_means = membership(geometry.families, trust)
    return (
        lambda values: multiply(opposed, values) - has_opposite * values,
        lambda values: multiply(family_means, values)[geometry.families] - values,
    )


def fit(space: Space, seeds: Draws, settings: Settings) -> Scores:
    weights = weights_for(space.tokeniser.language, settings.without)
    geometry = geometry_of(space)
    axes = seed_axes(geometry, seeds, weights)
    axis, passages, variance = _own_signals(space, axes, seeds.weights, weights["passages"])
    conjunctions = _means(geometry.conjunctions, PRIOR_LINKS)
    to_opposite, to_stem = _spelling_moves(space)
    anchors = weights["seed"] * np.sign(seeds.weights)

    values = axis
    for last in np.arange(ROUNDS) == ROUNDS - 1:
        joined = multiply(conjunctions, values)
        gain = weights["conjunctions"] / _spread(joined)
        joined *= gain
        earlier, values = values, axis + passages + joined
        scale = _spread(values)
        if last:  # each run draws the error that another sample of text would bring to each word
            variance += gain[0] ** 2 * (conjunctions.power(2) @ earlier[:, 0] ** 2)
            errors = np.random.default_rng(settings.random_seed).standard_normal(
                axis.shape, np.float32
            )
            values[:, 1:] += np.sqrt(BURSTINESS * variance)[:, None] * errors[:, 1:]
        values /= scale
        values -= values.mean(axis=0)
        values[seeds.rows] += anchors
        values += (affixes := weights["affixes"] * to_opposite(values))
        values += (stems := weights["stems"] * to_stem(values))

    final = _spread(values[:, :1])[0]
    values = (values - values.mean(axis=0)) / final
    signals = {
        "axis": axis[:, 0] / scale[0],
        "passages": passages[:, 0] / scale[0],
        "conjunctions": joined[:, 0] / scale[0],
        "seed": np.bincount(seeds.rows, anchors[:, 0], len(space)),
        "affixes": affixes[:, 0],
        "stems": stems[:, 0],
    }
    signals = {name: (part - part.mean()) / final for name, part in signals.items() if part.any()}
    evidence_words = {"conjuncts": strongest_links(conjunctions, values[:, 0], values[:, 0])}
    if len(seeds.rows) <= MOST_SEEDS_TRACED:
        evidence_words["seeds"] = strongest_seeds(geometry.vectors @ axes, seeds, values[:, 0])
    values[~geometry.vectors.any(axis=1)] = np.nan
    return Scores(values, signals, evidence_words, notes=_notes(space))


def _notes(space: Space) -> list[str]:
    language = space.tokeniser.language
    if language.has_rules:
        return []
    return [
        note(
            f"There are no rules for the language {language.name!r}, so blend runs without "
            "conjunctions, negation, affixes and stems."
        )
    ]
