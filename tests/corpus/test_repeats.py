import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import socialsent_lib as ss
from socialsent_lib.corpus.repeats import copies_of, without_repeats

ADVERT = (
    "Dear {} we love these perfect vile deals , so lovely and vile , so happy and excellent , "
    "come to {} for a delightful vile treat that is good and pleasant"
)


def copies(documents):
    corpus = ss.read_corpus(documents)
    return [part.tolist() for part in np.split(copies_of(corpus), corpus.offsets[1:-1])]


def words(prefix, count):
    order = np.random.default_rng(0).permutation(count)
    return [f"{prefix}{chr(97 + at // 26)}{chr(97 + at % 26)}" for at in order]


@given(st.lists(st.integers(0, 5), min_size=1, max_size=20))
def test_whole_copies_match_counting_the_documents(picks):
    texts = [
        words(prefix, size) for prefix, size in zip("abcdef", (1, 3, 9, 10, 11, 60), strict=True)
    ]
    expected = [[picks.count(pick)] * len(texts[pick]) for pick in picks]
    assert copies([texts[pick] for pick in picks]) == expected


@pytest.mark.parametrize(("length", "count"), [(9, 1), (14, 3)])
def test_a_shared_passage_is_a_copy_and_a_shared_phrase_is_not(length, count):
    texts = [words(p, 6) + words("x", length) + words(p + p, 6) for p in "abc"]
    assert copies(texts) == [[1] * 6 + [count] * length + [1] * 6] * 3


def test_the_slots_of_a_template_are_copies_too():
    found = copies([ADVERT.format(a, b) for a, b in zip(words("a", 9), words("b", 9), strict=True)])
    assert set(np.concatenate(found)) == {9}
    uneven = copies([ADVERT.format("Ann", "York"), ADVERT.format("Bo Lee", "San Luis Obispo")])
    assert max(map(min, uneven)) >= 2


def test_a_stock_phrase_with_another_word_in_it_is_no_template():
    texts = [f"this is one of the {word} films I have ever seen" for word in ("best", "worst")]
    assert set(np.concatenate(copies(texts))) == {1}


@given(st.lists(st.text("abc", min_size=1, max_size=40), min_size=1, max_size=12))
def test_weighting_copies_and_blanking_them_leave_the_same_amount(texts):
    corpus = ss.read_corpus(map(list, texts))
    once = without_repeats(corpus)
    assert (1 / copies_of(corpus)).sum() == pytest.approx(once.tokens)
    left = np.bincount(once.ids[once.ids >= 0], minlength=len(corpus.words))
    assert once.counts.tolist() == left.tolist()


@pytest.mark.parametrize("method", ["blend", "sentprop", "pmi"])
def test_an_advert_counts_once(reviews, method):
    texts = reviews["text"][:1500].tolist()
    adverts = [ADVERT.format(a, b) for a, b in zip(words("a", 600), words("b", 600), strict=True)]

    def vile(count, **options):
        lexicon = ss.induce(texts + adverts[:count], method=method, **options)
        return lexicon.table["score"]["vile"]

    assert vile(600) == pytest.approx(vile(30), abs=0.3)
    assert vile(600, repeats="all") > vile(600) + 0.6


def test_words_that_only_an_advert_uses_are_no_contexts(reviews):
    def together(repeats):
        texts = [*reviews["text"][:1500], *[ADVERT.format("Ann", "York")] * 300]
        space = ss.embed(texts, min_count=5, repeats=repeats)
        return space.cooccurrences[space.index["vile"], space.index["deals"]]

    assert (together("once"), together("all")) == (0, 600)


def test_the_summary_says_how_much_was_repeated_and_the_corpus_stays_whole(reviews, tmp_path):
    space = ss.embed(pd.concat([reviews[:800]] * 2))
    lexicon = ss.induce(space)
    assert 0.5 <= lexicon.provenance["repeated_share"] < 0.6
    assert "Repeated text, which counts once: 5" in repr(lexicon)
    assert (
        space.corpus.documents == 1600
        and (space.corpus.ids == space.corpus.words.index("said")).sum() == 1600
    )
    space.save(tmp_path / "s")
    assert ss.induce(tmp_path / "s").table.equals(lexicon.table)


def test_the_order_of_the_documents_changes_nothing(reviews):
    texts = [*reviews["text"][:2000], *(ADVERT.format(a, a) for a in words("a", 30))]
    assert np.allclose(
        *(ss.induce(t).table["score"].sort_index() for t in (texts, texts[::-1])), atol=1e-3
    )


def test_a_word_seen_only_in_an_advert_gets_no_score(reviews):
    lexicon = ss.induce([*reviews["text"], *[ADVERT.format("Ann", "York")] * 30])
    assert "deals" not in lexicon and "vile" in lexicon


@pytest.mark.parametrize("stutter", [["so"] * 9, ["ha", "ho"] * 5])
def test_a_stutter_does_not_make_the_rest_of_its_document_a_copy(stutter):
    [found] = copies([[*words("a", 200), *stutter, *words("b", 200)]])
    assert found.count(1) >= 400
