"""Plain text files as documents: lines, paragraphs or whole files, and COHA's layout."""

import re
from collections.abc import Iterator
from itertools import chain, groupby, islice, pairwise
from pathlib import Path

from socialsent_lib.reading.streams import RECORD_LIMIT, chunks, lines, too_long, whole_text

UNITS = ("line", "paragraph", "file")
_COHA_NAME = re.compile(r"(fic|mag|news|nf|acad|tvm)_(\d{4})_\d+\.txt(\.\w+)?", re.IGNORECASE)
_COHA_ID = re.compile(r"\A\s*(@@|##)\d+")
_COHA_CLITIC = re.compile(r" (n't|'s|'re|'ve|'ll|'d|'m)\b")


def coha_metadata(path: Path) -> dict[str, str]:
    found = _COHA_NAME.fullmatch(path.name)
    return {"genre": found[1].lower(), "year": found[2]} if found else {}


def is_hard_wrapped(sample: list[str]) -> bool:
    """Prose set to a margin: lines fill it, break in mid-sentence, and blank lines part them."""
    stripped = [line.strip() for line in sample]
    inner = [line for line, following in pairwise(stripped) if line and following]
    if len(inner) < 2 or all(stripped):
        return False
    margin = sorted(map(len, inner))[int(0.9 * len(inner))]
    full = sum(len(line) >= 0.75 * margin and line[-1] not in ".!?" for line in inner)
    return 40 <= margin <= 130 and full >= 0.5 * len(inner)


def _paragraphs(stream: Iterator[str], path: Path) -> Iterator[str]:
    for filled, group in groupby(stream, lambda line: bool(line.strip())):
        paragraph, size = [], 0
        for line in group:
            paragraph.append(line)
            size += len(line)
            if size > RECORD_LIMIT:
                raise too_long(path)
        if filled:
            yield "\n".join(paragraph)


def documents(path: Path, unit: str | None, encoding: str | None) -> tuple[str, Iterator[str]]:
    """The unit that was used, and the file's documents."""
    if coha_metadata(path):  # COHA writes "do n't"
        text = _COHA_ID.sub("", whole_text(path, encoding))
        return "file", iter([_COHA_CLITIC.sub(r"\1", text)])
    if unit == "file":
        return unit, iter([whole_text(path, encoding)])
    stream = lines(path, encoding)
    sample = next(chunks(islice(stream, 3000), len), [])
    unit = unit or ("paragraph" if is_hard_wrapped(sample) else "line")
    stream = chain(sample, stream)
    return unit, _paragraphs(stream, path) if unit == "paragraph" else stream
