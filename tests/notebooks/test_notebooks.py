import json
import os
import re

import nbformat
import papermill
import pytest
import yaml

import socialsent_lib as ss
from notebooks.support.index import findings
from notebooks.support.run import execute

QUICK_START = "notebooks/00_induce_a_lexicon.ipynb"
SMALL = {
    "01_recreate_known_lexicons": {"domain": "twitter", "share": 0.1},
    "02_reddit_communities": {"share": 0.1, "draws": 1, "largest": 2},
    "03_historical_change": {"share": 0.1, "shuffles": 1},
    "08_are_the_differences_real": {"share": 0.3, "splits": 1, "draws": 1},
    "04_amharic_expansion": {"share": 0.1},
    "05_what_matters": {"names": "movies twitter", "share": 0.1, "draws": 1},
    "06_speed": {
        "share": 0.02,
        "large_tokens": 1_000_000,
        "groups_of_largest": 3,
        "yardstick": "",
        "sizes": {"large": 6000},
    },
}


def test_the_quick_start_on_a_users_corpus_keeps_an_earlier_run(root, reviews_file, tmp_path):
    folder, given = tmp_path / "run", {"corpus": str(reviews_file)}
    execute(root / QUICK_START, given, folder)
    assert ss.load_lexicon(folder / "lexicon.csv").provenance["documents"] == 5000
    assert len(list(folder.glob("*.png"))) == 4
    assert list(json.loads((folder / "manifest.json").read_text())["data"]) == ["reviews.csv"]
    earlier = {path: path.read_bytes() for path in folder.iterdir()}

    given |= {"positive": "superb, charm*", "negative": ["dreary", "grim"], "output": str(folder)}
    papermill.execute_notebook(root / QUICK_START, None, given, progress_bar=False)
    assert {path: path.read_bytes() for path in earlier} == earlier
    seeds = ss.load_lexicon(folder / "run_2/lexicon.csv").table.query("seed").index
    assert set(seeds) == {"superb", "charming", "dreary", "grim"}
    assert "charm*" in (folder / "run_2/report.html").read_text("utf-8")


@pytest.mark.parametrize("name", SMALL)
def test_each_notebook_on_small_parameters(name, root, mirror, tmp_path):
    folder = tmp_path / "run"
    execute(root / f"notebooks/{name}.ipynb", SMALL[name], folder)
    assert findings(folder / f"{name}.ipynb") or (folder / "claims.csv").exists()
    assert list(folder.glob("*.png")) and list(folder.glob("*.csv"))


@pytest.mark.skipif(not os.environ.get("SOCIALSENT_TEST_MODELS"), reason="needs a real model")
def test_a_prior_helps_a_small_corpus(mirror, cells_until):
    found = cells_until("09_small_corpora_and_languages", "by_size", domains="kitchen")["by_size"]
    general, rated = (found.loc[truth, "100,000"] for truth in ("Inquirer", "ratings"))
    assert general["both"] > 93 > 80 > general["blend"]
    assert rated["both"] > rated["prior"] + 5


def test_notebooks_are_stored_without_outputs(root):
    cells = [c for path in root.glob("notebooks/*.ipynb") for c in nbformat.read(path, 4).cells]
    assert cells and not any(cell.get("outputs") for cell in cells)


def test_every_run_has_results_that_name_no_machine_path(root):
    for name in yaml.safe_load((root / "notebooks/runs.yaml").read_text()):
        assert (root / "results" / name / "manifest.json").exists()
        for path in (root / "results" / name).iterdir():
            assert not re.search(rb'[\s"\'(]/(tmp|home|root|work|Users)/', path.read_bytes()), path
