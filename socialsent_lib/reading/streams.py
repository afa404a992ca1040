"""A file, compressed or not, as a stream of bytes, lines or chunks."""

import bz2
import codecs
import gzip
import io
import lzma
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any, TypeVar

from socialsent_lib.messages import InputError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Item = TypeVar("Item")
RECORD_LIMIT = 64 * 2**20
_CHUNK_SIZE, _CHUNK_ROWS = 4 * 2**20, 50_000
_BLOCK = 2**20
# What Notepad and Excel write around the world. Rarer candidates win by chance in short files.
_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman",
    "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp874", "cp932", "cp949",
    "gb18030", "big5", "euc-jp", "koi8-r",
)  # fmt: skip
_OPENERS: dict[str, Callable[[Path], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    # Pushshift's dumps declare a 2 GiB window.
    ".zst": lambda path: zstd.open(path, options={zstd.DecompressionParameter.window_log_max: 31}),
}


def extension(path: Path) -> str:
    """The suffix that names the format, under any compression: '.csv' for a.CSV.gz."""
    inner = path.with_suffix("") if path.suffix.lower() in _OPENERS else path
    return inner.suffix.lower()


def too_long(path: object) -> InputError:
    return InputError(
        f"{path}: one record is over the limit of {RECORD_LIMIT // 2**20} MB. "
        "Split it into lines or into several files."
    )


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    opener = _OPENERS.get(path.suffix.lower(), lambda plain: plain.open("rb"))
    try:
        with opener(path) as stream:
            yield stream
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise InputError(f"{path}: {str(error.strerror).lower()}.") from error
    except (EOFError, OSError, zlib.error, lzma.LZMAError, zstd.ZstdError) as error:
        raise InputError(f"{path} is cut short or damaged ({error}). Get a whole copy.") from error


def _encoding_of(block: bytes, path: Path) -> str:
    from chardet import detect

    found = detect(block, max_bytes=len(block), include_encodings=_ENCODINGS)["encoding"]
    if found is None:
        raise InputError(f"{path} is not a text file. If it is one, name its encoding=.")
    return found


def _decoder(encoding: str, errors: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # refuses codecs such as hex, which are not for text
        return codecs.getincrementaldecoder(encoding)(errors)
    except (LookupError, ValueError):
        raise InputError(f'No encoding named {encoding!r}. Try encoding="cp1251", say.') from None


def _is_wide(block: bytes) -> bool:
    """English in UTF-16 without a mark is ASCII, with every other byte zero."""
    return 3 * block.count(0, 0, 400) > len(block[:400])


def text_blocks(
    path: Path, encoding: str | None = None, errors: str = "strict", choices: set[str] | None = None
) -> Iterator[str]:
    """The text, with \\n for every line break. The first block past ASCII settles the encoding.

    At the end of the file, the encoding is added to `choices`.
    """
    decoder = _decoder(encoding, errors) if encoding else None
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    with open_bytes(path) as stream:
        while True:
            block = stream.read(_BLOCK) + stream.readline(RECORD_LIMIT)
            if len(block) >= RECORD_LIMIT + _BLOCK and b"\r" not in block:
                raise too_long(path)
            if decoder is None and (not block.isascii() or _is_wide(block)):
                encoding = _encoding_of(block, path)
                decoder = _decoder(encoding, errors)
            try:
                text = decoder.decode(block, not block) if decoder else block.decode("ascii")
            except UnicodeError as error:
                near = getattr(error, "object", b"")[max(0, getattr(error, "start", 0) - 30) :]
                raise InputError(
                    f"{path} is not {encoding} text throughout: see {near[:40]!r}. "
                    "Save it as UTF-8, or name its encoding=."
                ) from error
            if "\r" in text or newlines.getstate()[1]:  # the decoder is slow, and rarely needed
                text = newlines.decode(text, not block)
            yield text.replace("\ufeff", "")
            if not block:
                break
    if choices is not None:
        choices.add(f"encoding {codecs.lookup(encoding or 'utf-8').name.removesuffix('-sig')}")


def split_lines(blocks: Iterable[str], path: Path) -> Iterator[list[str]]:
    """The whole lines of each block, without their line breaks."""
    rest = ""
    for block in blocks:
        text = rest + block
        *whole, rest = text.split("\n")
        if len(text) > RECORD_LIMIT and max(map(len, [*whole, rest])) > RECORD_LIMIT:
            raise too_long(path)
        yield whole
    if rest:
        yield [rest]


def lines(
    path: Path, encoding: str | None = None, errors: str = "strict", choices: set[str] | None = None
) -> Iterator[str]:
    """Each line without its line break."""
    return chain.from_iterable(split_lines(text_blocks(path, encoding, errors, choices), path))


def chunks(items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[list[Item]]:
    """Lists of a few megabytes, so that memory does not grow with the input."""
    chunk, total = [], 0
    for item in items:
        chunk.append(item)
        total += size(item)
        if total >= _CHUNK_SIZE or len(chunk) >= _CHUNK_ROWS:
            yield chunk
            chunk, total = [], 0
    if chunk:
        yield chunk


def joined(blocks: Iterable[str], path: Path, between: str = "") -> str:
    """One record, within the limit."""
    parts, size = [], 0
    for block in blocks:
        parts.append(block)
        size += len(block)
        if size > RECORD_LIMIT:
            raise too_long(path)
    return between.join(parts)


def whole_text(path: Path, encoding: str | None = None) -> str:
    return joined(text_blocks(path, encoding), path)
