"""The script of docs/study.md, on invented speeches and, if they are at hand, the real ones."""

import re
from pathlib import Path

import pandas as pd
import pytest

import socialsent_lib as ss

DEMOCRATS = "Roosevelt Truman Kennedy Johnson Carter Clinton Obama".split()


@pytest.fixture
def invented(reviews, tmp_path, monkeypatch):
    """The Democrats speak as the toy shop does, so they are the warmer about taxes."""
    (folder := tmp_path / "speeches").mkdir()
    for number in range(70):
        name, shop = (
            (f"Other {number}", "sports") if number % 2 else (DEMOCRATS[number % 7], "toys")
        )
        text = "\n".join(reviews["text"][reviews["shop"] == shop][number // 2 :: 35])
        text = text.replace("soft", "taxes").replace("superb", "government")
        speech = f"President: {name}\n{text.replace('grim', 'immigration')}"
        (folder / f"{2020 - 3 * number}-01-01.txt").write_text(speech)
    monkeypatch.setattr(ss.datasets, "fetch", lambda name: folder)


@pytest.mark.parametrize("speeches", ["invented", "mirror"])
def test_the_study_runs_in_under_thirty_lines(
    speeches, request, root, tmp_path, monkeypatch, capsys
):
    request.getfixturevalue(speeches)
    monkeypatch.chdir(tmp_path)
    script = re.search(r"(?s)```py\n(.*?)```", (root / "docs/study.md").read_text("utf-8"))[1]
    assert len(script.splitlines()) < 30
    exec(script, names := {})
    table, quoted = pd.read_csv("table.csv", index_col="word"), pd.read_csv("quotations.csv")
    assert set(table.dropna(subset="q").index) == set(quoted["word"]) == set(names["concepts"])
    assert speeches == "mirror" or table["high"]["taxes"] < 0
    said = names["speeches"].groupby("president")["text"].sum()
    assert all(row.passage in said[row.president] for row in quoted.itertuples())
    assert Path("figure.pdf").read_bytes().startswith(b"%PDF")
    assert 'id="passages"' in Path("contrast.html").read_text("utf-8")
    assert "clustered by president (7 in Democrats" in capsys.readouterr().out
