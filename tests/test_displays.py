import io
import os
import shutil
import warnings

import pandas as pd
import pytest
from matplotlib.text import Text
from selenium import webdriver
from selenium.webdriver.common.by import By

import socialsent_lib as ss
from socialsent_lib.lexicon.table import make_table

ODD = ["</script><b>x", "<script>", "=1+1", r"$\x$", "ጥሩ", "👍"]
ODD_LEXICON = ss.Lexicon(make_table(ODD, [3, 2.5, 2, -2, -3, -4], 0.1, 5), {"notes": ODD})


@pytest.fixture(scope="module")
def browser():
    driver, chromium = shutil.which("chromedriver"), shutil.which("chromium")
    if not driver or not chromium:
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    quiet = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    for flag in [*quiet.split(), "disable-component-update", "disable-sync"]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as opened:
        yield opened


def shown_words(browser):
    script = "return [...document.querySelectorAll('#words td button')].map(b => b.textContent)"
    return browser.execute_script(script)


def test_the_report_searches_sorts_and_explains(browser, lexicon, tmp_path):
    ss.write_report(lexicon, tmp_path / "r.html")
    browser.get((tmp_path / "r.html").as_uri())
    for expected in (lexicon.table.index[0], lexicon.table.index[-1]):
        browser.find_element(By.CSS_SELECTOR, "[data-key=score]").click()
        assert shown_words(browser)[0] == expected
    browser.find_element(By.ID, "search").send_keys("Super")
    assert shown_words(browser) == ["superb"]
    browser.find_element(By.CSS_SELECTOR, "#words td button").click()
    evidence = browser.find_element(By.ID, "evidence").text
    assert (
        "conjunctions" in evidence
        and lexicon.explain("superb").evidence_words["seeds"].index[0] in evidence
    )
    assert len(browser.find_elements(By.CSS_SELECTOR, "#seeds tr")) == 21
    assert lexicon.provenance["input_digest"] in browser.find_element(By.ID, "provenance").text
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0


def test_odd_words_stay_text_in_the_report(browser, tmp_path):
    ss.write_report(ODD_LEXICON, tmp_path / "r.html", title="<script>")
    browser.get((tmp_path / "r.html").as_uri())
    assert sorted(shown_words(browser)) == sorted(ODD)
    assert len(browser.find_elements(By.TAG_NAME, "script")) == 2


def test_odd_words_stay_text_in_jupyter():
    for shown in (ODD_LEXICON, ODD_LEXICON.highlight(ODD)):
        assert "&lt;script&gt;" in shown._repr_html_() and "<script" not in shown._repr_html_()


def test_odd_words_are_drawn_as_text_in_fonts_that_have_them():
    means = ss.mean_scores(pd.DataFrame({"score": range(12), r"$\y$": ODD * 2}), r"$\y$")
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # a missing glyph warns, and bad mathtext raises
        for figure in (ss.plots.top_words(ODD_LEXICON), ss.plots.mean_scores(means)):
            figure.savefig(io.BytesIO())
            labels = {label.get_text() for axes in figure.axes for label in axes.get_yticklabels()}
            assert {r"\$\x\$", "ጥሩ", "[thumbs up sign]"} <= labels


def test_labels_of_a_neighbourhood_do_not_overlap(lexicon):
    figure = ss.plots.neighbourhood(lexicon, "superb", 10)
    figure.draw_without_rendering()
    boxes = [Text.get_window_extent(text) for text in figure.axes[0].texts]
    assert len(boxes) == 11 and all(box.count_overlaps(boxes) == 1 for box in boxes)
