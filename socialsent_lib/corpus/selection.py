"""Which documents a mask or a list of positions means."""

from typing import Any

import numpy as np
import pandas as pd

from socialsent_lib.messages import InputError, note_skipped

_WAY_OUT = 'Give a mask, such as corpus.metadata["shop"] == "toys", or positions counted from 0.'


def chosen_positions(documents: Any, size: int) -> np.ndarray:
    """The positions meant, among `size` documents."""
    if np.ndim(documents) != 1:
        raise InputError(f"Documents are selected by one column or one list. {_WAY_OUT}")
    values = pd.Series(documents)
    given, is_column = values.dropna(), isinstance(documents, pd.Series)
    numbers = pd.to_numeric(values, errors="coerce").to_numpy(float, na_value=np.nan)
    zeros_and_ones = np.isin(numbers, (0, 1)).sum() == len(given)
    is_boolean = pd.api.types.infer_dtype(given) == "boolean"
    # Only for two documents or fewer is a full list of 0s and 1s likelier to hold positions.
    if is_boolean or (zeros_and_ones and len(values) == size and (is_column or size > 2)):
        if len(values) != size:
            raise InputError(
                f"The mask has {len(values):,} values, but the corpus has {size:,} documents, "
                "empty ones included. Make the mask from corpus.metadata."
            )
        if len(given) < size:
            note_skipped({"documents whose value in the mask is missing": size - len(given)})
        chosen = np.flatnonzero(numbers == 1)
    elif (numbers != numbers.round()).any() or (is_column and values.duplicated().any()):
        raise InputError(f"These values are neither a mask nor positions. {_WAY_OUT}")
    elif ((numbers < -size) | (numbers >= size)).any():
        raise InputError(f"The corpus has {size:,} documents, so positions end at {size - 1:,}.")
    else:
        chosen = numbers.astype(np.int64) % size
    if not len(chosen):
        raise InputError('No document is selected. Metadata is text: compare it as in == "2020".')
    return chosen
