import pandas as pd
import pytest

import socialsent_lib as ss

TEXTS = [
    'We paid $5 in <b>Taxes</b> — a "dreary" TAX &amp; no taxi.',
    "",
    "An illegal alien, and other aliens; illegal. Alien life is good.",
    "illegal",
    "alien",
]


def test_wildcards_phrases_and_named_sets(lexicon):
    words = {"taxes": ["tax*"], "immigration": ["Illegal alien*", "aliens", "immigra*"]}
    rows = ss.mentions(TEXTS, words, lexicon=lexicon, min_count=1)
    assert list(rows)[:4] == ["word", "form", "document", "tone"]
    assert rows[["word", "form", "document"]].to_numpy().tolist() == [
        ["taxes", "taxes", 0],
        ["taxes", "tax", 0],
        ["taxes", "taxi", 0],
        ["immigration", "illegal alien", 2],
        ["immigration", "aliens", 2],
    ]


def test_overlapping_matches_are_one_mention(lexicon):
    rows = ss.mentions(TEXTS, {"a": ["illegal alien", "alien"]}, lexicon=lexicon, min_count=1)
    assert rows["form"].tolist() == ["illegal alien", "alien", "alien"]


def test_a_contrast_shows_what_a_wildcard_matched(space):
    assert ss.compare(space, "shop", words=["gr*"])["forms"]["gr*"].count(",") == 1


def test_passages_are_exact_and_come_only_when_asked(lexicon):
    given = {"words": ["tax"], "lexicon": lexicon, "min_count": 1}
    assert "passage" not in ss.mentions(TEXTS, **given)
    assert ss.mentions(iter(TEXTS), quote=True, **given)["passage"].tolist() == [TEXTS[0]]
    corpus = ss.read_corpus(TEXTS)
    assert ss.mentions(corpus, quote=TEXTS, **given)["passage"].tolist() == [TEXTS[0]]
    with pytest.raises(ss.InputError, match="as it was written"):
        ss.mentions(corpus, quote=True, **given)
    with pytest.raises(ss.InputError, match="not the text that was read"):
        ss.mentions(corpus, quote=TEXTS[::-1], **given)


def test_a_passage_of_a_long_text_is_whole_sentences(reviews, lexicon):
    whole = " ".join(reviews["text"][:300])
    for passage in ss.mentions([whole], ["soft"], quote=True, lexicon=lexicon)["passage"]:
        assert passage in whole and "soft" in passage and len(passage) < 400
        assert passage[0].isupper() and passage[-1] == "."


def test_kept_columns_and_a_sample(reviews, lexicon):
    source, given = reviews.assign(tone="flat"), {"words": ["soft", "grim"], "lexicon": lexicon}
    rows = ss.mentions(source, by="shop", keep=["year", "tone"], sample=3, **given)
    assert rows.groupby(["word", "shop"]).size().tolist() == [3] * 4
    assert rows["year"].astype(int).tolist() == reviews["year"][rows["document"]].tolist()
    assert set(rows["input_tone"]) == {"flat"}


def test_the_commands(command, reviews_file, reviews, tmp_path):
    words, output = tmp_path / "words.csv", tmp_path / "out.csv"
    words.write_text("concept,pattern\nsoftness,soft*\nsoftness,too soft\ngloom,grim\n")
    common = reviews_file, "--words", words, "--force", "-o", output
    done = command("compare", *common, "--by", "shop", "--covariate", "year")
    assert "Warmer in b: softness +" in done.stdout and "typical word" in done.stdout
    assert output.read_text().startswith("word,score_a,score_b,difference,se,p,q,")
    command("compare", *common, "--by", "year", "--bins", "decade", "--within", "shop")
    assert set(pd.read_csv(output)["group"]) == {"sports", "toys", "toys - sports"}
    command("mentions", *common, "--keep", "shop", "--quote")
    rows = pd.read_csv(output)
    assert len(rows) and all(
        row.passage in reviews["text"][row.document] for row in rows.itertuples()
    )


def test_a_long_text_is_searched_in_stretches(space, lexicon, monkeypatch):
    whole = ss.mentions(space, None, lexicon=lexicon)
    monkeypatch.setattr("socialsent_lib.groups.mentions.STRETCH_TOKENS", 9000)
    assert ss.mentions(space, None, lexicon=lexicon).equals(whole)
