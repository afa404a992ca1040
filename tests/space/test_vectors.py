import contextlib
import gzip
import pickle
import tempfile
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import socialsent_lib as ss
from socialsent_lib.space.algebra import unit_rows

WORDS = ["good", "bad", "café", "null", "2"]
MATRIX = np.random.default_rng(0).normal(size=(5, 8)).astype("f4")


def as_text(words, matrix, gap=" "):
    return "".join(
        gap.join([w, *map(str, row)]) + "\n" for w, row in zip(words, matrix, strict=True)
    )


def as_binary(words, matrix):
    rows = (word + b" " + row.tobytes() + b"\n" for word, row in zip(words, matrix, strict=True))
    return b"%d %d\n" % matrix.shape + b"".join(rows)


TEXT, BINARY = as_text(WORDS, MATRIX), as_binary([word.encode() for word in WORDS], MATRIX)
FORMS = {
    "glove.txt": TEXT.encode(),
    "fast.vec": ("5 8\n" + TEXT.replace("\n", " \n")).encode(),
    "notepad.txt": ("5 8\n" + TEXT).replace("\n", "\r\n").encode("utf-8-sig"),
    "wide.txt": TEXT.encode("utf-16"),
    "ansi.txt": TEXT.encode("cp1252"),
    "tabs.tsv": as_text(WORDS, MATRIX, "\t").encode(),
    "w2v.bin": BINARY,
    "w2v.bin.gz": gzip.compress(BINARY),
}


def check(space):
    assert space.words == WORDS
    assert_allclose(space.vectors, unit_rows(MATRIX), atol=1e-6)


@pytest.mark.parametrize("name", FORMS)
def test_every_file_gives_the_same_space(name, tmp_path):
    (tmp_path / name).write_bytes(FORMS[name])
    encoding = {"wide.txt": "utf-16", "ansi.txt": "cp1252"}.get(name)
    check(ss.load_vectors(tmp_path / name, encoding=encoding))


def test_gensim_in_memory_and_as_it_saves(tmp_path):
    keyed = pytest.importorskip("gensim.models").KeyedVectors(8)
    keyed.add_vectors(WORDS, MATRIX)
    keyed.save_word2vec_format(tmp_path / "a.bin", binary=True)
    check(ss.load_vectors(keyed))
    check(ss.load_vectors(tmp_path / "a.bin"))


def test_histwords_with_a_python_2_pickle_and_an_absent_word(tmp_path):
    np.save(tmp_path / "1850-w.npy", np.vstack([MATRIX, np.zeros(8)]))
    names = (word.encode() for word in [*WORDS, "absent"])
    listing = b"\x80\x02](" + b"".join(b"U%c%s" % (len(name), name) for name in names) + b"e."
    (tmp_path / "1850-vocab.pkl").write_bytes(listing)
    check(ss.load_vectors(tmp_path / "1850-w.npy"))
    (tmp_path / "1850-vocab.pkl").write_bytes(pickle.dumps([Fraction(1)]))
    with pytest.raises(ss.InputError, match="asks for fractions"):
        ss.load_vectors(tmp_path / "1850-w.npy")


def test_oddities_seen_in_the_wild(tmp_path):
    words = ["Good", "good", "new york", "good", "Paris"]
    (tmp_path / "a.txt").write_bytes(as_text(words, MATRIX).encode() + b"caf\xc3 1 2 3 4 5 6 7 8\n")
    space = ss.load_vectors(tmp_path / "a.txt", encoding="utf-8")
    assert (space.words, space.names.tolist()) == (
        ["good", "new york", "paris"],
        [False, False, True],
    )
    assert_allclose(space.vectors, unit_rows(MATRIX[[1, 2, 4]]), atol=1e-6)
    assert space.provenance["skipped"] == {
        "repeats of a word": 2,
        "words that are not UTF-8 (see encoding=)": 1,
    }
    assert ss.load_vectors(MATRIX, words=WORDS, max_words=2).words == WORDS[:2]


@given(st.lists(st.text("abé", min_size=1), min_size=2, max_size=9, unique=True), st.booleans())
def test_any_vectors_survive_a_file(words, binary):
    matrix = np.random.default_rng(len(words)).normal(size=(len(words), 20)).astype("f4")
    content = (
        as_binary([w.encode() for w in words], matrix)
        if binary
        else as_text(words, matrix).encode()
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "v").write_bytes(content)
        space = ss.load_vectors(Path(folder, "v"))
    assert space.words == words
    assert_allclose(space.vectors, unit_rows(matrix), atol=1e-6)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (BINARY[:-9], "promises 5 words and holds 4"),
        (b"9 8\n" + TEXT.encode(), "promises 9"),
        (TEXT.encode() + b"short 1 2\n", "line 6"),
        (b"\xba\x16\x4f\x2f\x0c\0\0\0" + bytes(99), "fastText model.*save_word2vec_format"),
        (pickle.dumps({"vectors": 1}), "saved by gensim.*save_word2vec_format"),
        (b"just some prose\n", "not a file of word vectors"),
    ],
)
def test_a_damaged_file_is_an_error(content, message, tmp_path):
    (tmp_path / "v").write_bytes(content)
    with pytest.raises(ss.InputError, match=message):
        ss.load_vectors(tmp_path / "v")


@pytest.mark.parametrize("phrase", ["ice cream", "ice pop", "new york city", "a b", "café au lait"])
@pytest.mark.parametrize("place", [0, 2, 4])
def test_a_phrase_in_gensims_binary_format(phrase, place, tmp_path):
    words = [*WORDS[:place], phrase, *WORDS[place + 1 :]]
    keyed = pytest.importorskip("gensim.models").KeyedVectors(8)
    keyed.add_vectors(words, MATRIX)
    keyed.save_word2vec_format(tmp_path / "a.bin", binary=True)
    space = ss.load_vectors(tmp_path / "a.bin")
    assert space.words == words
    assert_allclose(space.vectors, unit_rows(MATRIX), atol=1e-6)


def test_numbers_that_look_like_a_word_are_still_numbers(tmp_path):
    matrix = np.random.default_rng(0).normal(size=(20_000, 10)).astype("f4")
    words = [f"w{at}" for at in range(len(matrix))]
    (tmp_path / "a.bin").write_bytes(as_binary([word.encode() for word in words], matrix))
    assert ss.load_vectors(tmp_path / "a.bin").words == words


@pytest.mark.parametrize("blank", ["", " ", "\t", "\xa0"])
@pytest.mark.parametrize("place", [0, 3])
def test_a_blank_word_costs_only_its_row(blank, place, tmp_path):
    text = as_text([*WORDS[:place], blank, *WORDS[place:]], np.insert(MATRIX, place, 1, axis=0))
    (tmp_path / "a.txt").write_text(text, "utf-8")
    space = ss.load_vectors(tmp_path / "a.txt")
    check(space)
    assert space.provenance["skipped"] == {"blank words": 1}


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sampled_from([BINARY, TEXT.encode()]), st.integers(0, 99), st.binary(max_size=6))
def test_any_damage_gives_a_result_or_a_message(tmp_path_factory, whole, at, damage):
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(whole[:at] + damage + whole[at + 3 :])
    with contextlib.suppress(ss.InputError):
        assert np.isfinite(ss.load_vectors(path).vectors).all()
