"""Paths, folders and globs -> the files to read, in a fixed order."""

import glob
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote

from socialsent_lib.messages import InputError, listed
from socialsent_lib.reading.streams import extension
from socialsent_lib.reading.workbooks import WORKBOOKS
from socialsent_lib.storage import PathLike

_FORMATS = {
    **dict.fromkeys([".txt", ".text", ".md"], "text"),
    **dict.fromkeys([".html", ".htm"], "html"),
    **dict.fromkeys([".csv", ".tsv", ".tab", *WORKBOOKS], "sheet"),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "json"),
    ".parquet": "parquet",
}
_UNREADABLE = {".pdf", ".doc", ".docx", ".odt", ".rtf", ".zip", ".tar", ".tgz"}
_ABOUT = re.compile(
    r"(?i:read[_ ]?me([-_ .].*)?|(licen[cs]e|copying|changelog|citation)(\.\w+)?)"
    r"|(?i:(metadata|manifest|codebook|datapackage|dataset_info)\.(csv|tsv|xlsx|json|txt))"
    r"|(LICEN[CS]E|NOTICE|AUTHORS|CONTRIBUTING)([-_.].*)?"
)
_HIDDEN = re.compile(
    r"\.|~\$|__MACOSX|Thumbs\.db|desktop\.ini"
    r"|_(SUCCESS|(common_|spark_)?metadata|temporary|delta_log|(started|committed)_\d+)$"  # Spark's
)


@dataclass(frozen=True)
class File:
    path: Path
    name: str  # below the folder that all the files share, so no machine's path is recorded
    in_folder: bool  # found by naming its folder

    @property
    def format(self) -> str | None:
        """None where the name does not tell, as with Pushshift's RC_2014-01.zst."""
        return _FORMATS.get(extension(self.path))

    @property
    def partitions(self) -> dict[str, str]:
        """The columns that a partitioned table keeps in its folders' names, as in year=2020/."""
        folders = takewhile(lambda name: "=" in name[1:], reversed(self.path.parts[:-1]))
        pairs = (name.replace("__HIVE_DEFAULT_PARTITION__", "").split("=", 1) for name in folders)
        return {key: unquote(value) for key, value in pairs}


def _is_aside(name: str, skipped: Counter[str]) -> bool:
    if _HIDDEN.match(name):
        skipped["hidden or system files"] += 1
    elif _ABOUT.fullmatch(name):
        skipped["README, licence or metadata files"] += 1
    else:
        return False
    return True


def _below(folder: Path, seen: set[Path], skipped: Counter[str]) -> Iterator[Path]:
    if (real := folder.resolve()) in seen:
        skipped["links to folders already read"] += 1
        return
    seen.add(real)
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: (entry.is_symlink(), entry.name))
    except OSError as error:
        raise InputError(f"{folder}: {str(error.strerror).lower()}.") from error
    is_convokit = any(entry.name in ("utterances.jsonl", "utterances.json") for entry in entries)
    for entry in entries:
        path = folder / entry.name
        if _is_aside(entry.name, skipped):
            continue
        if entry.is_symlink() and not os.path.exists(path):  # noqa: PTH110
            skipped["broken links"] += 1
        elif entry.is_dir():
            yield from _below(path, seen, skipped)
        elif is_convokit and path.stem != "utterances":
            skipped["files beside ConvoKit's utterances"] += 1
        elif entry.is_file() and ((suffix := extension(path)) in _FORMATS or not suffix):
            yield path
        else:
            skipped["files of other formats"] += 1


def _matches(pattern: PathLike) -> list[str]:
    given = os.path.expanduser(pattern)  # noqa: PTH111
    if os.path.exists(given):  # noqa: PTH110 (Path.exists raises on a very long name)
        return [given]
    if found := sorted(filter(os.path.exists, glob.glob(given, recursive=True))):  # noqa: PTH207
        return found
    is_text = " " in given or "." not in given
    hint = " (In Python, a text itself goes in a list.)" if is_text else ""
    raise InputError(f"{given[:200]}: no such file or folder.{hint}")


def find_files(patterns: Sequence[PathLike], skipped: Counter[str]) -> list[File]:
    found: dict[Path, bool] = {}
    seen: set[Path] = set()
    paths = [Path(os.path.abspath(m)) for given in patterns for m in _matches(given)]  # noqa: PTH100
    for path in paths:
        if len(paths) > 1 and _is_aside(path.name, skipped):
            continue
        if path.is_dir():
            for inner in sorted(_below(path, seen, skipped)):
                found.setdefault(inner, True)
        elif extension(path) in _UNREADABLE:
            raise InputError(
                f"{path}: {extension(path)} files cannot be read. Unpack it, or save it as "
                ".txt, .csv or .xlsx."
            )
        else:
            found[path] = False
    if not found:
        raise InputError(
            f"{listed(patterns, 3)} holds no file that can be read. "
            f"The formats are {listed(_FORMATS)}."
        )
    root = len(Path(os.path.commonpath([path.parent for path in found])).parts)
    return [File(path, "/".join(path.parts[root:]), inside) for path, inside in found.items()]
