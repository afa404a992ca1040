"""results/README.md, gathered from the executed notebooks."""

import csv
import json
import re
from pathlib import Path

import nbformat

from socialsent_lib.storage import from_cell, whole_file

_INTRODUCTION = """# Results

`make reproduce` writes this page from the executed notebooks. Under each run are the findings that
its notebook printed and, where a paper gives figures, those figures beside ours."""


def findings(notebook: Path) -> list[str]:
    """The lines printed by the cells that are tagged `finding`."""
    return [
        line
        for cell in nbformat.read(notebook, 4).cells
        if "finding" in cell.metadata.get("tags", [])
        for output in cell.outputs
        if output.get("name") == "stdout"
        for line in output.text.splitlines()
        if line.strip()
    ]


def _escaped(text: str) -> str:
    return re.sub(r"([\\|*<\[])", r"\\\1", text)


def _markdown_table(path: Path) -> list[str]:
    with path.open(encoding="utf-8", newline="") as file:
        header, *rows = ([_escaped(from_cell(cell)) for cell in row] for row in csv.reader(file))
    return [f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows]]


def write_index(results: Path, names: list[str]) -> None:
    lines = [_INTRODUCTION]
    for folder in (results / name for name in names):
        if not (folder / "manifest.json").exists():
            continue
        manifest = json.loads((folder / "manifest.json").read_text("utf-8"))
        notebook = Path(manifest["notebook"]).name
        lines += [
            f"\n## {folder.name}\n",
            f"[{notebook}]({folder.name}/{notebook}) ran in {manifest['seconds']:.0f} s.\n",
            *(f"- {_escaped(line)}" for line in findings(folder / notebook)),
        ]
        if (folder / "claims.csv").exists():
            lines += ["", *_markdown_table(folder / "claims.csv")]
    with whole_file(results / "README.md") as partial:
        partial.write_text("\n".join(lines) + "\n", "utf-8")
