import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import socialsent_lib as ss
from socialsent_lib.lexicon.scoring import Scoring
from socialsent_lib.lexicon.table import make_table

SCORES = {"fine": 2.0, "dull": -1.0, "women": -3.0, "marlowe": 3.0, "the": 1.0, "red flag": -2.0}
PLAIN = ss.Lexicon(
    make_table(list(SCORES), list(SCORES.values()), name=[w == "marlowe" for w in SCORES])
)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("Fine, fine and dull", {}, 1),
        ("not very fine", {}, -2),
        ("not fine", {"negation": False}, 2),
        ("not that, but fine", {}, 2),
        ("the fine women met Marlowe", {}, 2),
        ("fine women", {"groups": True}, -0.5),
        ("fine Marlowe", {"names": True}, 2.5),
        ("fine and dull", {"exclude": ["Dull"]}, 2),
        ("a red flag", {}, -2),
    ],
)
def test_what_counts(text, options, expected):
    assert PLAIN.score([text], **options)["score"][0] == expected


def test_scores_are_centred_on_the_corpus():
    lexicon = ss.Lexicon(make_table(["fine", "dull"], [2, -1], count=[1, 3]))
    assert lexicon.score(["fine dull dull dull"])["score"][0] == 0


def test_every_row_stays_with_its_index_and_metadata():
    texts = ["fine day", None, "", "unknown", np.nan, "dull"]
    frame = pd.DataFrame({"text": texts, "score": range(6)}, index=list("zzabcd"))
    scores = PLAIN.score(frame, keep=["score"])
    assert scores.index.equals(frame.index)
    assert_allclose(scores["score"], [2, np.nan, np.nan, np.nan, np.nan, -1])
    assert scores[["matched", "tokens", "coverage", "input_score"]].iloc[0].tolist() == [
        1,
        2,
        0.5,
        0,
    ]
    assert len(PLAIN.score([])) == 0


def test_the_sums_match_the_tokens(lexicon, reviews):
    scores = lexicon.score(reviews[:200], learned=False)
    scorer = lexicon.scorer(Scoring(learned=False))
    values = scorer.tokens(reviews["text"][:200].tolist()).groupby("document")["value"]
    assert_allclose(scores["score"], values.mean())
    assert_allclose(scores["se"], values.sem(), rtol=0.3)


def test_contributions_add_up_to_the_difference(lexicon, reviews):
    a, b = reviews["text"][:50], reviews["text"][50:80]
    gap = lexicon.score(a)["score"].mean() - lexicon.score(b)["score"].mean()
    assert lexicon.contributions(a, against=b)["contribution"].sum() == pytest.approx(gap)
    assert PLAIN.contributions("not dull")["contribution"].to_dict() == {"dull": 1}
    assert PLAIN.contributions("unknown", against="fine")["contribution"].to_dict() == {"fine": -2}


def test_combined_lexicons_weigh_the_same_whatever_their_scale():
    small = ss.Lexicon(make_table(["a1", "b1"], [1, -1]))
    large = ss.Lexicon(make_table(["b1", "c1"], [100, -100]))
    assert ss.combine(small, large).table["score"].to_dict() == {"a1": 1, "b1": 0, "c1": -1}


def test_entries_from_elsewhere_match_as_they_are_tokenised(tmp_path):
    (tmp_path / "l.csv").write_text("word,score\nwell-made,2\nwell,1\nደስታ,3\n", "utf-8")
    assert ss.load_lexicon(tmp_path / "l.csv").score(["A well-made toy"])["score"][0] == 2
    kept = ss.load_lexicon(tmp_path / "l.csv").score(["A well-made toy"], exclude=["well-made"])
    assert kept["matched"][0] == 0
    assert ss.load_lexicon(tmp_path / "l.csv", language="am").score(["በደስታ"])["score"][0] == 3


@pytest.mark.parametrize("rows", ["label == 'negative'", "score < 0", "score > 0 or seed"])
@pytest.mark.parametrize("name", ["l.csv", "elsewhere.csv"])
def test_a_selection_of_rows_keeps_its_signs(lexicon, rows, name, tmp_path):
    lexicon.save(tmp_path / "l.csv")
    kept = lexicon.table.query(rows)
    kept.to_csv(tmp_path / name)
    scores = ss.load_lexicon(tmp_path / name).score(kept.index.tolist())["score"].to_numpy()
    assert not (scores * kept["score"] < 0).any() and np.isfinite(scores).sum() > 10


def test_negation_flips_only_an_axis_of_opposites(reviews, poles, tmp_path, caplog):
    random = np.random.default_rng(0)
    moral, economic = "justice dignity duty rights virtue", "money prices trade tax market"
    topics = [" ".join(random.choice(t.split(), 6)) for t in (moral, economic) * 400]
    space = ss.embed([*reviews["text"][:1500], *topics])
    ss.induce(space, seeds=ss.Seeds(moral, economic)).save(tmp_path / "l.csv")
    assert "do not appear to be opposites" in caplog.text
    topical, text = ss.load_lexicon(tmp_path / "l.csv"), ["There is no justice, no dignity."]
    assert topical.score(text)["score"][0] > 0 > topical.score(text, negation=True)["score"][0]
    assert ss.induce(space, seeds=ss.Seeds(moral, economic, opposites=True)).traits.opposites
    assert ss.induce(space, seeds=ss.Seeds("witty superb", "grim vile")).traits.opposites


def test_excluded_words_may_be_in_a_file(tmp_path):
    (tmp_path / "words.txt").write_text("dull\n")
    assert PLAIN.score(["fine and dull"], exclude=str(tmp_path / "words.txt"))["score"][0] == 2


def test_a_misspelt_option_is_named():
    with pytest.raises(ss.InputError, match="Did you mean 'negation'"):
        PLAIN.score(["fine"], negaton=False)


def test_a_wildcard_stands_for_the_words_that_begin_with_it():
    lexicon = ss.Lexicon(make_table(["happ*", "happen*", "happens", "th*", ":*"], [2, -1, 0, 1, 3]))
    scores = lexicon.score(["happily", "happened", "happens", "the", "hap"])["score"]
    assert_allclose(scores, [2, -1, 0, np.nan, np.nan])
    assert "happily" in lexicon and lexicon.explain("happily").word == "happ*"


def test_plainly_foreign_text_is_refused():
    german = ["Der Film ist nicht gut, und ich habe ihn mit einer Freundin auf dem Sofa gesehen."]
    with pytest.raises(ss.InputError, match="language="):
        PLAIN.score(german * 5)


def test_stop_words_can_be_valued_without_moving_the_centre():
    lexicon = ss.Lexicon(make_table(["fine", "dull", "the"], [2, -1, 1], count=[2, 1, 50]))
    words = ["fine", "the", "unknown"]
    assert_allclose(lexicon.word_scores(words), [1, np.nan, np.nan])
    assert_allclose(lexicon.word_scores(words, stop_words=True), [1, 0, np.nan])
