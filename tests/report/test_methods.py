import re
from dataclasses import replace

import pytest

import socialsent_lib as ss
from socialsent_lib.lexicon.table import make_table
from socialsent_lib.methods import METHODS
from socialsent_lib.result_files import record_path, save_result


def paragraph(result):
    """It has no gap where the record lacked something, and lists just the works that it cites."""
    text, references = ss.describe(result).split("\n\nReferences\n")
    assert not re.search(r"None|nan\b|[{}\n]|\(\)|  | [,.;:)]|\( |\.\.", text), text
    cited = set(re.findall(r"([A-Z]\w+)(?: et al\.| and \w+) \(?\d{4}", text))
    assert cited | {"The"} == {re.match(r"\w+", line)[0] for line in references.splitlines()}
    return text


def test_a_lexicon_is_described_alike_from_its_file(lexicon, reviews, command, tmp_path):
    text = paragraph(lexicon)
    assert f"{len(reviews):,} documents" in text and f"{len(lexicon):,} words" in text
    assert all(seed in text for seed in lexicon.seed_diagnostics()["seed"])
    assert f"{lexicon.provenance['reliability']:.0%}" in text and "prior" not in text
    assert f"share of {lexicon.weights.share:.0%}" in text and "edited" not in text
    cut = paragraph(replace(lexicon, table=lexicon.table.head(9)))
    assert "edited, and has 9 words" in cut and "self-training" not in cut
    lexicon.save(tmp_path / "l.csv")
    assert command("describe", tmp_path / "l.csv").stdout == ss.describe(lexicon) + "\n"


@pytest.mark.parametrize("method", METHODS)
def test_every_method_has_its_sentence_and_source(method, lexicon):
    settings = {"method": method, "neighbours": 25, "beta": 0.9, "rounds": 200}
    text = paragraph(replace(lexicon, provenance=lexicon.provenance | settings))
    assert re.search(rf"“{method}” (\(.*?\d{{4}}\)|places|runs|adds)", text)


def test_a_prior_is_named_with_its_weight(space, lexicon):
    found = ss.induce(space, prior=lexicon)
    about = found.provenance
    assert f"r = {about['prior']['agreement']:.2f}" in paragraph(found)
    model = about["prior"] | {"kind": "model", "name": "some/model", "revision": "abc"}
    text = paragraph(replace(found, provenance=about | {"prior": model, "reliability": 0}))
    assert "some/model, revision abc (Reimers" in text and "too little" in text


def test_a_custom_axis_says_how_far_it_is_sentiment(space, lexicon, poles, tmp_path):
    own = ss.induce(space, seeds=ss.Seeds(*poles))
    said = f"correlate {own.table['score'].corr(lexicon.table['score']):.2f} with"
    ss.write_report(own, tmp_path / "r.html")
    top = (tmp_path / "r.html").read_text("utf-8").partition("</header>")[0]
    assert all(said in text for text in (repr(own), own._repr_html_(), paragraph(own), top))
    assert "correlate" not in repr(lexicon) + paragraph(lexicon)


def test_other_lexicons_claim_no_more_than_their_record(lexicon, space, root, tmp_path):
    (tmp_path / "few.csv").write_text("word,score\nsuperb,2\ngrim,-1\n")
    text = paragraph(tmp_path / "few.csv")
    assert "existing lexicon (few.csv)" in text and "induced" not in text
    assert "existing lexicon" in paragraph(ss.Lexicon(make_table(["a"], [1])))
    text = paragraph(ss.combine(lexicon, ss.load_lexicon(tmp_path / "few.csv")))
    assert "averaged 2" in text and "blend" in text and "few.csv" in text
    assert "group “toys”" in paragraph(ss.induce_by(space, by="shop")["toys"])
    assert "induced" in paragraph(root / "tests/stored/1/lexicon.csv")


def test_a_contrast_and_trends_state_their_design(space, lexicon, tmp_path):
    design = {"words": {"softness": ["sof*"]}, "lexicon": lexicon}
    changed = {"covariates": ["year"], "least_effect": 0.1, "estimator": ss.Estimator(wide=0)}
    contrast = ss.compare(space, by="shop", groups=("toys", "sports"), **design, **changed)
    text = paragraph(contrast)
    parts = "sports less toys", "for year", "softness: sof*", "than 0.1", "wide=0", "2,500 in toys"
    assert [part for part in parts if part not in text] == [] and "150" not in text
    assert "used 5,000 documents" in text and "over 1 test " in text and "in 10 clusters" in text
    traced = ss.trajectories(space, by="year", bins="decade", within="shop", **design)
    assert "3 periods" in paragraph(traced) and "a slope for each shop" in paragraph(traced)
    save_result(traced.table(), tmp_path / "t.csv", "trend")
    assert ss.describe(tmp_path / "t.csv") == ss.describe(traced)
    record_path(tmp_path / "t.csv").unlink()
    with pytest.raises(ss.InputError, match="no record"):
        ss.describe(tmp_path / "t.csv")


def test_a_validation_gives_its_figures_and_options(lexicon, reviews, tmp_path):
    checked = ss.validate(lexicon, reviews[:300], "year", negation=False)
    text = paragraph(checked)
    assert all(f"{value:.3f}" in text for value in checked.table["spearman"])
    assert "300 documents" in text and "with negation=False." in text
    checked.save(tmp_path / "v.csv")
    with pytest.raises(ss.InputError, match="Give a lexicon"):
        ss.describe(tmp_path / "v.csv")
