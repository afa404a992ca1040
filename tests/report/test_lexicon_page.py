import csv
import re
from dataclasses import replace

import numpy as np
import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

import socialsent_lib as ss
from socialsent_lib.lexicon.table import make_table

ODD = ["</script><b>x", "<!--", "=1+1", "@x", "-_-", 'a,"b"', "a&b=c #d+%", "__proto__", "ጥሩ", "👍"]


def lexicon_of(words, **columns):
    return ss.Lexicon(make_table(words, np.linspace(4, -4, len(words)), 0.1, 5, **columns))


def test_the_top_names_the_corpus_and_the_terms_are_defined(page, reviews_file):
    lexicon = ss.induce(reviews_file)
    page.open(lexicon)
    top, terms = page["header"].text, page["#terms"].text
    assert "reviews.csv" in top and "above zero" in top and "standard deviation" in top
    assert all(term in terms for term in ("blend", "token", "seed", "interval"))
    assert terms.count("signal: ") == len(lexicon.evidence.signals)
    assert f"reliability is {lexicon.provenance['reliability']:.0%}" in top
    page["summary"].click()
    record = page["#provenance"].text
    assert ss.describe(lexicon).splitlines()[0] in record
    assert lexicon.provenance["input_digest"] in record and not re.search(r'[{}\["]', record)
    assert page.texts("figure a") == lexicon.top(12).index.tolist()
    assert page.run("return performance.getEntriesByType('resource').length") == 0


def test_the_panel_agrees_with_the_lexicon(page, lexicon):
    page.open(lexicon)
    panel, row = page.choose("superb"), lexicon.table.loc["superb"]
    assert f"{row['score'] - 1.96 * row['std']:+.2f} to" in panel
    assert "positive" in panel and f"{row['count']:,}" in panel
    near = lexicon.neighbours("superb", 5).index.tolist()
    assert page.texts("#evidence a")[:5] == near
    shares = [float(text.replace("−", "-")) for text in page.texts("#evidence td.signed")]
    assert sum(shares) == pytest.approx(row["score"], abs=0.03)
    page["#evidence a"].click()
    assert page["#evidence h3"].text == near[0]


def test_back_forward_and_reload_restore_the_whole_state(page, lexicon):
    def state():
        values = [page[key].get_property("value") for key in ("#search", "#label", "#count")]
        shown = page.words(), page.texts("#evidence h3"), page.texts("[aria-sort]")
        return page.browser.current_url.rstrip("#"), values, page["#names"].is_selected(), shown

    page.open(lexicon)
    states = [state()]
    for step in (
        lambda: Select(page["#label"]).select_by_value("positive"),
        lambda: Select(page["#label"]).select_by_value("negative"),
        lambda: page["#count"].send_keys("20"),
        lambda: page["#search"].send_keys("un"),
        lambda: page["#names"].click(),
        lambda: page["[data-key=word]"].click(),
        lambda: page["#words a"].click(),
    ):
        step()
        states.append(state())
    assert len({address for address, *_ in states}) == len(states)
    for expected in states[-2::-1]:
        page.browser.back()
        assert state() == expected
    page.browser.back()  # to the page before the report
    for expected in states:
        page.browser.forward()
        assert state() == expected
    page.browser.refresh()
    assert state() == states[-1]


def test_filters_and_sorting(page, lexicon):
    page.open(lexicon)
    table = lexicon.table[~lexicon.table["name"]]
    for expected in (table.index[0], table.index[-1]):
        page.run("arguments[0].scrollTop = 500", page["#scroll"])
        page["[data-key=score]"].click()
        assert page.words()[0] == expected and page["#scroll"].get_property("scrollTop") == 0
    page["#count"].send_keys("500")
    assert set(page.words()) == set(table.index[table["count"] >= 500])


def test_a_narrow_screen_shows_label_count_and_the_chosen_word(page, lexicon):
    page.open(lexicon, width=360, title="a_very_long_name_" * 5)
    assert page.run("return document.documentElement.scrollWidth") <= 360
    page.run("arguments[0].scrollIntoView()", page["#scroll"])
    assert page.fits("#scroll") and page.fits("[data-key=label]") and page.fits("[data-key=count]")
    assert page["[data-key=label]"].is_displayed() and page["[data-key=count]"].is_displayed()
    lines = "return [...document.querySelectorAll('table a')].map(a => a.offsetHeight)"
    assert len(set(page.run(lines))) == 1  # no word is broken over two lines
    page["#words a"].click()
    assert page["#evidence"].is_displayed() and page.fits("#evidence")
    page["#close"].click()
    assert not page["#evidence"].is_displayed()


