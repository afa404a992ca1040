"""One sheet of an Excel or OpenDocument workbook, as rows of values."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from socialsent_lib.messages import InputError, listed
from socialsent_lib.reading.streams import open_bytes

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_ABOUT = re.compile(r"read ?me|about|info|documentation|code ?book|legend", re.IGNORECASE)


def _chosen(sheets: dict[str, Any], asked: str | None, path: Path) -> str:
    if asked is not None:
        for name in sorted(sheets, key=lambda name: name != asked):
            if name.strip().casefold() == asked.strip().casefold():
                return name
        raise InputError(f"{path}: no sheet named {asked!r}. Its sheets are {listed(sheets)}.")
    data = [name for name in sheets if sheets[name].height > 1 and not _ABOUT.fullmatch(name)]
    first, *others = (
        data or [name for name in sheets if sheets[name].height] or [next(iter(sheets))]
    )
    if others:
        raise InputError(
            f"{path} has several sheets of data: {listed([first, *others])}. "
            f'Choose one, as with sheet="{first}".'
        )
    return first


def workbook_rows(
    path: Path, sheet: str | None, choices: set[str], skipped: Counter[str]
) -> Iterator[list[Any]]:
    from python_calamine import CalamineWorkbook

    with open_bytes(path) as stream:
        content = io.BytesIO(stream.read())
    try:
        book = CalamineWorkbook.from_filelike(content)
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names
        }
        name = _chosen(sheets, None if sheet is None else str(sheet), path)
        rows = sheets[name].to_python(skip_empty_area=False)
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in the parser is not an Exception
        raise InputError(
            f"{path} is damaged, or is not an Excel workbook ({error}). Open it and save it again."
        ) from error
    choices.add(f"sheet {name!r}")
    skipped["other sheets"] += sum(bool(sheets[other].height) for other in sheets if other != name)
    left = (sheets[name].start or (0, 0))[1]
    return (row[left:] for row in rows)
