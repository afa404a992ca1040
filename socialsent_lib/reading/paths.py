"""Paths, folders and globs -> the files to read, in a fixed order."""

import glob
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from socialsent_lib.messages import InputError, listed
from socialsent_lib.reading.streams import extension
from socialsent_lib.storage import PathLike

_FORMATS = {
    **dict.fromkeys([".txt", ".text", ".md", ".html", ".htm"], "text"),
    **dict.fromkeys([".csv", ".tsv", ".tab", ".xlsx", ".xlsm"], "sheet"),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "json"),
    ".parquet": "parquet",
}
_UNREADABLE = {".pdf", ".doc", ".docx", ".odt", ".rtf", ".xls", ".ods", ".zip", ".tar", ".tgz"}


@dataclass(frozen=True)
class File:
    path: Path
    name: str  # below the folder that all the files share, so no machine's path is recorded
    in_folder: bool  # found by naming its folder

    @property
    def format(self) -> str | None:
        """None where the name does not tell, as with Pushshift's RC_2014-01.zst."""
        return _FORMATS.get(extension(self.path))


def _hidden(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX")) or name in {"Thumbs.db", "desktop.ini"}


def _in_folder(folder: Path, skipped: Counter[str]) -> list[Path]:
    if (folder / "utterances.jsonl").is_file():  # ConvoKit: the other files are its indexes
        return [folder / "utterances.jsonl"]
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _hidden(name)]
        found += [Path(parent, name) for name in names if not _hidden(name)]
    known = sorted(path for path in found if extension(path) in {"", *_FORMATS})
    if not known:
        raise InputError(
            f"{folder} holds no file that can be read. The formats are {listed(_FORMATS)}."
        )
    skipped["files of other formats"] += len(found) - len(known)
    return known


def find_files(patterns: Sequence[PathLike], skipped: Counter[str]) -> list[File]:
    found: dict[Path, bool] = {}
    for pattern in patterns:
        given = os.path.expanduser(pattern)  # noqa: PTH111
        matches = (
            [given]
            if os.path.exists(given)  # noqa: PTH110 (Path.exists raises on a very long name)
            else sorted(glob.glob(given, recursive=True))  # noqa: PTH207
        )
        if not matches:
            hint = (
                " (In Python, a text itself goes in a list.)"
                if " " in given or "." not in given
                else ""
            )
            raise InputError(f"{given[:200]}: no such file or folder.{hint}")
        for path in map(Path, matches):
            if path.is_dir():
                for inner in _in_folder(path, skipped):
                    found.setdefault(Path(os.path.abspath(inner)), True)  # noqa: PTH100
            elif extension(path) in _UNREADABLE:
                raise InputError(
                    f"{path}: {extension(path)} files cannot be read. Unpack it, or save it as "
                    ".txt, .csv or .xlsx."
                )
            elif len(matches) == 1 or not _hidden(path.name):
                found[Path(os.path.abspath(path))] = False  # noqa: PTH100
    root = len(Path(os.path.commonpath([path.parent for path in found])).parts)
    return [File(path, "/".join(path.parts[root:]), inside) for path, inside in found.items()]
