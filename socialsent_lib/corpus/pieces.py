"""Cutting texts into pieces and numbering those, in one compiled pass over the bytes.

A piece is any stretch that no token reaches out of, so the rules of `tokens` need to run only
once for each distinct piece. A piece is known by its 64-bit hash.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from socialsent_lib.machine import kernel

BREAK = -1  # among piece numbers: a document ends
_END = 255  # the same among bytes: no UTF-8 text holds this one
_FIRST_SLOTS, _MOST_SLOTS = 2**19, 2**23

# What a byte is. A PLAIN mark means the same whatever touches it; a BINDING one joins an address
# or an emoticon across such marks.
_OTHER, _SPACE, _LETTER, _PLAIN, _BINDING = range(5)
_KINDS = np.full(256, _OTHER, np.uint8)
_KINDS[[*b" \t\n\v\f\r", _END]] = _SPACE
_KINDS[[*range(65, 91), *range(97, 123)]] = _LETTER
_KINDS[list(b',.!?"()-')] = _PLAIN
_KINDS[list(b"@_")] = _BINDING


@kernel
def _plain_width(data: np.ndarray, at: int) -> int:
    """The bytes in the plain mark that starts here, if one does; “ ” and — take three."""
    if data[at] == 0xE2 and data[at + 1] == 0x80:
        return 3 if data[at + 2] == 0x9C or data[at + 2] == 0x9D or data[at + 2] == 0x94 else 0
    return 1 if _KINDS[data[at]] == _PLAIN else 0


@kernel
def _slot(table: np.ndarray, digest: np.uint64) -> np.uint64:
    """The row that holds this hash and its piece's number plus one, or the empty row for it."""
    mask = np.uint64(len(table) - 1)
    slot = (digest ^ (digest >> np.uint64(29))) & mask
    while table[slot, 1] and table[slot, 0] != digest:
        slot = (slot + np.uint64(1)) & mask
    return slot


@kernel
def _refill(table: np.ndarray, rows: np.ndarray) -> None:
    for digest, number in rows:
        table[_slot(table, digest)] = digest, number


@kernel
def _cut(
    data: np.ndarray, table: np.ndarray, known: int, pieces: np.ndarray, fresh: np.ndarray
) -> tuple[int, int, int, int]:
    """Number the pieces, copying unseen ones to `fresh`, until the table is half full."""
    at, count, copied = 0, 0, 0
    prime, next_space, bound = np.uint64(1099511628211), 0, False
    while at < len(data) and 2 * known < len(table):
        if _KINDS[data[at]] == _SPACE:
            pieces[count] = BREAK
            count += data[at] == _END
            at += 1
            continue
        start, digest = at, np.uint64(14695981039346656037)
        while _KINDS[data[np.uint64(at)]] == _LETTER:
            digest = (digest ^ np.uint64(data[np.uint64(at)])) * prime
            at += 1
        if _KINDS[data[at]] != _SPACE:
            if next_space <= at:
                next_space, bound = at, False
                while _KINDS[data[next_space]] != _SPACE:
                    bound |= _KINDS[data[next_space]] == _BINDING
                    next_space += 1
            www = at == start + 3 and data[start] == data[start + 1] == data[start + 2] == 119
            end = next_space if bound or www or not _plain_width(data, at) else at
            while end < next_space and at == start and _plain_width(data, end):
                end += _plain_width(data, end)
            while at < end:
                digest = (digest ^ np.uint64(data[at])) * prime
                at += 1
        slot = _slot(table, digest)
        if not table[slot, 1]:
            known += 1
            table[slot, 0], table[slot, 1] = digest, known
            for source in range(start, at):
                fresh[copied] = data[source]
                copied += 1
            fresh[copied] = 10
            copied += 1
        pieces[count] = np.int64(table[slot, 1]) - 1
        count += 1
        at += data[at] == 32
    return at, known, count, copied


@dataclass(frozen=True)
class Cut:
    pieces: np.ndarray  # their numbers, with BREAK after each document
    documents: int
    first_fresh: int  # the number of the first piece in `fresh`
    fresh: list[str]  # those not seen before


def as_bytes(texts: Iterable[str]) -> np.ndarray:
    encoded = [text.encode("utf-8", "replace") for text in texts]
    return np.frombuffer(bytes([_END]).join([*encoded, b""]), np.uint8)


class Cutter:
    """Remembers pieces from batch to batch. It is only a cache, and starts afresh when full."""

    def __init__(self) -> None:
        self._table, self._known = np.zeros((_FIRST_SLOTS, 2), np.uint64), 0

    def cut(self, data: np.ndarray, documents: int) -> Cut:
        pieces, fresh = np.empty(len(data) + 1, np.int32), np.empty(2 * len(data), np.uint8)
        while True:
            first = self._known
            at, self._known, count, copied = _cut(data, self._table, first, pieces, fresh)
            if at == len(data):
                unseen = fresh[:copied].tobytes().decode().split("\n")[:-1]
                return Cut(pieces[:count], documents, first, unseen)
            old, grows = self._table, len(self._table) < _MOST_SLOTS or not first
            self._table = np.zeros((len(old) * (4 if grows else 1), 2), np.uint64)
            self._known = first if grows else 0
            _refill(self._table, old[(old[:, 1] > 0) & (old[:, 1] <= self._known)])
