"""Joining listed phrases into single tokens."""

import numpy as np


def join_phrases(
    ids: np.ndarray, offsets: np.ndarray, phrases: dict[tuple[int, ...], int]
) -> tuple[np.ndarray, np.ndarray]:
    """Replace each run of ids in `phrases` by its own id: leftmost first, then longest."""
    if not phrases:
        return ids, offsets
    starts = np.flatnonzero(np.isin(ids, [phrase[0] for phrase in phrases], kind="table"))
    ends = offsets[np.searchsorted(offsets, starts, side="right")]
    starts, ends = starts[starts + 1 < ends], ends[starts + 1 < ends]
    pairs = ids[starts].astype(np.int64) << 32 | ids[starts + 1]
    likely = np.isin(pairs, [phrase[0] << 32 | phrase[1] for phrase in phrases])
    lengths = sorted({len(phrase) for phrase in phrases}, reverse=True)
    keep, free = np.ones(len(ids), bool), 0
    for start, end in zip(starts[likely].tolist(), ends[likely].tolist(), strict=True):
        ahead = tuple(ids[start : min(end, start + lengths[0])].tolist())
        found = next((ahead[:n] for n in lengths if ahead[:n] in phrases), None)
        if found and start >= free:
            free = start + len(found)
            ids[start] = phrases[found]
            keep[start + 1 : free] = False
    return ids[keep], np.concatenate([[0], np.cumsum(keep)])[offsets]
