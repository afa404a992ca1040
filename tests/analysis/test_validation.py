import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

import socialsent_lib as ss
from socialsent_lib.analysis.codes import read_codes, spelling
from socialsent_lib.lexicon.table import make_table
from socialsent_lib.seeds import BUILT_IN

FEW = ss.Lexicon(make_table(["superb", "witty", "grim"], [2, 1, -1]))


@pytest.fixture(scope="module")
def rated(reviews):
    """A fifth of the codes are wrong, and some texts hold no word."""
    rows, random = reviews.head(600).copy(), np.random.default_rng(0)
    rows["liked"] = (rows["stars"] > 0) ^ (random.random(600) < 0.2)
    rows["stars"] = np.clip(3 + rows["stars"] + random.integers(-2, 3, 600), 1, 5)
    rows.loc[::50, "text"] = "zzz"
    return rows


def places(codes, order=None, missing=()):
    values = read_codes(pd.Series([spelling(code) for code in codes]), order, missing)
    return values.rank(method="dense").fillna(0).tolist()


@pytest.mark.parametrize(
    "codes",
    [
        ["Negative", " neutral ", "POS"],
        ["very_negative", "neg", "Very positive"],
        [-1, "0.0", "'+1"],
        ["−2", "3,5", 10],
        ["1 star", "2.0 out of 5 stars", "4/5"],
        ["★☆☆", "⭐️⭐️", "***"],
        ["3/10", "2/5", "9/10"],
        ["1 - poor", "2 (fair)", "10: superb"],
        ["Strongly disagree", "Disagree", "agree"],
        [3, 50, 99],
        ["★", "★½", "★★"],
        ["Negative.", "ｎｅｕｔｒａｌ", "positive"],
    ],
)
def test_codes_are_read_as_people_type_them(codes):
    assert places([*codes, "", None, np.nan, "N/A"]) == [1, 2, 3, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("codes", "named"),
    [
        (["pos", "neg", "postive"], "'postive'"),
        ([1, 2, 3, "unsure"], "'unsure'"),
        ([1, 2, 5, 99], 'missing=\\["99"\\]'),
        ([1, 2, "2026-04-05"], "2026"),  # what a spreadsheet makes of 4/5
        (["for", "against"], "order="),
        (["3/5", "7/10", 4], "different scales"),
    ],
)
def test_codes_that_could_be_misread_are_refused(codes, named):
    with pytest.raises(ss.InputError, match=named):
        places(codes)


def test_order_and_missing_settle_them():
    assert places(["For", "against", "other"], ["against", "for"]) == [2, 1, 0]
    assert places([1, 2, 99.0], missing=[99]) == [1, 2, 0]


def test_figures_equal_scikit_learns_and_scipys(lexicon, rated):
    two = ss.validate(lexicon, rated, "liked", baselines={"few": FEW}).table
    graded = ss.validate(lexicon, rated, "stars", baselines={"few": FEW}).table
    assert two.index.tolist() == ["lexicon", "seeds alone", "few"]
    seeds = pd.Series(BUILT_IN["standard"].signed)
    counted = rated["text"].str.findall(r"\w+").map(lambda words: seeds.reindex(words).mean())
    scores = [lexicon.score(rated)["score"], counted, FEW.score(rated)["score"]]
    for name, own in zip(two.index, scores, strict=True):
        assert two["auc"][name] == pytest.approx(100 * roc_auc_score(rated["liked"], own.fillna(0)))
        expected = spearmanr(rated["stars"], own.fillna(0))[0]
        assert graded["spearman"][name] == pytest.approx(expected)
        assert two["coverage"][name] == pytest.approx(own.notna().mean()) and own.isna().any()
    few = two.loc["few"]
    assert few["difference"] == pytest.approx(two["auc"]["lexicon"] - few["auc"])
    assert few["p"] < 0.01 and few["difference_low"] > 0 and few["auc_low"] < few["auc"]


def test_codes_may_be_a_list_a_shuffled_series_or_ordered_categories(rated):
    names = pd.Categorical.from_codes(rated["stars"] - 1, list("edcba"), ordered=True)
    expected = ss.validate(FEW, rated, "stars").table
    for source, against in (
        (iter(rated["text"]), rated["stars"].tolist()),
        (rated, rated["stars"].sort_values()),
        (rated.assign(grade=names), "grade"),
    ):
        pd.testing.assert_frame_equal(ss.validate(FEW, source, against).table, expected)


def test_the_learned_weights_can_be_left_out(lexicon, rated):
    for learned in (True, False):
        found = ss.validate(lexicon, rated, "stars", learned=learned)
        assert found.documents["lexicon"].equals(lexicon.score(rated, learned=learned)["score"])
        assert ("self-training" in ss.describe(found)) == learned


def test_reversed_codes_are_pointed_out_and_never_flipped(lexicon, rated, caplog):
    assert ss.validate(lexicon, rated, ~rated["liked"]).table["auc"].iloc[0] < 30
    assert "the other way" in caplog.text


def test_copies_in_one_cluster_do_not_narrow_the_interval(rated):
    once = ss.validate(FEW, rated, "stars").table
    copied = pd.concat([rated.reset_index(names="author")] * 4)
    found = ss.validate(FEW, copied, "stars", cluster="author").table
    assert found.iloc[0, :3].tolist() == pytest.approx(once.iloc[0, :3].tolist())


