"""Which column of a word table holds the words, and which their signed scores."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from socialsent_lib.messages import InputError, listed
from socialsent_lib.reading.columns import require_column
from socialsent_lib.reading.sheets import column_key
from socialsent_lib.reading.word_tables import POLES, WORD_NAMES, WordTable, signed_value, word_in

Item = TypeVar("Item")
BLANK = {"", "na", "nan", "n/a", "#n/a", "none", "null"}
_SCORE = re.compile("score|sentiment|valence|polarity")
_STRENGTH = re.compile("score|weight|strength|intensity|magnitude|value")
_SIGN_NAMES = {"polarity", "sentiment", "valence", "sign", "pole", "direction"}
_BOOKKEEPING = re.compile(
    r"count|freq|occurr|rank|index|number|year|length|raters|std|stdev|deviation|variance|error"
    r"|confidence|subjectiv|^total|unnamed|(^|[\W_])(id|n|no|nr|num|row|seq|sd|se|var|seed)($|[\W_])|sd$"
)
_ASIDE = re.compile(r"^pos$|speech|source|note|comment|gloss|translat|example")
# The other categories of the NRC's lexicons, and of Loughran and McDonald's.
_CATEGORIES = {
    "anger", "anticipation", "disgust", "fear", "joy", "sadness", "surprise", "trust",
    "uncertainty", "litigious", "constraining", "superfluous",
}  # fmt: skip
_TOTAL = re.compile(r"(grand |sub)?totals?:?|(sum|average|mean|count):?", re.IGNORECASE)


@dataclass(frozen=True)
class WordScores:
    words: list[str]
    scores: np.ndarray  # NaN where the file gives none
    rows: Sequence[int]  # of the table that each word came from
    source: str  # such as "column 'valence'"
    is_signed: bool = True  # False if the numbers might be ratings, such as 1 to 9


def word_scores(
    table: WordTable, word: str | None = None, score: str | None = None, is_signed: bool = False
) -> WordScores:
    """The words and their scores where one reading is plain. Else asks for `word` or `score`.

    With `is_signed`, the column `score` is taken as it stands.
    """
    positive, negative = (_pole_column(table, sign) for sign in (1, -1))
    has_poles = positive and negative and not (word or table.find(*WORD_NAMES))
    if has_poles and {positive, negative} & set(_text_columns(table)):
        return _column_a_pole(table, str(positive), str(negative))
    word = word_column(table, word)
    rows = entry_rows(table, word)
    words = list(map(word_in, pick(table.columns[word], rows)))
    if is_signed:
        name = require_column(table.columns, str(score), table.path)
        return WordScores(words, numbers(table, name, rows), rows, f"column {name!r}")
    others = {name: pick(cells, rows) for name, cells in table.columns.items() if name != word}
    entries = WordTable(table.path, others, pick(table.lines, rows), table.has_header)
    if category := _category_column(entries, words, score):
        return _by_category(entries, words, rows, category, score, table)
    scores, source, is_signed = _scores(entries, score)
    return WordScores(words, scores, rows, source, is_signed)


def label_key(cell: str) -> str:
    """A label or a concept is the same in any letter case, and with a full stop after it."""
    return unicodedata.normalize("NFKC", cell).casefold().rstrip(".")


def word_column(table: WordTable, asked: str | None = None) -> str:
    if asked is not None:
        return require_column(table.columns, asked, table.path)
    if named := table.find(*WORD_NAMES):
        return named
    texts = _text_columns(table)
    named_so = [name for name in texts if "word" in name.lower()]
    if len(named_so) == 1:
        return named_so[0]
    if len(texts) == 1 or (texts and not table.has_header):
        return texts[0]
    if not table.has_header and "column_1" in table.columns:  # such words as "positive" or "1"
        return "column_1"
    raise InputError(
        f"{table.path}: cannot tell which column holds the words. "
        f"Its columns are {listed(table.columns)}. Name it with word=."
    )


def entry_rows(table: WordTable, word: str) -> Sequence[int]:
    """The rows that have a word, without a spreadsheet's last rows of totals."""
    words = table.columns[word]
    rows = [row for row, cell in enumerate(words) if cell]
    table.skipped["rows with no word"] += len(words) - len(rows)
    for at in range(len(rows) - 1, max(0, len(rows) - 5), -1):  # notes may stand below the totals
        if _is_total(table, word, rows[: at + 1]):
            table.skipped["rows of totals"] += 1
            del rows[at]
        elif (
            sum(bool(cells[rows[at]]) for cells in table.columns.values()) > 1
            or len(table.columns) == 1
        ):
            break
    if not rows:
        raise InputError(f"{table.path}: its column of words is empty.")
    return range(len(words)) if len(rows) == len(words) else rows


