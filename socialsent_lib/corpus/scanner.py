"""Texts -> token ids, fast.

A compiled pass cuts the bytes at white space and hashes each piece. The rules of `tokens` then
run once for each distinct piece, not once for each occurrence.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from socialsent_lib.corpus.phrases import join_phrases
from socialsent_lib.corpus.tokens import MARKS, TOKEN, Tokeniser, fold, strip_markup
from socialsent_lib.machine import kernel
from socialsent_lib.reading.sources import Document

_END = 255  # ends a document: no UTF-8 text holds this byte
_BREAK = -1  # the same, among piece numbers
_MOST_PIECES = 2**21  # the table is only a cache, emptied at this size
_LOWER, _CAPITAL, _OTHER = 0, 1, 2
_FORMS_KEPT = 8


@kernel
def _cut(
    data: np.ndarray, table: np.ndarray, known: int, pieces: np.ndarray, fresh: np.ndarray
) -> tuple[int, int, int, int]:
    """Number the pieces, copying unseen ones to `fresh`, until the table is half full.

    A piece is known by its 64-bit hash. Closing punctuation is a piece of its own.
    """
    at, count, copied, mask = 0, 0, 0, np.uint64(len(table) - 1)
    while at < len(data) and 2 * known < len(table):
        byte = data[at]
        if byte == 32 or 9 <= byte <= 13 or byte == _END:
            pieces[count] = _BREAK
            count += byte == _END
            at += 1
            continue
        start, digest = at, np.uint64(14695981039346656037)
        while 97 <= (byte | 32) <= 122:
            digest = (digest ^ np.uint64(byte)) * np.uint64(1099511628211)
            at += 1
            byte = data[at]
        if byte != 32:
            end = at
            while data[end] == 44 or data[end] == 46 or data[end] == 63 or 33 <= data[end] <= 34:
                end += 1
            if at == start or not (data[end] == 32 or 9 <= data[end] <= 13 or data[end] == _END):
                while not (byte == 32 or 9 <= byte <= 13 or byte == _END):
                    digest = (digest ^ np.uint64(byte)) * np.uint64(1099511628211)
                    at += 1
                    byte = data[at]
        slot = (digest ^ (digest >> np.uint64(29))) & mask
        while table[slot, 1] and table[slot, 0] != digest:
            slot = (slot + np.uint64(1)) & mask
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
        at += byte == 32
    return at, known, count, copied


@kernel
def _expand(
    pieces: np.ndarray,
    starts: np.ndarray,
    tokens: np.ndarray,
    cases: np.ndarray,
    offsets: np.ndarray,
) -> np.ndarray:
    """Pieces -> ids. A token is its id times four plus its case, tallied in mid-sentence."""
    size = 0
    for piece in pieces:
        if piece != _BREAK:
            size += starts[piece + 1] - starts[piece]
    ids = np.empty(size, np.int32)
    at, document, after_word = 0, 0, False
    for piece in pieces:
        if piece == _BREAK:
            document += 1
            offsets[document], after_word = at, False
            continue
        for place in range(starts[piece], starts[piece + 1]):
            word = tokens[place] >> 2
            ids[at] = word
            at += 1
            if after_word and word >= 0:
                cases[word, tokens[place] & 3] += 1
            after_word = word >= 0
    return ids


class Scanner:
    """Tokenises batch after batch, giving each new word the next id."""

    def __init__(self, tokeniser: Tokeniser) -> None:
        self.tokeniser = tokeniser
        self.index: dict[str, int] = {}
        self.cases = np.zeros((0, 3), np.int64)
        self.forms: dict[str, list[str]] = defaultdict(list)
        self._phrases = {
            tuple(map(self._id, phrase.split())): self._id(phrase) for phrase in tokeniser.phrases
        }
        self._forget_pieces(2**19)

    def scan(self, documents: Sequence[Document]) -> tuple[np.ndarray, np.ndarray]:
        """The ids, and where each document starts among them (and where the last one ends)."""
        ids, lengths = [np.empty(0, np.int32)], [np.zeros(1, np.int64)]
        for is_text, run in groupby(documents, lambda document: isinstance(document, str)):
            more, sizes = (self._scan_texts if is_text else self._scan_tokens)(list(run))
            ids.append(more)
            lengths.append(sizes)
        self._fit_cases()
        return join_phrases(np.concatenate(ids), np.concatenate(lengths).cumsum(), self._phrases)

    def _id(self, word: str) -> int:
        return self.index.setdefault(word, len(self.index))

    def _fit_cases(self) -> None:
        if len(self.cases) < len(self.index):
            self.cases = np.pad(self.cases, ((0, 2 * len(self.index) - len(self.cases)), (0, 0)))

    def _forget_pieces(self, slots: int) -> None:
        self._table = np.zeros((slots, 2), np.uint64)
        self._starts, self._tokens = np.zeros(1, np.int32), np.empty(0, np.int32)
        self._codes = {mark: (code << 2,) for mark, code in MARKS.items()} | {"": ()}

    def _scan_tokens(self, documents: list) -> tuple[np.ndarray, np.ndarray]:
        """The user's own tokens are only put in lower case."""
        written = [token for document in documents for token in document]
        known = {
            token: MARKS.get(token.strip() or ";") or self._id(fold(token.strip()))
            for token in dict.fromkeys(written)
        }
        ids = np.fromiter(map(known.__getitem__, written), np.int32, len(written))
        return ids, np.fromiter(map(len, documents), np.int64)

    def _scan_texts(self, texts: list) -> tuple[np.ndarray, np.ndarray]:
        encoded = [strip_markup(text).encode("utf-8", "replace") for text in texts]
        data = np.frombuffer(bytes([_END]).join([*encoded, b""]), np.uint8)
        pieces, fresh = np.empty(len(data) + 1, np.int32), np.empty(2 * len(data), np.uint8)
        known = len(self._starts) - 1
        while True:
            at, known, count, copied = _cut(data, self._table, known, pieces, fresh)
            if at == len(data):
                break
            # The table filled up: start the batch again with an empty one, larger if need be.
            grow = len(self._table) < 2 * _MOST_PIECES or len(self._starts) == 1
            self._forget_pieces(len(self._table) * (4 if grow else 1))
            known = 0
        self._learn(fresh[:copied].tobytes().decode())
        offsets = np.zeros(len(texts) + 1, np.int64)
        ids = _expand(pieces[:count], self._starts, self._tokens, self.cases, offsets)
        return ids, np.diff(offsets)

    def _learn(self, pieces: str) -> None:
        """Tokenise unseen pieces, one a line."""
        tokens: list[int] = []
        ends, codes = [], self._codes
        for written in TOKEN.findall(pieces):
            if written == "\n":
                ends.append(len(tokens))
            else:
                tokens += codes[written] if written in codes else self._encode(written)
        self._starts = np.append(self._starts, np.array(ends, np.int32) + len(self._tokens))
        self._tokens = np.append(self._tokens, np.array(tokens, np.int32))
        self._fit_cases()

    def _encode(self, written: str) -> list[int]:
        case = _LOWER if written.islower() else _OTHER if written.isupper() else _CAPITAL
        case = case if case != _CAPITAL or written[0].isupper() else _OTHER
        if self.tokeniser.language.analyse is None:
            codes = [self._id(fold(written)) << 2 | case]
        else:
            words, entry = self.tokeniser.analyse(written)
            codes = [self._id(word) << 2 | (case if word == entry else _OTHER) for word in words]
            forms = self.forms[entry]
            if len(forms) < _FORMS_KEPT and fold(written) not in forms:
                forms.append(fold(written))
        self._codes[written] = codes
        return codes
