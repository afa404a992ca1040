"""Files that released versions wrote, from invented text. Never write them again."""

import pytest

import socialsent_lib as ss


@pytest.fixture
def stored(root):
    return root / "tests/stored"


@pytest.mark.parametrize(
    ("name", "documents"), [("1/lexicon.csv", 60), ("2/lexicon.csv", 2500), ("2/prior.csv", 150)]
)
def test_a_stored_lexicon_opens_with_its_evidence(stored, name, documents):
    lexicon = ss.load_lexicon(stored / name)
    why, about = lexicon.explain("superb"), lexicon.provenance
    assert (about["documents"], about["words"]) == (documents, len(lexicon))
    assert len(why.signals) > 1 and why.signals.sum() == pytest.approx(why.entry["score"], abs=1e-3)


def test_stored_weights_and_priors_score_as_they_did(stored):
    plain, moved = (ss.load_lexicon(stored / "2" / name) for name in ("lexicon.csv", "prior.csv"))
    texts = ["We praise this superb film", "not a dreary day, we regret"]
    assert plain.score(texts)["score"].tolist() == pytest.approx([1.9495, -0.4929], abs=1e-3)
    assert moved.score(texts)["score"].tolist() == pytest.approx([2.1132, -0.6116], abs=1e-3)
    assert "bop" not in moved.table.index and moved.score(["bop"])["matched"][0] == 1


def test_a_stored_corpus_and_space_open_whole(stored):
    corpus, space = ss.load_corpus(stored / "1/corpus"), ss.load_space(stored / "1/space")
    lexicon = ss.load_lexicon(stored / "1/lexicon.csv")
    assert corpus.digest == space.corpus.digest == lexicon.provenance["input_digest"]
    assert corpus.metadata["shop"].value_counts().to_dict() == {"toys": 30, "sports": 30}
    assert ss.induce(space).table["score"].corr(lexicon.table["score"]) > 0.99