def _is_total(table: WordTable, word: str, rows: list[int]) -> bool:
    """`total` is also a word: the row must look unlike the others, or add them up."""
    *above, last = rows
    label = table.columns[word][last]
    if not _TOTAL.fullmatch(label):
        return False
    in_lower_case = sum(table.columns[word][row].islower() for row in above)
    if label.endswith(":") or (not label.islower() and 2 * in_lower_case > len(above)):
        return True
    for name, cells in table.columns.items():
        values, total = np.array([signed_value(cells[row]) for row in above]), cells[last]
        if name == word or not np.isfinite(values).all() or total.lower() in POLES:
            continue
        sums = [len(above)] if cells[above[0]].lower() in POLES else [values.sum(), values.mean()]
        adds_up = np.isclose(signed_value(total), sums, atol=0.005).any()
        stands_out = not label.islower() or abs(signed_value(total)) > abs(values).max()
        if not total or (adds_up and stands_out):
            return True
    return False


def pick(cells: list[Item], rows: Sequence[int]) -> list[Item]:
    return cells if rows == range(len(cells)) else [cells[row] for row in rows]


def numbers(table: WordTable, name: str, rows: Sequence[int] | None = None) -> np.ndarray:
    """A column's numbers or poles, with NaN where a cell is blank."""
    rows = range(len(table.lines)) if rows is None else rows
    cells = pick(table.columns[name], rows)
    try:
        values = np.array(cells, float)
    except ValueError:
        values = np.array([signed_value(cell) if cell else math.nan for cell in cells])
    for row in np.flatnonzero(~np.isfinite(values)).tolist():
        if cells[row].lower() not in BLANK:
            raise InputError(
                f"{table.path}, line {table.lines[rows[row]]}: {cells[row][:60]!r} in the column "
                f"{name!r} is not a number. Write a number, positive or negative."
            )
    return values


