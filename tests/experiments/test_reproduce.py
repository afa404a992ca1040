import json
import re
from pathlib import Path

import nbformat
import papermill
import pytest
import yaml

import socialsent_lib as ss
from notebooks.support.run import execute, reproduce

SMALL = {
    "01_recreate_known_lexicons": {"domain": "twitter", "share": 0.1},
    "02_reddit_communities": {"share": 0.1, "splits": 1, "draws": 1, "largest": 2},
    "03_historical_change": {"share": 0.1, "splits": 1, "shuffles": 1},
    "04_amharic_expansion": {"share": 0.1},
    "05_what_matters": {"names": "movies twitter", "share": 0.1, "draws": 1},
    "06_speed": {"share": 0.02, "repeats": 1, "large_tokens": 3_000_000, "yardstick": ""},
}


def test_the_quick_start_on_a_users_corpus(root, reviews_file, tmp_path):
    notebook = root / "notebooks/00_induce_a_lexicon.ipynb"
    execute(notebook, {"corpus": str(reviews_file)}, tmp_path / "run")
    assert ss.load_lexicon(tmp_path / "run/lexicon.csv").provenance["documents"] == 5000
    assert len(list(tmp_path.glob("run/*.png"))) == 4
    assert list(json.loads((tmp_path / "run/manifest.json").read_text())["data"]) == ["reviews.csv"]


@pytest.mark.parametrize("name", SMALL)
def test_each_notebook_on_small_parameters(name, root, mirror, tmp_path):
    execute(root / f"notebooks/{name}.ipynb", SMALL[name], tmp_path / "run")
    assert (tmp_path / "run/claims.csv").read_text().count("\n") > 3
    assert list(tmp_path.glob("run/*.png"))


@pytest.fixture
def toy_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notebooks").mkdir()
    cells = [
        nbformat.v4.new_code_cell("needs = ''\noutput = ''", metadata={"tags": ["parameters"]}),
        nbformat.v4.new_code_cell("import os; assert not needs or os.path.exists(needs)"),
    ]
    kernel = {"name": "python3", "language": "python", "display_name": "Python"}
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), "notebooks/n.ipynb"
    )
    runs = {
        "one": {"notebook": "n.ipynb"},
        "two": {"notebook": "n.ipynb", "parameters": {"needs": "x"}},
    }
    Path("notebooks/runs.yaml").write_text(yaml.safe_dump(runs))
    Path("results/two").mkdir(parents=True)
    Path("results/two/earlier").touch()


def test_a_failure_keeps_earlier_results_and_the_next_pass_goes_on(toy_runs, capsys):
    with pytest.raises(ss.InputError, match="Did you mean 'needs'"):
        execute(Path("notebooks/n.ipynb"), {"neds": 1}, Path("results/two"))
    with pytest.raises(papermill.PapermillExecutionError):
        reproduce([])
    assert [path.name for path in Path("results/two").iterdir()] == ["earlier"]
    Path("x").touch()
    reproduce([])
    assert "one: kept" in capsys.readouterr().out
    assert "## two" in Path("results/README.md").read_text()
    assert sorted(path.name for path in Path("results").iterdir()) == ["README.md", "one", "two"]


def test_notebooks_are_stored_without_outputs(root):
    cells = [c for path in root.glob("notebooks/*.ipynb") for c in nbformat.read(path, 4).cells]
    assert cells and not any(cell.get("outputs") for cell in cells)


def test_every_run_has_results_that_name_no_machine_path(root):
    for name in yaml.safe_load((root / "notebooks/runs.yaml").read_text()):
        assert (root / "results" / name / "manifest.json").exists()
        for path in (root / "results" / name).iterdir():
            assert not re.search(rb'[\s"\'(]/(tmp|home|root|work|Users)/', path.read_bytes()), path
