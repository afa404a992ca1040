"""The chain from tones to tests, against plain Python and statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats

import socialsent_lib as ss
from socialsent_lib.groups import mentions, tones
from socialsent_lib.groups.significance import false_discovery_rates

WORDS = {"soft": ["soft"], "gloom": ["grim", "dre*"], "praised": ["praise this"]}


@pytest.fixture(scope="module")
def study(reviews):
    random = np.random.default_rng(0)
    extra = {
        "writer": random.integers(60, size=len(reviews)),
        "age": random.integers(18, 80, len(reviews)),
        "region": random.choice(list("NESW"), len(reviews)),
    }
    table = reviews.assign(**extra)
    return ss.embed(pd.concat([table, table[:40]]))


def fitted(formula, rows, term):
    model = smf.wls(formula, rows, weights=rows["weight"])
    clustered = model.fit(cov_type="cluster", cov_kwds={"groups": rows["cluster"]})
    return clustered.params[term], clustered.bse[term], model.fit().bse[term]


@pytest.mark.parametrize("covariates", [[], ["age", "region"], ["C(year)"]])
def test_differences_equal_statsmodels(study, lexicon, covariates):
    design = {"by": "shop", "cluster": "writer", "covariates": covariates, "words": WORDS}
    table, rows = (verb(study, lexicon=lexicon, **design) for verb in (ss.compare, ss.mentions))
    bare = ss.compare(study, lexicon=lexicon, estimator=ss.Estimator(floor=False), **design)
    for word, own in rows.groupby("word"):
        own = own.astype({"age": float}) if "age" in own else own
        formula = " + ".join(["tone ~ group", *covariates])
        estimate, clustered, independent = fitted(formula, own, "group[T.toys]")
        found = table.loc[word]
        assert_allclose(bare["se"][word], clustered)
        floor = np.hypot(independent, table.attrs["baseline_se"])
        assert_allclose([found["difference"], found["se"]], [estimate, max(clustered, floor)])
        assert_allclose(found["p"], 2 * stats.t.sf(abs(estimate) / found["se"], found["df"]))
        assert_allclose(found["score_b"] - found["score_a"], estimate)


def test_the_baselines_error_equals_statsmodels_on_all_mentions(study, lexicon):
    design = {"by": "shop", "cluster": "writer", "lexicon": lexicon}
    design["estimator"] = ss.Estimator(within_cluster=0)
    clustered = fitted("tone ~ group", ss.mentions(study, **design), "group[T.toys]")[1]
    assert_allclose(ss.compare(study, **design).attrs["baseline_se"], clustered, rtol=1e-3)


def test_trends_within_groups_equal_statsmodels(study, lexicon):
    design = {"by": "year", "bins": "decade", "within": "shop", "cluster": "writer", "words": WORDS}
    traced = ss.trajectories(study, lexicon=lexicon, estimator=ss.Estimator(floor=False), **design)
    for word, own in ss.mentions(study, lexicon=lexicon, **design).groupby("word"):
        own = own.assign(time=(own["time"] - 2000) / np.ptp(own["time"]))
        for table, row, term in (
            (traced.trends[["change", "se"]], "sports", "time"),
            (traced.differences[["difference", "se"]], "toys - sports", "time:shop[T.toys]"),
        ):
            estimate, se, _ = fitted("tone ~ time * shop", own, term)
            assert_allclose(table.loc[(word, row)], [estimate, se], rtol=1e-6)
        first = own.query("shop == 'toys' and group == '1990'")
        estimate, se, _ = fitted("tone ~ 1", first, "Intercept")
        point = traced.points.loc[(word, "toys", "1990"), ["score", "se"]]
        assert_allclose(point, [estimate, se])


def test_tones_and_weights_equal_the_manuals_equations(tmp_path):
    random, scores = np.random.default_rng(0), {"good": 2, "bad": -2, "kind": 1, "dull": -1}
    vocabulary = [*scores, "cat", "dog", "not"]
    texts = [random.choice(vocabulary, random.integers(15, 400)).tolist() for _ in range(12)]
    pd.Series(scores, name="score").rename_axis("word").to_csv(tmp_path / "lexicon.csv")

    def value(text, at):
        return scores.get(text[at], np.nan) * (-1 if "not" in text[max(at - 3, 0) : at] else 1)

    values = [np.array([value(text, at) for at in range(len(text))]) for text in texts]
    centres = [np.nanmean(np.concatenate(values[side::2])) for side in (0, 1)]
    values = [own - centres[number % 2] for number, own in enumerate(values)]
    scale = np.nanstd(np.concatenate(values))

    def raw(number, at, own):
        text, total = texts[number], 0
        for reach in (5, 150):
            near = [n for n in range(len(text)) if abs(n - at) <= reach and text[n] not in own]
            known = values[number][near][np.isfinite(values[number][near])]
            total += known.sum() / np.sqrt(len(known) + 3)
        return np.tanh(total / (2 * scale))

    def rows(pets):
        return pd.DataFrame(
            (number, word, raw(number, at, pets or [word]))
            for number, text in enumerate(texts)
            for at, word in enumerate(text)
            if word in (pets or vocabulary[:-1])
        ).set_axis(["document", "word", "raw"], axis=1)

    usual = rows(None).assign(side=lambda t: t["document"] % 2).groupby("side")["raw"]
    for pets in (["good"], ["good", "dog"]):
        own = rows(pets)
        side = own["document"] % 2
        given = {"by": ["a", "b"] * 6, "lexicon": tmp_path / "lexicon.csv"}
        found = ss.mentions(texts, {"pets": pets}, estimator=ss.Estimator(repeats=False), **given)
        expected = (own["raw"] - side.map(usual.mean())) / side.map(usual.std(ddof=0))
        assert_allclose(found["tone"], expected, atol=1e-4)
        size = own.groupby("document")["raw"].transform("size")
        assert_allclose(found["weight"], 1 / (1 + 0.5 * (size - 1)))


def test_blocks_and_bands_change_nothing(study, lexicon, monkeypatch):
    whole = ss.compare(study, "shop", lexicon=lexicon)
    monkeypatch.setattr(tones, "BLOCK_TOKENS", 3000)
    monkeypatch.setattr(mentions, "BAND_MENTIONS", 3000)
    pd.testing.assert_frame_equal(ss.compare(study, "shop", lexicon=lexicon), whole, atol=1e-5)


@given(st.lists(st.floats(0, 1), min_size=1, max_size=20))
def test_q_matches_scipy(p):
    q = false_discovery_rates(np.array([np.nan, *p]))
    assert_allclose(q, [np.nan, *stats.false_discovery_control(p)], atol=1e-12)
