"""The default method: an axis through the vectors, corrected by signals that tell opposites apart.

Every step is linear, so each signal's share of a score can be followed through them exactly.
docs/methods.md gives the reasons; the weights were chosen on three development corpora.
"""

import numpy as np
from scipy import sparse

from socialsent_lib.messages import note, unknown
from socialsent_lib.methods.draws import Draws
from socialsent_lib.methods.passages import passage_tones
from socialsent_lib.methods.scores import Scores, Settings, strongest_links, strongest_seeds
from socialsent_lib.space.algebra import multiply
from socialsent_lib.space.geometry import Geometry, membership
from socialsent_lib.space.model import Space

WEIGHTS = {
    "stem_metric": 0.8,
    "affix_metric": 0.1,
    "passages": 0.55,
    "conjunctions": 0.6,
    "seed": 2.0,
    "affixes": 0.35,  # the share of the way that a word moves to its opposite's mirror image
    "stems": 0.75,  # and to the mean of its stem's words, itself included
}
PRIOR_LINKS = 30  # of PPMI towards neutral words, which holds back a word with few conjunctions
ROUNDS = 3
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


def fit(space: Space, seeds: Draws, settings: Settings) -> Scores:
    for name in set(settings.without) - set(WEIGHTS):
        raise unknown("signal", name, WEIGHTS)
    weights = WEIGHTS | dict.fromkeys(settings.without, 0.0)
    geometry, size = space.geometry, len(space)
    usable = geometry.vectors.any(axis=1)
    trust = usable * (np.ones(size) if space.counts is None else np.log1p(space.counts))

    # These two signals are linear in the seeds, so they take a column a seed where that is fewer.
    axes, mixing = seed_axes(geometry, seeds, weights), seeds.weights
    per_seed = len(mixing) <= mixing.shape[1]
    if not per_seed:
        axes, mixing = axes @ mixing, np.eye(mixing.shape[1], dtype=np.float32)
    along = geometry.vectors @ axes
    axis = along @ mixing
    scale = _spread(axis)
    axis /= scale
    passages, variance = np.zeros_like(axis), geometry.noise.copy()
    if space.corpus is not None and weights["passages"]:
        tones, error = passage_tones(space.corpus, space.names, along)
        passages = tones @ mixing / scale
        scale = weights["passages"] / _spread(passages)
        passages *= scale
        variance += (scale[0] * error) ** 2

    conjunctions = _means(geometry.conjunctions, PRIOR_LINKS)
    ends = np.concatenate([geometry.opposites, geometry.opposites[:, ::-1]]).T
    opposed = _means(sparse.csr_array((-trust[ends[1]], tuple(ends)), shape=(size, size)), 0.01)
    has_opposite = np.diff(opposed.indptr)[:, None] > 0
    family_means = membership(geometry.families, trust)
    anchors = weights["seed"] * np.sign(seeds.weights)
    # Each run also draws the error that another sample of text would bring to each word.
    errors = np.random.default_rng(settings.random_seed).standard_normal(axis.shape, np.float32)
    errors[:, 0] = 0

    values, own = axis, axis + passages
    for last in np.arange(ROUNDS) == ROUNDS - 1:
        joined = multiply(conjunctions, values)
        gain = weights["conjunctions"] / _spread(joined)
        joined *= gain
        if last:
            variance += gain[0] ** 2 * (conjunctions.power(2) @ values[:, 0] ** 2)
        values = own + joined
        scale = _spread(values)
        if last:
            values += np.sqrt(BURSTINESS * variance)[:, None] * errors
        values /= scale
        values -= values.mean(axis=0)
        values[seeds.rows] += anchors
        affixes = weights["affixes"] * (multiply(opposed, values) - has_opposite * values)
        values += affixes
        relatives = multiply(family_means, values)[geometry.families]
        stems = weights["stems"] * space.tokeniser.language.kinship * (relatives - values)
        values += stems
    final = _spread(values[:, :1])[0]
    signals = {
        "axis": axis[:, 0] / scale[0],
        "passages": passages[:, 0] / scale[0],
        "conjunctions": joined[:, 0] / scale[0],
        "seed": np.bincount(seeds.rows, anchors[:, 0], size),
        "affixes": affixes[:, 0],
        "stems": stems[:, 0],
    }
    signals = {name: (part - part.mean()) / final for name, part in signals.items() if part.any()}
    values = (values - values.mean(axis=0)) / final
    carriers = {"conjuncts": strongest_links(conjunctions, values[:, 0], values[:, 0])}
    if per_seed:
        carriers["seeds"] = strongest_seeds(along, seeds, values[:, 0])
    values[~usable] = np.nan
    return Scores(values, signals, carriers, notes=_notes(space))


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
