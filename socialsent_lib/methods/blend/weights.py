"""The tuned weights of `blend`, and how they differ by language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from socialsent_lib.languages import Language
from socialsent_lib.messages import unknown

# Chosen on three English development corpora: film reviews, earnings calls and tweets.
WEIGHTS = {
    "stem_metric": 0.8,
    "affix_metric": 0.1,
    "passages": 0.55,
    "conjunctions": 0.6,
    "seed": 2.0,
    "affixes": 0.35,  # the share of the way that a word moves to its opposite's mirror image
    "stems": 0.75,  # and to the mean of its stem's words, itself included
}


@dataclass(frozen=True)
class Tuning:
    factors: Mapping[str, float] = field(default_factory=dict)  # on the weights above
    post_window: int = 0  # if set, short documents count for more, within this wider window


BY_LANGUAGE = {
    # Chosen on AfriSenti's training and development tweets. Unrelated words share a root, or even
    # a seed's stem, and the ending -ና also means "because".
    "am": Tuning({"stems": 0.4, "seed": 0.25, "conjunctions": 0.25, "passages": 0.7}, 12),
}


def tuning_for(language: Language) -> Tuning:
    return BY_LANGUAGE.get(language.code.partition("-")[0], Tuning())


def weights_for(language: Language, without: Iterable[str]) -> dict[str, float]:
    for name in set(without) - set(WEIGHTS):
        raise unknown("signal", name, WEIGHTS)
    factors = {**tuning_for(language).factors, **dict.fromkeys(without, 0.0)}
    return {name: weight * factors.get(name, 1) for name, weight in WEIGHTS.items()}
