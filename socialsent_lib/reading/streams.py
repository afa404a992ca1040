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
from pathlib import Path
from typing import IO, Any, TypeVar

from charset_normalizer import from_bytes

from socialsent_lib.messages import InputError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Item = TypeVar("Item")
RECORD_LIMIT = 64 * 2**20
_CHUNK_SIZE, _CHUNK_ROWS = 4 * 2**20, 50_000
_BLOCK = 2**20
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
    # In UTF-16 a block ends half-way through its last line break.
    sample = block[:-1] if len(block) % 2 and block.endswith(b"\n") else block
    found = from_bytes(
        sample, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False
    ).best()
    if found is None:
        raise InputError(
            f"{path} is not UTF-8, UTF-16 or Windows-1252 text. Name its encoding with --encoding."
        )
    return found.encoding


def text_blocks(path: Path, encoding: str | None = None, errors: str = "strict") -> Iterator[str]:
    """The text, with \\n for every line break. The first block past ASCII settles the encoding."""
    try:
        decoder = codecs.getincrementaldecoder(encoding)(errors) if encoding else None
    except LookupError:
        raise InputError(f"--encoding {encoding}: no such encoding. Try cp1251, say.") from None
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    with open_bytes(path) as stream:
        while True:
            block = stream.read(_BLOCK) + stream.readline(RECORD_LIMIT)
            if len(block) >= RECORD_LIMIT + _BLOCK and b"\r" not in block:
                raise too_long(path)
            if decoder is None and not block.isascii():
                encoding = _encoding_of(block, path)
                decoder = codecs.getincrementaldecoder(encoding)()
            try:
                text = decoder.decode(block, not block) if decoder else block.decode("ascii")
            except UnicodeError as error:
                raise InputError(
                    f"{path} is not {encoding} text throughout ({error}). "
                    "Save it as UTF-8, or name its encoding with --encoding."
                ) from error
            if text.count("\0", 0, 400) > 2:
                raise InputError(
                    f"{path} is not a text file. If it is UTF-16, try --encoding utf-16-le."
                )
            yield newlines.decode(text, not block).replace("\ufeff", "")
            if not block:
                return


def lines(path: Path, encoding: str | None = None, errors: str = "strict") -> Iterator[str]:
    """Each line without its line break."""
    rest = ""
    for block in text_blocks(path, encoding, errors):
        text = rest + block
        *whole, rest = text.split("\n")
        if len(text) > RECORD_LIMIT and max(map(len, [*whole, rest])) > RECORD_LIMIT:
            raise too_long(path)
        yield from whole
    if rest:
        yield rest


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


def whole_text(path: Path, encoding: str | None = None) -> str:
    blocks, size = [], 0
    for block in text_blocks(path, encoding):
        blocks.append(block)
        size += len(block)
        if size > RECORD_LIMIT:
            raise too_long(path)
    return "".join(blocks)
