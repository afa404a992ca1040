"""Where a notebook puts its tables, figures and claims."""

from pathlib import Path
from typing import TypeVar

import pandas as pd

from socialsent_lib.plots.canvas import Plot
from socialsent_lib.storage import save_table

Table = TypeVar("Table", pd.DataFrame, pd.Series)


class Outputs:
    """Each method saves its argument and hands it back, for the notebook to show."""

    def __init__(self, folder: str) -> None:
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self._claims: list[dict[str, str]] = []
        pd.set_option(
            "display.max_rows", 90, "display.max_columns", 30, "display.max_colwidth", 130
        )

    def table(self, name: str, table: Table, digits: int = 2) -> Table:
        save_table(pd.DataFrame(table).round(digits + 2), self.folder / f"{name}.csv")
        return table.round(digits)

    def figure(self, name: str, figure: Plot) -> Plot:
        figure.savefig(self.folder / f"{name}.png")
        return figure

    def claim(self, claim: str, paper: str, ours: str, data: str) -> None:
        self._claims.append({"claim": claim, "paper": paper, "ours": ours, "data": data})

    def claims(self) -> pd.DataFrame:
        return self.table("claims", pd.DataFrame(self._claims).set_index("claim"))
