from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import socialsent_lib as ss
from socialsent_lib.corpus.grammar import AND, BUT, conjunction_counts, negated, word_roles
from socialsent_lib.corpus.tokens import COMMA

WORDS = ["fine", "dull", "odd", "the", "not", "but", "and", "very", ",", "."]
documents = st.lists(st.lists(st.sampled_from(WORDS), max_size=12), max_size=5).map(
    lambda lists: [["fine"], *lists]
)


@given(documents, st.data())
def test_a_selection_equals_reading_those_documents(tokens_of, lists, data):
    chosen = [0, *data.draw(st.lists(st.integers(0, len(lists) - 1), max_size=5))]
    assume(len(chosen) != len(lists) or max(chosen) > 1)  # else it is a mask
    selected, read = (
        ss.read_corpus(lists).select(chosen),
        ss.read_corpus([lists[at] for at in chosen]),
    )
    assert selected.digest == read.digest
    counts = Counter(word for words in tokens_of(selected) for word in words)
    assert dict(zip(selected.words, selected.counts, strict=True)) == counts


@given(documents)
def test_negation_reaches_three_tokens_up_to_a_mark_or_but(lists):
    def is_negated(words, at):
        before = words[max(0, at - 3) : at][::-1]
        reach = next((n for n, word in enumerate(before) if word in (",", ".", "but")), 3)
        return words[at] in WORDS[:3] and "not" in before[:reach]

    corpus = ss.read_corpus(lists)
    found = negated(corpus.ids, corpus.offsets, word_roles(corpus.words, corpus.language))
    assert found.tolist() == [is_negated(words, at) for words in lists for at in range(len(words))]


def test_conjunctions_join_content_words():
    corpus = ss.read_corpus(
        ["fine and very odd. odd, and fine but dull, grim. it and odd", "and dull"]
    )
    found = {
        link: {(corpus.words[a], corpus.words[b]): n for (a, b), n in counts.todok().items()}
        for link, counts in conjunction_counts(corpus, len(corpus.words)).items()
    }
    assert found[AND] == {("fine", "odd"): 2, ("odd", "fine"): 2}
    assert found[BUT] == {("fine", "dull"): 1, ("dull", "fine"): 1}
    assert found[COMMA] == {("dull", "grim"): 1, ("grim", "dull"): 1}


def test_a_saved_corpus_reopens_whole(space, tmp_path):
    space.corpus.save(tmp_path / "c")
    again = ss.load_corpus(tmp_path / "c")
    assert (again.digest, again.provenance) == (space.corpus.digest, space.corpus.provenance)
    assert again.metadata.equals(space.corpus.metadata)
    assert np.array_equal(again.capitalised, space.corpus.capitalised)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-9], "cut short"),
        (lambda data: data[:200], "cut short"),
        (
            lambda data: data.replace(b'"format_version": 1', b'"format_version": 9'),
            "later version",
        ),
        (lambda data: b"other", "not a saved corpus"),
    ],
)
def test_a_damaged_or_later_file_is_refused(space, tmp_path, damage, message):
    space.corpus.save(tmp_path / "c")
    (tmp_path / "c").write_bytes(damage((tmp_path / "c").read_bytes()))
    with pytest.raises(ss.InputError, match=message):
        ss.load_corpus(tmp_path / "c")


def test_a_corpus_can_be_saved_over_the_file_that_it_is_mapped_from(tmp_path):
    ss.read_corpus(["a good day", "a bad night"]).save(tmp_path / "c")
    mapped = ss.load_corpus(tmp_path / "c")
    mapped.select([1]).save(tmp_path / "c")
    assert ss.load_corpus(tmp_path / "c").lines("bad") == ["a bad night"]
    assert mapped.lines("good") == ["a good day"]


def test_phrases_come_from_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("Profit warning\nhard sell\n")
    assert ss.read_corpus(["profit warning"], phrases="words.txt").words == ["profit warning"]
    with pytest.raises(ss.InputError, match=r"other\.txt"):
        ss.read_corpus(["profit warning"], phrases="other.txt")


def test_several_files_are_described_by_the_name_of_their_folder(tmp_path):
    for year in ("2020", "2021"):
        (tmp_path / "speeches" / year).mkdir(parents=True)
        (tmp_path / "speeches" / year / "a.txt").write_text("a good day")
    assert ss.read_corpus(tmp_path / "speeches").provenance["folder"] == "speeches"
