import io
import warnings
from functools import partial

import pandas as pd
import pytest
from matplotlib.figure import Figure

import socialsent_lib as ss
from socialsent_lib.lexicon.table import make_table

ODD = ["<script>", "=1+1", r"$\x$", "ጥሩ", "👍"]
ODD_LEXICON = ss.Lexicon(make_table(ODD, [3, 2.5, -2, -3, -4], 0.1, 5))


def as_pdf(figure):
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # a missing glyph warns, and bad mathtext raises
        figure.savefig(buffer, format="pdf")
    return buffer.getvalue()


def test_odd_words_are_drawn_as_text_in_fonts_that_have_them():
    means = ss.mean_scores(pd.DataFrame({"score": range(10), r"$\y$": ODD * 2}), r"$\y$")
    for figure in (ss.plots.top_words(ODD_LEXICON), ss.plots.mean_scores(means)):
        pdf = as_pdf(figure)
        assert b"NotoSansEthiopic" in pdf and b"/Type3" not in pdf
        labels = {label.get_text() for label in figure.axes[0].get_yticklabels()}
        assert {r"\$\x\$", "ጥሩ", "[thumbs up sign]"} <= labels


@pytest.fixture(scope="module")
def inputs(lexicon, space, reviews):
    design = {"words": ["soft"], "lexicon": lexicon}
    return {
        "departures": [ss.induce(space, prior=lexicon)],
        "differences": [ss.compare(space, by="shop", **design)],
        "mean_scores": [ss.mean_scores(lexicon.score(reviews[:200], keep=["shop"]), "shop")],
        "neighbourhood": [lexicon, "vile"],
        "trajectories": [ss.trajectories(space, by="year", bins="decade", **design)],
        "validation": [ss.validate(lexicon, reviews[:200], "stars")],
        "word_shift": [lexicon.contributions(["superb but grim"])],
    }


@pytest.mark.parametrize("name", ss.plots.__all__)
def test_a_figure_takes_a_title_labels_and_an_axes(name, inputs, lexicon):
    draw = partial(getattr(ss.plots, name), *inputs.get(name, [lexicon]))
    assert b"/Type3" not in as_pdf(draw())
    figure = Figure()
    other, ax = figure.subplots(ncols=2)
    assert draw(title="ጥሩ", xlabel="across", ylabel="", ax=ax) is figure
    assert (ax.get_title(), ax.get_xlabel(), ax.get_ylabel()) == ("ጥሩ", "across", "")
    assert ax.has_data() and not other.has_data() and b"NotoSansEthiopic" in as_pdf(figure)


def test_labels_of_a_neighbourhood_do_not_overlap(lexicon):
    figure = ss.plots.neighbourhood(lexicon, "superb", 10)
    figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in figure.axes[0].texts if text.get_text()]
    assert len(boxes) == 11 and all(box.count_overlaps(boxes) == 1 for box in boxes)
