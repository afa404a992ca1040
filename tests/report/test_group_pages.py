import json
import re

import pandas as pd
import pytest

import socialsent_lib as ss
from socialsent_lib.result_files import load_result, record_path, save_result

CONCEPTS = {"softness": ["sof*"], "=sum": ["vile", "grim"], "null": ["superb"], "gone": ["zzz"]}


@pytest.fixture(scope="module")
def contrast(reviews_file):
    return ss.compare(reviews_file, by="shop", groups=("sports", "toys"))


@pytest.fixture(scope="module")
def traced(reviews, lexicon):
    options = {"bins": "decade", "within": "shop", "words": CONCEPTS, "lexicon": lexicon}
    return ss.trajectories(reviews, by="year", **options)


def quoted(path):
    found = re.search(r'id="passages"[^>]*>(.*?)</script>', path.read_text("utf-8"))
    return dict(json.loads(found[1])) if found else {}


def test_a_contrast_names_its_groups_and_quotes_each(page, contrast, reviews_file):
    page.open(contrast, width=360, quote=reviews_file)
    top = page["header"].text
    assert "reviews.csv" in top and "in toys than in sports" in top and "not stance" in top
    assert page.run("return document.documentElement.scrollWidth") <= 360
    panel, row = page.choose("soft"), contrast.loc["soft"]
    assert "warmer in toys" in panel and f"{row['low']:+.2f} to {row['high']:+.2f}" in panel
    assert "(toys, document" in panel and "(sports, document" in panel and "(b)" not in panel
    assert set(page.texts("mark")) == {"soft"} and page.fits("#evidence")


def test_trends_draw_each_group_and_test_their_difference(page, traced, reviews):
    page.open(traced, quote=reviews)
    panel = page.choose("softness")
    assert page.texts("#evidence h4") == [*page.texts("#words .group"), "Passages"]
    assert "toys - sports" in panel and len(page.texts("#evidence .chart")) == 2
    assert len(page.texts("#evidence circle")) == len(traced.points.loc["softness"]) == 6
    assert "untested" in page.choose("gone")
    assert page.texts("#lines a") == page.texts("#lines:has(.chart) a") != []


def test_a_part_of_a_contrast_does_not_pass_for_the_whole(contrast, tmp_path):
    ss.write_report(contrast.head(3), tmp_path / "r.html")
    page, tested = (tmp_path / "r.html").read_text("utf-8"), contrast["q"].count()
    assert f"shows 3 of the {tested} words tested" in page and f"over {tested} tests" in page


def test_groups_that_are_numbers_are_named_by_their_column(reviews, lexicon, tmp_path):
    contrast = ss.compare(reviews, by="stars", words=["soft"], lexicon=lexicon)
    ss.write_report(contrast, tmp_path / "r.html")
    assert "warmer in stars 1 than in stars -1" in (tmp_path / "r.html").read_text("utf-8")


def test_passages_are_exact_and_only_there_when_asked_for(lexicon, contrast, reviews, tmp_path):
    path = tmp_path / "report.html"
    for result in (lexicon, contrast):
        ss.write_report(result, path)
        assert "said marlowe" not in path.read_text("utf-8").lower()
        ss.write_report(result, path, quote=reviews)
        passages = quoted(path)
        assert {"soft", "superb", "marlowe"} <= set(passages)
        for before, word, after, place in passages["marlowe"]:
            row = reviews.iloc[int(place.split()[-1])]
            assert word == "Marlowe" and (before + word + after).strip("… ") in row["text"]
            assert result is lexicon or place.startswith(row["shop"])


def test_chosen_mentions_are_quoted_as_they_are(contrast, lexicon, reviews, tmp_path):
    rows = ss.mentions(reviews, ["soft"], by="shop", lexicon=lexicon, quote=True).head(20)
    ss.write_report(contrast, tmp_path / "r.html", quote=rows)
    assert {word: len(own) for word, own in quoted(tmp_path / "r.html").items()} == {"soft": 20}


def test_a_stem_is_marked_where_it_is_written(tmp_path):
    (tmp_path / "am.csv").write_text("word,score\nሰላም,2\nክፉ,-2\n", "utf-8")
    lexicon = ss.load_lexicon(tmp_path / "am.csv", language="am")
    ss.write_report(lexicon, tmp_path / "r.html", quote=["ሀገራችን የሠላም ናት።"])
    assert quoted(tmp_path / "r.html")["ሰላም"] == [["ሀገራችን ", "የሠላም", " ናት።", "document 0"]]


def test_a_saved_result_gives_the_page_of_the_live_one(contrast, tmp_path):
    save_result(contrast, tmp_path / "c.csv", "contrast")
    ss.write_report(contrast, tmp_path / "live.html")
    ss.write_report(tmp_path / "c.csv", tmp_path / "saved.html")
    assert (tmp_path / "saved.html").read_bytes() == (tmp_path / "live.html").read_bytes()


def test_a_saved_trend_opens_with_or_without_its_record(page, traced, tmp_path):
    path = tmp_path / "t.csv"
    save_result(traced.table(), path, "trend")
    assert load_result(path).index.equals(traced.table().index)
    record_path(path).unlink()
    page.open(path)
    page.choose("=sum")
    assert len(page.texts("#evidence circle")) == 6 and "No record" in page["header"].text


def test_the_record_of_another_result_is_not_used(contrast, tmp_path):
    save_result(contrast, tmp_path / "c.csv", "contrast")
    contrast.assign(difference=-contrast["difference"]).to_csv(tmp_path / "c.csv")
    assert load_result(tmp_path / "c.csv").attrs == {}


def test_a_saved_lexicon_keeps_neighbours(page, lexicon, tmp_path):
    lexicon.save(tmp_path / "l.csv")
    page.open(tmp_path / "l.csv")
    page.choose("superb")
    assert page.texts("#evidence a")[:5] == lexicon.neighbours("superb", 5).index.tolist()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"quote": True}, "Give quote= the file"),
        ({"quote": ["nothing from there"] * 9}, "No word of this result"),
        ({"text": "review"}, "how to read quote="),
        ({"result": pd.DataFrame({"word": ["a"]})}, "Give a lexicon, a contrast"),
    ],
)
def test_refusals(options, message, lexicon, tmp_path):
    with pytest.raises(ss.InputError, match=message):
        ss.write_report(**{"result": lexicon, "path": tmp_path / "r.html"} | options)
    assert not list(tmp_path.iterdir())
