"""Files that released versions wrote, from invented text. Never write them again."""

import pytest

import socialsent_lib as ss


@pytest.fixture(params=["1"])
def stored(request, root):
    return root / "tests/stored" / request.param


def test_a_stored_lexicon_opens_with_its_evidence(stored):
    lexicon = ss.load_lexicon(stored / "lexicon.csv")
    why = lexicon.explain("superb")
    assert (lexicon.provenance["documents"], lexicon.provenance["words"]) == (60, len(lexicon))
    assert len(why.signals) > 1 and why.signals.sum() == pytest.approx(why.entry["score"], abs=1e-3)


def test_a_stored_corpus_and_space_open_whole(stored):
    corpus, space = ss.load_corpus(stored / "corpus"), ss.load_space(stored / "space")
    lexicon = ss.load_lexicon(stored / "lexicon.csv")
    assert corpus.digest == space.corpus.digest == lexicon.provenance["input_digest"]
    assert corpus.metadata["shop"].value_counts().to_dict() == {"toys": 30, "sports": 30}
    assert ss.induce(space).table["score"].corr(lexicon.table["score"]) > 0.99
