"""Plain text files as documents: lines, paragraphs or whole files, and COHA's layouts."""

import re
from collections.abc import Collection, Iterator
from itertools import chain, groupby, pairwise
from pathlib import Path

from socialsent_lib.reading.sheets import column_key
from socialsent_lib.reading.streams import chunks, joined, split_lines

UNITS = ("line", "paragraph", "file")
_COHA_NAME = re.compile(r"(?i)(?:wlp_)?(fic|mag|news|nf|acad|tvm)_(\d{4})_\d+\.txt(\.\w+)?")
_COHA_ID = re.compile(r"\A\s*(@@|##)\d+")
_COHA_CLITIC = re.compile(r" (n't|'s|'re|'ve|'ll|'d|'m)\b", re.IGNORECASE)
_PAGE = re.compile(r"(?i)\s*<(!doctype html|html)(?!.*</html>.*<html)")
_JSON = re.compile(r'''\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*"[^\n]*"\s*,\s*"''')


def coha_metadata(path: Path) -> dict[str, str]:
    found = _COHA_NAME.fullmatch(path.name)
    return {"genre": found[1].lower(), "year": found[2]} if found else {}


def _coha_text(text: str) -> str:
    """A tagged file has a word a line, followed by its lemma and its part of speech."""
    if text.count("\t") > text.count("\n") / 2:
        text = " ".join(line.split("\t")[-3:][0] for line in text.split("\n") if line)
    return _COHA_CLITIC.sub(r"\1", _COHA_ID.sub("", text))  # COHA writes "do n't"


def is_json(start: str) -> bool:
    return bool(_JSON.match(start[:2000]))


def has_header(start: str, names: Collection[str]) -> bool:
    """Whether a text opens with a row of column names, of which one is among `names`."""
    first, _, rest = start[:2000].lstrip().partition("\n")
    cells = [cell.strip('"') for cell in re.split(r"[\t|]|[,;](?! )", first)]
    is_short = len(cells) > 1 and all(cell.count(" ") < 3 for cell in cells)
    return is_short and bool(rest) and any(column_key(cell) in names for cell in cells)


def has_even_tabs(start: str) -> bool:
    rows = [line.strip() for line in start[:20_000].split("\n")[:-1] if line.strip()]
    tabs = {row.count("\t") for row in rows}
    return len(rows) > 1 and len(tabs) == 1 and 0 not in tabs


def is_hard_wrapped(sample: list[str]) -> bool:
    """Prose set to a margin: lines fill it, break in mid-sentence, and blank lines part them."""
    stripped = [line.strip() for line in sample]
    inner = [line for line, following in pairwise(stripped) if line and following]
    if len(inner) < 2 or all(stripped):
        return False
    margin = sorted(map(len, inner))[int(0.9 * len(inner))]
    full = sum(len(line) >= 0.75 * margin and line[-1] not in ".!?" for line in inner)
    return 40 <= margin <= 130 and full >= 0.5 * len(inner)


def documents(
    blocks: Iterator[str], path: Path, unit: str | None
) -> tuple[str, Iterator[list[str]]]:
    """The unit that was used, and the file's documents in chunks."""
    if coha_metadata(path):
        return "file", iter([[_coha_text(joined(blocks, path))]])
    if unit == "file":
        return unit, iter([[joined(blocks, path)]])
    parts = split_lines(blocks, path)
    first = next(parts, [])
    parts = chain([first], parts)
    if unit is None and _PAGE.match("".join(first[:20])):  # its scripts would be cut into lines
        return "file", iter([[joined(chain.from_iterable(parts), path, "\n")]])
    if unit == "line" or (unit is None and not is_hard_wrapped(first[:3000])):
        return "line", filter(None, parts)
    groups = groupby(chain.from_iterable(parts), lambda line: bool(line.strip()))
    return "paragraph", chunks((joined(group, path, "\n") for full, group in groups if full), len)
