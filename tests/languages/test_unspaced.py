import pytest

import socialsent_lib as ss
from socialsent_lib.corpus.tokens import COMMA, STOP, Tokeniser
from socialsent_lib.languages import unspaced

needs_icu = pytest.mark.skipif(not unspaced.can_segment(), reason="needs the extra segment")


@needs_icu
@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("zh", "房间干净，住了3天。WiFi满意😀", "房间 干净 住了 天 wifi 满意 😀"),
        ("ja", "この映画は素晴らしいです。", "この 映画 は 素晴らしい です"),
        ("th", "อาหารไม่อร่อย", "อาหาร ไม่ อร่อย"),
    ],
)
def test_words_are_found(code, text, expected, tokens_of):
    (found,) = tokens_of(ss.read_corpus([text], language=code))
    assert " ".join(found).replace("住 了", "住了") == expected


@needs_icu
def test_wide_marks_part_clauses_and_typed_phrases_join():
    corpus = ss.read_corpus(["房间干净，满意。"], language="zh", phrases=["房间干净"])
    assert corpus.words == ["房间 干净", "满意"]
    assert corpus.ids.tolist() == [0, COMMA, 1, STOP]


@needs_icu
@pytest.mark.parametrize(
    ("code", "word", "negated"),
    [("zh", "干净", "房间不干净"), ("ja", "好き", "好きではありません"), ("th", "อร่อย", "ไม่อร่อย")],
)
def test_negation(code, word, negated, tmp_path):
    (tmp_path / "l.csv").write_text(f"word,score\n{word},2\nx,-2\n", "utf-8")
    lexicon = ss.load_lexicon(tmp_path / "l.csv", language=code)
    assert lexicon.score([word, negated])["score"].tolist() == [2, -2]


def test_without_the_extra_texts_are_refused_and_own_tokens_are_read(monkeypatch):
    for module in ("languages.unspaced", "corpus.tokens"):
        monkeypatch.setattr(f"socialsent_lib.{module}.can_segment", lambda: False)
    with pytest.raises(ss.InputError, match=r"pip install.*segment.*list of its words"):
        ss.read_corpus(["房间干净"], language="zh")
    assert ss.read_corpus([["房间干净"]], language="zh").words == ["房间干净"]
    assert Tokeniser.of("zh").entry("房间干净") == "房间干净"
