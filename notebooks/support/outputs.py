"""The folder in which a notebook keeps its tables and figures."""

import logging
import re
from pathlib import Path
from typing import TypeVar

import pandas as pd
from IPython import get_ipython
from matplotlib.figure import Figure

from socialsent_lib.storage import save_table

Table = TypeVar("Table", pd.DataFrame, pd.Series)


class _OnceACell(logging.Filter):
    """A cell that fits fifty lexicons would otherwise name the same missing seed fifty times."""

    def __init__(self) -> None:
        super().__init__()
        self.said: set[tuple[int, str]] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        shell = get_ipython()
        if shell is None:
            return True
        message = record.getMessage()  # each random split has its own numbers of clusters
        message = re.sub(r"^(Errors are clustered by .*?):.*", r"\1", message)
        key = shell.execution_count, re.sub(r".*(too few to mean much)", r"\1", message)
        new = key not in self.said
        self.said.add(key)
        return new


_ONCE_A_CELL = _OnceACell()


class Outputs:
    """Each method saves its argument and hands it back, for the notebook to show."""

    def __init__(self, folder: str) -> None:
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        logging.getLogger("socialsent").addFilter(_ONCE_A_CELL)
        pd.set_option(
            "display.max_rows", 90, "display.max_columns", 30, "display.max_colwidth", 130
        )

    def table(self, name: str, table: Table, digits: int = 2) -> Table:
        """Show `digits` decimals and save two more. Columns of whole numbers become integers."""
        save_table(pd.DataFrame(_rounded(table, digits + 2)), self.folder / f"{name}.csv")
        return _rounded(table, digits)

    def figure(self, name: str, figure: Figure) -> Figure:
        figure.savefig(self.folder / f"{name}.png")
        return figure


def _rounded(table: Table, digits: int) -> Table:
    if isinstance(table, pd.DataFrame):
        return table.apply(_rounded, digits=digits) if len(table) else table
    table = table.infer_objects()
    if not pd.api.types.is_float_dtype(table):
        return table
    whole = table.notna().any() and (table.dropna() % 1 == 0).all()
    return table.astype("Int64") if whole else table.astype(float).round(digits)
