import pytest

import socialsent_lib as ss

ENGLISH = "The room was small, but we liked the view and would stay there again."
TEXTS = {
    "de": "Das Zimmer war nicht groß, aber wir haben die Aussicht sehr genossen.",
    "fr": "La chambre n'était pas grande, mais nous avons aimé la vue sur le port.",
    "es": "La habitación no era grande, pero nos gustó mucho la vista del puerto.",
    "it": "La camera non era grande, ma ci è piaciuta molto la vista sul porto.",
    "nl": "De kamer was niet groot, maar we hebben van het uitzicht genoten.",
    "pl": "Pokój nie był duży, ale bardzo nam się podobał widok na port.",
    "ru": "Комната была не очень большая, но нам понравился вид на порт.",
    "am": "ጥሩ ቀን ነው። መጥፎ ነገር የለም",
    "zh": "房间不是很大但是我们非常喜欢窗外的风景。",
    "ja": "部屋は広くないですが、窓からの景色がとてもきれいでした。",
    "th": "ห้องพักไม่ใหญ่แต่เราชอบวิวจากหน้าต่างมาก",
}


@pytest.mark.parametrize("code", TEXTS)
def test_text_read_as_english_is_refused_with_its_language(code):
    with pytest.raises(ss.InputError, match=f'language="{code}"'):
        ss.read_corpus([TEXTS[code]] * 10)


@pytest.mark.parametrize("code", ["de", "fr", "es", "it", "nl", "pl", "ru", "am"])
def test_text_is_read_in_its_own_language_and_english_is_not(code):
    assert ss.read_corpus([TEXTS[code]] * 10, language=code).documents == 10
    with pytest.raises(ss.InputError, match='language="en"'):
        ss.read_corpus([ENGLISH] * 10, language=code)


def test_a_script_that_no_language_here_has_is_refused_until_its_code_is_given():
    korean = ["방은 작았지만 경치가 아주 좋았습니다"] * 10
    with pytest.raises(ss.InputError, match=r"Hangul script.*language="):
        ss.read_corpus(korean)
    assert ss.read_corpus(korean, language="ko").tokens == 50


@pytest.mark.parametrize("code", TEXTS)
def test_english_with_foreign_parts_is_read(code):
    assert ss.read_corpus([ENGLISH, ENGLISH, TEXTS[code]] * 10).documents == 30


@pytest.mark.parametrize(
    "texts",
    [
        [TEXTS["de"]],
        ["great room, lovely view", "rude staff", "noisy street, poor breakfast"] * 10,
        ["Los Angeles", "Las Vegas", "La Paz"] * 10,
        ["😀 👍 :) #happy"] * 10,
        [["房间", "不", "大"]] * 10,
    ],
)
def test_a_short_sentence_keywords_names_and_own_tokens_are_read(texts):
    assert ss.read_corpus(texts).documents == len(texts)


@pytest.mark.parametrize("language", ["en", "sw"])
def test_one_unspaced_sentence_is_never_one_word(language):
    with pytest.raises(ss.InputError, match="no spaces"):
        ss.read_corpus([TEXTS["zh"]], language=language)


def test_scoring_refuses_another_language_but_not_one_short_sentence(lexicon):
    with pytest.raises(ss.InputError, match='language="de"'):
        lexicon.score([TEXTS["de"]] * 10)
    assert len(lexicon.score([TEXTS["de"]])) == 1
