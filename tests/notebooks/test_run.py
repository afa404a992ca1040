import json
from pathlib import Path

import nbformat
import papermill
import pytest
import yaml

import socialsent_lib as ss
from notebooks.support.run import execute, reproduce


@pytest.fixture
def toy_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notebooks").mkdir()
    cells = [
        nbformat.v4.new_code_cell("needs = ''\noutput = ''", metadata={"tags": ["parameters"]}),
        nbformat.v4.new_code_cell("print('an aside')"),
        nbformat.v4.new_code_cell("print('a <b> won')", metadata={"tags": ["finding"]}),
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
    index = Path("results/README.md").read_text()
    assert "## two" in index and r"- a \<b> won" in index and "aside" not in index
    assert sorted(path.name for path in Path("results").iterdir()) == ["README.md", "one", "two"]


def test_two_runs_share_the_cores_and_the_timed_one_comes_last_with_all(toy_runs, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    last = {"notebook": "n.ipynb", "parameters": {"needs": "results/two/manifest.json"}}
    runs = {"speed": last, "one": {"notebook": "n.ipynb"}, "two": {"notebook": "n.ipynb"}}
    Path("notebooks/runs.yaml").write_text(yaml.safe_dump(runs, sort_keys=False))
    reproduce([])
    manifests = (json.loads(Path("results", name, "manifest.json").read_text()) for name in runs)
    assert [manifest["threads"] for manifest in manifests] == [2, 1, 1]