def _sample(cells: list[str]) -> list[str]:
    return [cell for cell in cells[:: len(cells) // 200 + 1] if cell.lower() not in BLANK]


def holds_values(cells: list[str]) -> bool:
    """Whether half or more of a column's cells are numbers or poles."""
    sample = _sample(cells)
    return 0 < len(sample) <= 2 * sum(math.isfinite(signed_value(cell)) for cell in sample)


def _text_columns(table: WordTable) -> list[str]:
    return [n for n, cells in table.columns.items() if any(cells) and not holds_values(cells)]


def _pole_column(table: WordTable, sign: int) -> str | None:
    keys = {re.sub(r"_?(words?|seeds?|score)$", "", column_key(n)): n for n in table.columns}
    return next((keys[key] for key, pole in POLES.items() if pole == sign and key in keys), None)


def _column_a_pole(table: WordTable, positive: str, negative: str) -> WordScores:
    sides = [(row, name) for name in (positive, negative) for row in entry_rows(table, name)]
    del table.skipped["rows with no word"]  # the two lists need not be equally long
    return WordScores(
        [word_in(table.columns[name][row]) for row, name in sides],
        np.array([1.0 if name == positive else -1.0 for _, name in sides]),
        [row for row, _ in sides],
        f"columns {positive!r} and {negative!r}",
    )


def _category_column(entries: WordTable, words: list[str], score: str | None) -> str | None:
    """The column of categories, in a table that has a row for each word and category."""
    if score is not None and entries.find(score):
        return None
    for name, cells in entries.columns.items():
        values = {cell.lower() for cell in cells} - BLANK
        others = {value for value in values if math.isnan(signed_value(value))}
        rest = [column for other, column in entries.columns.items() if other != name]
        if not others or any(signed_value(cell) < 0 for column in rest for cell in column):
            continue
        repeats = len(set(zip(words, cells, strict=True))) > len(set(words))
        is_named = column_key(name) in {"category", "emotion"} and not rest
        is_known = others & _CATEGORIES and (repeats or len(rest) < 2)
        if is_named or is_known or (repeats and values & POLES.keys() and name.lower() != "pos"):
            return name
    return None


def _by_category(
    entries: WordTable,
    words: list[str],
    rows: Sequence[int],
    category: str,
    asked: str | None,
    table: WordTable,
) -> WordScores:
    """Positive less negative, or the one category that was asked for."""
    cells = [cell.lower() for cell in entries.columns[category]]
    signs = POLES if asked is None else {asked.lower(): 1.0}
    used = sorted(signs.keys() & set(cells))
    if not used:
        raise InputError(
            f"{table.path} has no category {asked or 'positive or negative'}. "
            f"Its categories are {listed(sorted(set(cells)))}. Name one with score=."
        )
    flags = [n for n, column in entries.columns.items() if n != category and holds_values(column)]
    flag = _plain_column(entries, flags, [])
    weights = numbers(entries, flag) if flag else np.ones(len(words))
    if flags and not flag:
        raise _no_score_column(entries, flags)
    by_sign: dict[str, dict[float, float]] = {}
    first: dict[str, int] = {}
    for word, cell, weight, row in zip(words, cells, weights, rows, strict=True):
        if cell in signs:
            by_sign.setdefault(word, {})[signs[cell]] = signs[cell] * weight
            first.setdefault(word, row)
    table.skipped["rows of other categories"] += sum(cell not in signs for cell in cells)
    scores = np.array([sum(parts.values()) for parts in by_sign.values()])
    source = f"the categories {listed(used)}"
    return WordScores(list(by_sign), scores, list(first.values()), source)


def _scores(entries: WordTable, asked: str | None) -> tuple[np.ndarray, str, bool]:
    valued = [name for name, cells in entries.columns.items() if holds_values(cells)]
    labels = [name for name in valued if _holds_poles(name, entries.columns[name])]
    if asked is not None:
        chosen: str | None = require_column(entries.columns, asked, entries.path)
    else:
        chosen = _plain_column(entries, [name for name in valued if name not in labels], labels)
    if chosen is None:
        return _scores_from_poles(entries, valued, labels)
    values = numbers(entries, chosen)
    if POLES.get(column_key(chosen)):
        values = _years_as_flags(values)
    is_unsigned = not (values < 0).any() and not re.search("valence|rating", chosen.lower())
    if is_unsigned and re.match(r"negativ|neg(\b|_|score)", chosen.lower()):
        return 0 - values, f"column {chosen!r}, as negative", True
    if is_unsigned and asked is None and not labels:
        _refuse_unread_signs(entries, chosen, valued)
    poles = entries.columns[labels[0]] if labels and is_unsigned else []
    if any(signed_value(cell) < 0 for cell in poles):  # so the numbers are only strengths
        signs = np.sign(numbers(entries, labels[0]))
        return signs * values, f"columns {labels[0]!r} and {chosen!r}", True
    return values, f"column {chosen!r}", chosen in labels


def _refuse_unread_signs(entries: WordTable, chosen: str, valued: list[str]) -> None:
    """Beside numbers with no sign, a column of two or three kinds may well hold the signs."""
    for name, cells in entries.columns.items():
        key, kinds = column_key(name), sorted({cell.lower() for cell in _sample(cells)})
        if key in _SIGN_NAMES and name not in valued:
            numbers(entries, name)  # says which cell cannot be read
        could_be_signs = name not in valued or re.search("positiv|negativ", key)
        if could_be_signs and 2 <= len(kinds) <= 3 and name != chosen and not _ASIDE.search(key):
            raise InputError(
                f"{entries.path}: the column {chosen!r} has no signs, and {name!r} may hold them "
                f"({listed(kinds)}). Write positive or negative there, in a column named polarity. "
                f'Or take the numbers as they are with score="{chosen}".'
            )


def _holds_poles(name: str, cells: list[str]) -> bool:
    sample = {cell.lower() for cell in _sample(cells)}
    if name.lower() != "pos" and 2 * len(sample & POLES.keys()) >= len(sample):
        return True
    is_named = column_key(name) in {*_SIGN_NAMES, "label"}
    return is_named and set(map(signed_value, sample)) in ({-1}, {-1, 1}, {-1, 0, 1})


def _plain_column(entries: WordTable, numeric: list[str], labels: list[str]) -> str | None:
    """The column of numbers that can only be the scores, if there is one."""
    numeric = [name for name in numeric if not _is_row_number(name, entries.columns[name])]
    if not entries.has_header:
        if len(numeric) < 2:
            return next(iter(numeric), None)
        # SocialSent's and VADER's files have a mean, then its spread.
        mean, spread = (numbers(entries, name) for name in numeric[:2])
        is_count = (mean >= 0).all() and (mean % 1 == 0).all()
        return None if is_count or (spread < 0).any() else numeric[0]
    poles = {_pole_column(entries, sign) for sign in (1, -1)}
    poles = set() if None in poles else poles
    numeric = [n for n in numeric if n not in poles and not _BOOKKEEPING.search(column_key(n))]
    if (exact := entries.find("score")) in numeric:
        return exact
    named = [name for name in numeric if _SCORE.search(name.lower())]
    if not named and (labels or poles):
        named = [name for name in numeric if labels and _STRENGTH.search(name.lower())]
    elif not named:
        named = numeric
    return named[0] if len(named) == 1 else None


def _is_row_number(name: str, cells: list[str]) -> bool:
    counts_up = any(cells == list(map(str, range(at, len(cells) + at))) for at in (0, 1))
    return name == "column_1" and counts_up


def _scores_from_poles(
    entries: WordTable, valued: list[str], labels: list[str]
) -> tuple[np.ndarray, str, bool]:
    positive, negative = (_pole_column(entries, sign) for sign in (1, -1))
    if positive and negative:
        sides = np.array([list(map(_flag, entries.columns[name])) for name in (positive, negative)])
        sides = _years_as_flags(sides)
        if ((sides >= 0) & (sides <= 1)).all():
            return sides[0] - sides[1], f"columns {positive!r} and {negative!r}", True
    elif len(labels) == 1:
        return numbers(entries, labels[0]), f"column {labels[0]!r}", True
    if not entries.columns:
        return _scores_from_name(entries)
    if not valued and len(entries.columns) == 1:
        numbers(entries, next(iter(entries.columns)))  # names the line that is at fault
    raise _no_score_column(entries, valued)


def _no_score_column(entries: WordTable, valued: list[str]) -> InputError:
    likely = [name for name in valued if re.search("mean|score|valence|average", name.lower())]
    example = f', such as score="{likely[0]}"' if likely else ""
    return InputError(
        f"{entries.path}: cannot tell which column holds the scores, of "
        f"{listed(valued or entries.columns, 12)}. Name it with score={example}."
    )


def _years_as_flags(values: np.ndarray) -> np.ndarray:
    """Loughran and McDonald give the year in which a word was added, or minus that of removal."""
    return np.where((abs(values) > 1900) & (abs(values) < 2100), values > 0, values)


def _flag(cell: str) -> float:
    if cell.lower() in {*BLANK, "false", "no"}:
        return 0
    value = signed_value(cell)
    return 1 if cell.lower() in POLES or math.isnan(value) else value


def _scores_from_name(entries: WordTable) -> tuple[np.ndarray, str, bool]:
    """A bare list, such as negative-words.txt."""
    named = set(re.findall("positive|negative", entries.path.name.lower()))
    if len(named) != 1:
        raise InputError(
            f"{entries.path} needs two columns: the words, and their scores or polarities."
        )
    return np.full(len(entries.lines), POLES[named.pop()]), "the file's name", True
