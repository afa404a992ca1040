"""Whether an axis runs between opposites, so that "not" moves a word to the other pole.

"Not good" is bad, but "no justice" is no nearer to an economic pole than "justice" is.
"""

import numpy as np
import pandas as pd

from socialsent_lib.corpus.tokens import Tokeniser
from socialsent_lib.lexicon.prior import Prior
from socialsent_lib.methods.blend.morphology import opposites
from socialsent_lib.seeds import Seeds, default_seeds

LEAST_SCORE = 0.3  # of each pole's median sentiment word; set on 16 axes in three corpora


def are_opposites(
    seeds: Seeds, table: pd.DataFrame, tokeniser: Tokeniser, prior: Prior | None = None
) -> bool:
    """As the seeds declare. Otherwise, whether the axis parts words known to be opposed."""
    if seeds.opposites is not None:
        return seeds.opposites
    language = tokeniser.language
    signs = np.sign(list(seeds.signed.values()))
    if (signs[opposites(list(seeds.signed), language)].prod(axis=1) < 0).any():
        return True  # such as "fair" against "unfair"
    if (sentiment := default_seeds(language)) is None:  # nothing to judge by
        return False
    if seeds == sentiment:
        return True
    poles = [list(map(tokeniser.entry, pole)) for pole in (sentiment.positive, sentiment.negative)]
    if prior is not None and _parted(*(pd.DataFrame({"score": prior.of(pole)}) for pole in poles)):
        return True  # a small corpus may have none of these words
    good, bad = (table[table.index.isin(pole)] for pole in poles)
    return _parted(good, bad) or _parted(good[good["seed"]], bad[bad["seed"]])


def _parted(good: pd.DataFrame, bad: pd.DataFrame) -> bool:
    low, high = np.sort([good["score"].median(), bad["score"].median()])
    return bool(low < -LEAST_SCORE and high > LEAST_SCORE)