def test_disagreements_name_the_words_that_misled():
    texts = ["superb", "witty", "grim", "grim", "superb witty grim", "not superb", "zzz"]
    checked = ss.validate(FEW, texts * 2, ["pos", "pos", "neg", "neg", "neg", "pos", "pos"] * 2)
    worst = checked.disagreements(1)
    assert worst["text"].tolist() == ["superb witty grim", "not superb"]
    assert worst["words"].iloc[0] == "superb +0.67, witty +0.33"
    assert worst["words"].iloc[1].startswith("(not) superb -")
    assert "superb" not in repr(checked) + checked._repr_html_()


def test_a_sample_is_blind_and_stands_for_the_corpus(lexicon, rated):
    sample = ss.sample_for_coding(lexicon, rated, 101, keep=["shop"])
    assert list(sample) == ["document", "text", "code", "stratum", "sample_weight", "shop"]
    assert len(sample) == sample["document"].nunique() == 101 and sample["stratum"].nunique() == 6
    assert sample["text"].tolist() == rated["text"][sample["document"]].tolist()
    assert sample["sample_weight"].sum() == pytest.approx(600)
    assert len(ss.sample_for_coding(lexicon, [*rated["text"][:30], " "], 40)) == 30


def test_a_half_coded_sample_is_weighted_after_a_spreadsheet_saved_it(lexicon, rated, tmp_path):
    sample = ss.sample_for_coding(lexicon, rated, 200)
    sizes = sample.groupby("stratum")["sample_weight"].sum()
    sample["code"] = np.where(rated["liked"][sample["document"]], "Positive", "neg ")
    sample.loc[120:, "code"], sample.loc[:9, "code"] = "", "unsure"
    saved = sample.sort_values("text").round(1)
    saved.to_csv(tmp_path / "s.csv", sep=";", decimal=",", index=False, encoding="cp1252")
    found = ss.validate(lexicon, tmp_path / "s.csv", "code", missing=["unsure"])
    weights = sample["stratum"].map(sizes / sample["stratum"][:120].value_counts())[10:120]
    coded = sample[10:120]
    scores = lexicon.score(coded["text"])["score"].fillna(0)
    expected = roc_auc_score(coded["code"] == "Positive", scores, sample_weight=weights)
    assert found.table["auc"]["lexicon"] == pytest.approx(100 * expected)
    twice = ss.validate(lexicon, pd.concat([saved] * 2), "code", missing=["unsure"]).table
    assert twice.iloc[0, :3].tolist() == pytest.approx(found.table.iloc[0, :3].tolist())
    with pytest.raises(ss.InputError, match="no documents"):
        ss.validate(lexicon, coded.drop(columns="text"), "code")
    with pytest.raises(ss.InputError, match="every stratum"):
        ss.validate(lexicon, coded[coded["stratum"] != sizes.index[0]], "code")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"against": "rating"}, "no column named 'rating'"),
        ({"against": [1, 0]}, "2 codes for 600"),
        ({"against": [1] * 600}, "two codes"),
        ({"against": [""] * 600}, "no code"),
        ({"against": [0, 1] * 299 + [0, 299]}, "a total"),
        ({"weight": "shop"}, "holds 'toys'"),
        ({"cluster": "shop"}, "too few clusters"),
        ({"text": "shop"}, "scores none"),
        ({"baselines": [3]}, "Give a Lexicon"),
    ],
)
def test_refusals(options, message, rated):
    with pytest.raises(ss.InputError, match=message):
        ss.validate(FEW, rated, **{"against": "stars"} | options)


def test_the_commands_draw_a_sample_and_validate_it(lexicon, rated, command, tmp_path):
    lexicon.save(tmp_path / "l.csv")
    (tmp_path / "few.csv").write_text("word,score\nsuperb,2\ngrim,-1\n")
    rated.assign(text="=) " + rated["text"]).to_csv(tmp_path / "r.csv", index=False)
    draw = "sample l.csv r.csv --size 80 -o s.csv".split()
    assert command(*draw, cwd=tmp_path).returncode == 0
    sample = pd.read_csv(tmp_path / "s.csv")
    assert sample["text"].str.startswith("'=)").all()
    sample["code"] = np.where(rated["liked"][sample["document"]], "for", "against")
    sample.to_csv(tmp_path / "s.csv", index=False)
    assert "someone's codes" in command(*draw, cwd=tmp_path).stderr
    line = "validate l.csv s.csv --against code --order against,for --baseline few.csv -o v.csv"
    done = command(*line.split(), "--plot", "v.pdf", "--disagreements", "d.csv", cwd=tmp_path)
    assert "Weighted" in done.stdout and "Marlowe" not in done.stdout, done.stderr
    table = pd.read_csv(tmp_path / "v.csv", index_col="measure")
    assert table.index.tolist() == ["lexicon", "seeds alone", "few"]
    live = ss.validate(lexicon, sample, "code", order=["against", "for"]).table
    assert table.iloc[0, :3].to_dict() == pytest.approx(live.iloc[0, :3].to_dict())
    assert (tmp_path / "v.pdf").read_bytes().startswith(b"%PDF")
    assert pd.read_csv(tmp_path / "d.csv")["text"].str.contains("Marlowe").all()
