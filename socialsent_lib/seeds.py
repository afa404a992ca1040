"""Seed words: the built-in sets, and users' own with weights and wildcards."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from socialsent_lib.languages.rules import Language
from socialsent_lib.messages import InputError, listed

Pole = str | Iterable[str] | Mapping[str, float]


def _weighted(pole: Pole, name: str) -> dict[str, float]:
    if isinstance(pole, str):
        pole = pole.split("," if "," in pole else None)
    given = pole.items() if isinstance(pole, Mapping) else ((word, 1.0) for word in pole)
    weights = {" ".join(str(word).lower().split()): float(weight) for word, weight in given}
    weights.pop("", None)
    if not weights:
        raise InputError(f"There is no {name} seed. Give at least one word for each pole.")
    if bad := [word for word, weight in weights.items() if not 0 < weight < math.inf]:
        raise InputError(f"Weights within a pole must be above zero. Check: {listed(bad)}.")
    return weights


@dataclass(frozen=True, init=False)
class Seeds:
    """The words at the two ends of the axis that you want to measure.

    Parameters
    ----------
    positive, negative : list of str, or mapping of word to weight
        `*` stands for any letters, and the words that one pattern matches share its weight.
    name : str, default "custom"
        What summaries call this set.
    classes : mapping of word to part of speech, optional
        Only the method "expansion" uses these.
    opposites : bool, optional
        Whether the poles are opposites, as "safe" and "dangerous" are and "moral" and "economic"
        are not. Negation flips a word only between opposites. By default this is judged from the
        seeds and the scores.

    Examples
    --------
    >>> seeds = ss.Seeds(positive={"good": 2, "lov*": 1}, negative=["bad", "hate*"])
    >>> lexicon = ss.induce("reviews.csv", seeds=seeds)
    """

    positive: dict[str, float]
    negative: dict[str, float]
    name: str = field(compare=False)
    classes: dict[str, str]
    opposites: bool | None

    def __init__(
        self,
        positive: Pole,
        negative: Pole,
        name: str = "custom",
        classes: Mapping[str, str] | None = None,
        opposites: bool | None = None,
    ) -> None:
        vars(self).update(
            positive=_weighted(positive, "positive"),
            negative=_weighted(negative, "negative"),
            name=name,
            opposites=opposites,
            classes={word.lower().strip(): part for word, part in (classes or {}).items()},
        )
        if both := [word for word in self.positive if word in self.negative]:
            raise InputError(f"These seeds are in both poles: {listed(both)}. Keep each in one.")

    @property
    def signed(self) -> dict[str, float]:
        return self.positive | {word: -weight for word, weight in self.negative.items()}


# A built-in set's name, a file, or {"positive": [...], "negative": [...]}.
SeedsLike: TypeAlias = Seeds | str | os.PathLike[str] | Mapping[str, Pole] | None


def _by_class(name: str, **lists: tuple[str, str]) -> Seeds:
    classes = {word: part for part, poles in lists.items() for word in " ".join(poles).split()}
    positive, negative = (" ".join(pole) for pole in zip(*lists.values(), strict=True))
    return Seeds(positive, negative, name, classes)


# The first three are Table 1 of Hamilton et al. 2016. The others are model-labelled, and no
# speaker has checked them.
BUILT_IN = {
    seeds.name: Seeds(seeds.positive, seeds.negative, seeds.name, seeds.classes, opposites=True)
    for seeds in (
        Seeds(
            "good lovely excellent fortunate pleasant delightful perfect loved love happy",
            "bad horrible poor unfortunate unpleasant disgusting evil hated hate unhappy",
            "standard",
        ),
        Seeds(
            "successful excellent profit beneficial improving improved success gains positive",
            "negligent loss volatile wrong losses damages bad litigation failure down negative",
            "finance",
        ),
        Seeds(
            "love loved loves awesome nice amazing best fantastic correct happy",
            "hate hated hates terrible nasty awful worst horrible wrong sad",
            "twitter",
        ),
        Seeds(
            "gut schön ausgezeichnet angenehm wunderbar perfekt glücklich liebe freude herrlich",
            "schlecht schrecklich furchtbar unangenehm böse unglücklich hass elend übel hässlich",
            "german",
        ),
        Seeds(
            "bon beau excellent agréable merveilleux parfait heureux amour joie magnifique",
            "mauvais horrible affreux désagréable méchant malheureux haine triste pire laid",
            "french",
        ),
        Seeds(
            "bueno hermoso excelente agradable maravilloso perfecto feliz amor alegría mejor",
            "malo horrible terrible desagradable malvado infeliz odio triste peor feo",
            "spanish",
        ),
        _by_class(
            "amharic",
            adjective=(
                "ጥሩ መልካም ቆንጆ ምርጥ ውብ ደግ ታማኝ ጎበዝ ድንቅ ግሩም ቅን ጠንካራ ውጤታማ አስደሳች ታላቅ ጠቃሚ ብሩህ በጎ ቅዱስ ትሁት",
                "መጥፎ ክፉ አስቀያሚ ጨካኝ ደካማ ውሸታም አደገኛ አሳዛኝ ቆሻሻ ባለጌ ደደብ ዘረኛ አሳፋሪ ርካሽ "
                "አስከፊ አሰቃቂ ሰነፍ ጠማማ አረመኔ ከንቱ",
            ),
            noun=(
                "ፍቅር ሰላም ደስታ ስኬት ተስፋ ክብር ምስጋና ጤና እድገት ጀግና በረከት አንድነት ውበት ጥበብ አድናቆት ወዳጅ",
                "ጥላቻ ጦርነት ሀዘን ውድቀት ውሸት ሞት ወንጀል ሌባ ጠላት ስቃይ ግፍ ውርደት ሙስና ግድያ ክህደት ስድብ",
            ),
            verb=(
                "ወደደ ተደሰተ አመሰገነ አደነቀ ተሳካ አከበረ ተሻሻለ ባረከ አሸነፈ እናመሰግናለን ይባርክ በርታ",
                "ጠላ ገደለ ዘረፈ አጠፋ ዋሸ ሰደበ አዘነ ተጎዳ ወደመ ጨፈጨፈ አወገዘ ተሰቃየ",
            ),
        ),
    )
}
DEFAULT_FOR = {"en": "standard", "de": "german", "fr": "french", "es": "spanish", "am": "amharic"}


def default_seeds(language: Language) -> Seeds | None:
    """The language's seeds for sentiment, if it has any."""
    if name := DEFAULT_FOR.get(language.code.partition("-")[0]):
        return BUILT_IN[name]
    if not language.seeds:
        return None
    return Seeds(language.seeds[0], language.seeds[1], language.name.lower())
