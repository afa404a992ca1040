import numpy as np
import pandas as pd
import pytest

import socialsent_lib as ss
from socialsent_lib.storage import check_not_input, csv_text

WRITERS = {
    "lexicon.csv": lambda lexicon, path, force: lexicon.save(path, force=force),
    "export.tsv": lambda lexicon, path, force: lexicon.export(path, force=force),
    "vader.txt": lambda lexicon, path, force: lexicon.export(path, "vader", force=force),
    "space": lambda lexicon, path, force: lexicon.space.save(path, force=force),
}


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("content", ["id,text\n1,my corpus\n", "word,score\ngood,2", "a\t1.5\t0.2"])
def test_only_an_earlier_result_is_replaced_without_force(lexicon, tmp_path, name, content):
    path = tmp_path / name
    path.write_text(content)
    with pytest.raises(ss.InputError, match="force=True"):
        WRITERS[name](lexicon, path, False)
    assert path.read_text() == content and list(tmp_path.iterdir()) == [path]
    WRITERS[name](lexicon, path, True)
    WRITERS[name](lexicon, path, False)
    assert path.stat().st_size > 500


def test_a_companion_is_never_replaced_by_anything_else(lexicon, tmp_path):
    lexicon.save(tmp_path / "x.csv")
    with pytest.raises(ss.InputError, match="companion"):
        lexicon.export(tmp_path / "x.socialsent.json", force=True)
    assert ss.load_lexicon(tmp_path / "x.csv").evidence.words


def test_an_input_is_known_however_it_is_spelt(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "r.csv").write_text("text")
    (tmp_path / "link.csv").symlink_to("r.csv")
    for spelling in ("~/r.csv", "./r.csv", "link.csv", "~/*.csv"):
        with pytest.raises(ss.InputError, match="overwrite the input"):
            check_not_input(tmp_path / "r.csv", [None, spelling])


def test_csv_text_is_what_pandas_writes():
    table = pd.DataFrame(
        {
            "a, b": ['say "no"', "two\nlines", None, "ቤት"],
            "real": [1.0, -0.25, np.nan, -np.inf],
            "small": np.array([0.1, 2, -3, 1e-30], np.float32),
            "whole": pd.array([1, None, -(2**60), 0], "Int64"),
            "truth": [True, False, True, False],
            "day": pd.to_datetime(["2001-02-03", None, "1999-12-31", "2020-01-01"]),
            "kind": pd.Categorical(["x", "y,", None, "x"]),
            "mixed": [-1e-7, [1, 2], "-5", None],
        }
    )
    for part in (table, table[:0], table[["a, b"]]):
        assert "".join(csv_text(part)) == part.to_csv(index=False, lineterminator="\n")
    formulas = pd.DataFrame({"=a": ["=1,2", "'+x", "\rb", "a=b"]})
    assert "".join(csv_text(formulas)) == "'=a\n\"'=1,2\"\n''+x\n\"'\rb\"\na=b\n"
