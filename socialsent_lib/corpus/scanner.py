"""Documents -> token ids, batch after batch."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, groupby
from operator import itemgetter

import numpy as np

from socialsent_lib.corpus.phrases import Joiner
from socialsent_lib.corpus.pieces import BREAK, Cut, Cutter, as_bytes
from socialsent_lib.corpus.tokens import MARK_TEXT, MARKS, TOKEN, Tokeniser, fold, strip_markup
from socialsent_lib.languages.unspaced import require_segmenter
from socialsent_lib.machine import kernel
from socialsent_lib.reading.sources import Document

Scanned = tuple[np.ndarray, np.ndarray]  # ids; where each document starts, and the last one ends
_LOWER, _CAPITAL, _OTHER = 0, 1, 2
_FIXED_CODES = {mark: (code << 2 | _OTHER,) for mark, code in MARKS.items()} | {"": ()}
_FORMS_KEPT = 8
_MOST_CAPITALS = 2  # for each content word in lower case, in a document in ordinary case


@kernel
def _expand(
    pieces: np.ndarray,
    starts: np.ndarray,
    tokens: np.ndarray,
    cases: np.ndarray,
    offsets: np.ndarray,
) -> np.ndarray:
    """Pieces -> ids. A token is its id times four plus its case, tallied in mid-sentence.

    In a document in Title Case a capital marks no name, so its cases are not tallied.
    """
    size = 0
    for piece in pieces:
        if piece != BREAK:
            size += starts[piece + 1] - starts[piece]
    ids = np.empty(size, np.int32)
    at, document, after_word, lower, capital = 0, 0, False, 0, 0
    for piece in pieces:
        if piece == BREAK:
            ordinary = capital <= _MOST_CAPITALS * lower
            for place in range(offsets[document], at):
                token = ids[np.uint64(place)]
                cases[token >> 2, token & 3] += ordinary
                ids[np.uint64(place)] = token >> 2
            document += 1
            offsets[document], after_word, lower, capital = at, False, 0, 0
            continue
        for place in range(starts[np.uint32(piece)], starts[np.uint32(piece + 1)]):
            token = tokens[np.uint32(place)] | _OTHER * (not after_word)
            ids[np.uint64(at)], after_word = token, token >= 0
            lower += token & 3 == _LOWER
            capital += token & 3 == _CAPITAL
            at += 1
    return ids


def _split(piece: str) -> Sequence[str]:
    """`TOKEN.findall`, with a short cut for a word and a mark."""
    if piece[-1] in MARKS and piece[-1] != "@" and piece[:-1].isalpha():
        return piece[:-1], piece[-1]
    return TOKEN.findall(piece)


def _cases(written: list[str], grammar_words: frozenset[str]) -> np.ndarray:
    """Grammar words count as neither case, because titles leave them in lower case."""
    lower, upper = (np.fromiter(map(test, written), bool) for test in (str.islower, str.isupper))
    initial = np.fromiter(map(str.isupper, map(itemgetter(0), written)), bool)
    grammar = np.fromiter(map(grammar_words.__contains__, map(str.lower, written)), bool)
    return np.select([grammar, lower, initial & ~upper], [_OTHER, _LOWER, _CAPITAL], _OTHER)


class Scanner:
    """Gives each new word the next id, and tallies how words are written."""

    def __init__(self, tokeniser: Tokeniser) -> None:
        self.tokeniser = tokeniser
        self.index: dict[str, int] = {}
        self.cases = np.zeros((len(MARK_TEXT), 4), np.int64)  # only two columns mean anything
        self.forms: dict[str, list[str]] = defaultdict(list)
        self._joiners = [
            Joiner({tuple(self._ids(run)): self._ids([word])[0] for run, word in runs.items()})
            for runs in tokeniser.joins
        ]
        self._cutter = Cutter()
        self._codes: dict[str, tuple[int, ...]] = {}  # by written word
        self._starts, self._tokens = np.zeros(1, np.int32), np.empty(0, np.int32)  # by piece

    def scan(self, documents: Sequence[Document]) -> Scanned:
        return next(self.scan_all([documents]))

    def scan_all(self, batches: Iterable[Sequence[Document]]) -> Iterator[Scanned]:
        """A second thread cuts each batch into pieces while this one finishes the batch before."""
        waiting: deque[list] = deque()
        with ThreadPoolExecutor(1) as thread:
            for documents in batches:
                kinds = groupby(documents, lambda document: isinstance(document, str))
                runs: list[tuple[bool, list]] = [(is_text, list(run)) for is_text, run in kinds]
                waiting.append(
                    [
                        thread.submit(self._cutter.cut, self._bytes(run), len(run))
                        if is_text
                        else run
                        for is_text, run in runs
                    ]
                )
                if len(waiting) > 1:
                    yield self._finish(waiting.popleft())
            yield from map(self._finish, waiting)

    def _bytes(self, texts: list[str]) -> np.ndarray:
        plain = map(strip_markup, texts)
        if not self.tokeniser.language.unspaced:
            return as_bytes(plain)
        require_segmenter(self.tokeniser.language)
        return as_bytes(map(self.tokeniser.spaced, plain))

    def _finish(self, runs: list) -> Scanned:
        ids, lengths = [np.empty(0, np.int32)], [np.zeros(1, np.int64)]
        for run in runs:
            more, sizes = self._texts(run.result()) if isinstance(run, Future) else self._lists(run)
            ids.append(more)
            lengths.append(sizes)
        self._fit_cases()
        scanned = np.concatenate(ids), np.concatenate(lengths).cumsum()
        for joiner in self._joiners:
            scanned = joiner.join(*scanned)
        return scanned

    def _ids(self, words: Iterable[str]) -> list[int]:
        index = self.index
        return [index.setdefault(word, len(index)) for word in words]

    def _fit_cases(self) -> None:
        if len(self.cases) < len(self.index):
            self.cases = np.pad(self.cases, ((0, 2 * len(self.index) - len(self.cases)), (0, 0)))

    def _lists(self, documents: list[list[str]]) -> tuple[np.ndarray, np.ndarray]:
        """The user's own tokens are only put in lower case."""
        written = list(chain.from_iterable(documents))
        known = {
            token: MARKS.get(token.strip() or ";") or self._ids([fold(token.strip())])[0]
            for token in dict.fromkeys(written)
        }
        ids = np.fromiter(map(known.__getitem__, written), np.int32, len(written))
        return ids, np.fromiter(map(len, documents), np.int64)

    def _texts(self, cut: Cut) -> tuple[np.ndarray, np.ndarray]:
        if not cut.first_fresh:
            self._codes = dict(_FIXED_CODES)
            self._starts, self._tokens = self._starts[:1], self._tokens[:0]
        split = [(piece,) if piece.isalpha() else _split(piece) for piece in cut.fresh]
        found = list(chain.from_iterable(split))
        self._learn([written for written in dict.fromkeys(found) if written not in self._codes])
        codes = list(map(self._codes.__getitem__, found))
        code_ends = np.cumsum([len(self._tokens), *map(len, codes)], dtype=np.int32)
        piece_ends = np.fromiter(map(len, split), int).cumsum()
        self._starts = np.append(self._starts, code_ends[piece_ends])
        self._tokens = np.append(self._tokens, np.fromiter(chain.from_iterable(codes), np.int32))
        self._fit_cases()
        offsets = np.zeros(cut.documents + 1, np.int64)
        ids = _expand(cut.pieces, self._starts, self._tokens, self.cases, offsets)
        return ids, np.diff(offsets)

    def _learn(self, new: list[str]) -> None:
        folded, analyse = list(map(fold, new)), self.tokeniser.language.analyse
        written_cases = _cases(new, self.tokeniser.language.grammar_words)
        if analyse is None:
            codes = 4 * np.array(self._ids(folded), int) + written_cases
            self._codes.update(zip(new, zip(codes.tolist()), strict=True))
            return
        index = self.index
        for written, form, own in zip(new, folded, written_cases.tolist(), strict=True):
            words, entry = analyse(form)
            codes_of: tuple[int, ...] = ()
            for word in words:
                case = own if word == entry else _OTHER
                codes_of += (4 * index.setdefault(word, len(index)) + case,)
            self._codes[written], forms = codes_of, self.forms[entry]
            if len(forms) < _FORMS_KEPT and form not in forms:
                forms.append(form)