def test_the_keyboard_reaches_a_word_and_returns_to_it(page, lexicon):
    def press(key):
        ActionChains(page.browser).send_keys(key).perform()
        return page.browser.switch_to.active_element

    page.open(lexicon)
    page["#search"].send_keys("Superb", Keys.ENTER)
    assert any(press(Keys.TAB).text == "superb" for _ in range(15))
    assert press(Keys.ENTER) == page["#evidence"] and page["#evidence h3"].text == "superb"
    assert press(Keys.ESCAPE) == page["#words a"] and page.texts("#evidence h3") == []


def test_search_folds_spellings_and_points_to_what_is_hidden(page):
    words = ["don't", "❤", "👍", "ሰላም", "በልቷል", "cliché", "marlowe", "kind", "gay"]
    page.open(lexicon_of(words, name=np.array(words) == "marlowe"))
    for typed, word in zip(
        ["Don’t", "❤️", "👍🏽", "ሠላም", "በልቱዋል", "cliche", "Marlowe"], words, strict=False
    ):
        assert page.search(typed) == [word]
    assert page.search("marl") == [] and "names" in page["#hint"].text
    page["#hint button"].click()
    assert page.words() == ["marlowe"]
    assert page.search("kindly") == [] and page.texts("#hint a") == ["kind"]
    assert "group of people" in page.choose("gay") and "people" not in page.choose("kind")


def test_odd_words_stay_text_in_the_page_and_its_address(page):
    page.open(replace(lexicon_of(ODD), provenance={"notes": ODD}), title="</style><script>")
    assert sorted(page.words()) == sorted(ODD) and len(page.texts("script")) == 2
    assert page["h1"].text == "</style><script>"
    for word in ODD:
        page.choose(word)
        page.browser.refresh()
        assert page["#evidence h3"].text == word and "score" in page["#evidence"].text


def test_a_download_and_a_copy_hold_the_filtered_list_and_no_formula(page, tmp_path):
    page.open(lexicon_of([*ODD, *(f"w{n}" for n in range(500))]))
    Select(page["#label"]).select_by_value("positive")
    saving = {"behavior": "allow", "downloadPath": str(tmp_path)}
    page.browser.execute_cdp_cmd("Browser.setDownloadBehavior", saving)
    page["#download"].click()
    file = tmp_path / "words.csv"
    WebDriverWait(page.browser, 20, 0.05).until(lambda _: file.exists() and file.stat().st_size)
    rows = list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))
    assert len(rows) > len(page.words()) and {row["label"] for row in rows} == {"positive"}
    assert [row["word"] for row in rows[:10]] == ["'" * (w[0] in "=@-") + w for w in ODD]

    page["#copy"].click()
    WebDriverWait(page.browser, 20, 0.05).until(lambda _: "Copied" in page["#shown"].text)
    page.run("document.body.append(document.createElement('textarea'))")
    page["textarea"].send_keys(Keys.CONTROL, "v")
    pasted = page["textarea"].get_property("value").splitlines()
    assert list(csv.DictReader(pasted, delimiter="\t")) == rows


def test_without_scripts_the_same_rows_show_with_the_reason(page, lexicon):
    page.open(lexicon, scripts=False)
    assert "Scripts are off" in page["#explore"].text and not page["#search"].is_displayed()
    plain = page.texts("#words td:not(:first-child)")
    page.open(lexicon)
    scripted = page.texts("#words td:not(:first-child)")
    assert plain[: len(scripted)] == scripted and "Scripts are off" not in page["#explore"].text


def test_the_font_is_embedded_only_for_ethiopic_text(page):
    page.open(lexicon_of(["ጥሩ", "መጥፎ"]))
    assert page.run("return document.fonts.load('1em Embedded', 'ጥሩ').then(f => f.length)") == 1
    assert page.path.stat().st_size < 200_000
    page.open(lexicon_of(["good", "bad"]))
    assert "@font-face" not in page.path.read_text("utf-8")


def test_the_page_explains_a_prior_and_draws_the_shifts(page, space, lexicon):
    wrong = lexicon.table["score"].mask(lexicon.table.index == "superb", -1)
    found = ss.induce(space, prior=ss.Lexicon(make_table(wrong.index.tolist(), wrong)))
    page.open(found)
    top, terms = page["header"].text, page.texts("#terms dt")
    assert "the prior plus the shift" in top and "reliability" in top
    assert {"prior", "shift", "reliability"} <= set(terms)
    assert sum(term.startswith("signal: ") for term in terms) == len(found.evidence.signals)
    moved = page.texts("figure:nth-of-type(2) a")
    assert moved == found.departures(12).index.tolist() and moved[0] == "superb"
    row, panel = found.table.loc["superb"], page.choose("superb").replace("−", "-")
    assert f"prior\n{row['prior']:+.2f}" in panel and f"shift\n{row['shift']:+.2f}" in panel


def test_50000_words_are_searched_without_drawing_them_all(page):
    page.open(lexicon_of([f"w{n}" for n in range(50_000)]))
    assert len(page.words()) == 100
    page["#more"].click()
    assert len(page.words()) == 600 and page.search("w49999") == ["w49999"]
