"""What all figures share: colours, fonts, labels that stay text, and labels that stay apart."""

import io
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from socialsent_lib.fonts import ethiopic_font

POSITIVE, NEGATIVE, NEUTRAL = "#2166ac", "#d6604d", "#999999"
CYCLE = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]


class Plot(Figure):
    """A figure that shows in Jupyter without pyplot."""

    def savefig(self, *arguments: Any, **options: Any) -> None:
        # Journals refuse matplotlib's default, Type 3 fonts; 42 is TrueType.
        with mpl.rc_context({"pdf.fonttype": 42, "ps.fonttype": 42}):
            super().savefig(*arguments, **options)

    def _repr_png_(self) -> bytes:
        buffer = io.BytesIO()
        self.savefig(buffer, format="png")
        return buffer.getvalue()


@cache
def _fonts() -> tuple[list[str], set[int]]:
    """The families to use, Latin then Ethiopic, and the characters that they have."""
    font_manager.fontManager.addfont(ethiopic_font())
    paths = font_manager.findfont("DejaVu Sans"), ethiopic_font()
    fonts = [font_manager.get_font(path) for path in paths]
    characters = {code for font in fonts for code in font.get_charmap()}
    return [font.family_name for font in fonts], characters


def plain(text: object) -> str:
    """Text as a label: `$` starts no formula, and an emoji that the fonts lack is named."""
    drawn = _fonts()[1]
    shown = (
        f"[{unicodedata.name(letter, '?').lower()}]"
        if ord(letter) not in drawn and unicodedata.category(letter) == "So"
        else letter
        for letter in str(text)
    )
    return "".join(shown).replace("$", r"\$")


@contextmanager
def canvas(
    title: str,
    width: float = 7.5,
    height: float = 4.2,
    *,
    xlabel: str | None = None,
    ylabel: str | None = None,
    ax: Axes | None = None,
    **grid: Any,
) -> Iterator[tuple[Figure, Any]]:
    """A titled figure and its axes, or the user's `ax` and its figure. Draw inside the block.

    `xlabel` and `ylabel` are the user's: where given, they replace those that the block sets.
    """
    with mpl.rc_context(_style() if ax is None else {}):
        if ax is None:
            figure: Any = Plot(figsize=(width, height), dpi=110, layout="constrained")
            figure.suptitle(plain(title), fontsize=11.5, wrap=True)
            axes = figure.subplots(**grid)
        else:
            figure, axes = ax.figure.figure, ax  # through a subfigure, if there is one
            ax.set_title(plain(title), wrap=True)
        yield figure, axes
    labels = {"xlabel": xlabel, "ylabel": ylabel}
    for panel in np.ravel(axes):
        panel.set(**{name: plain(text) for name, text in labels.items() if text is not None})
    if ax is not None:
        _add_fonts(ax)


def _add_fonts(axes: Axes) -> None:
    """On a user's own axes, our fonts stand behind theirs for the characters that those lack."""
    for text in axes.findobj(Text):
        text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *_fonts()[0]])))


def _style() -> Any:
    chosen = [family for family in mpl.rcParams["font.family"] if family != "sans-serif"]
    return {
        "font.family": [*_fonts()[0], *chosen],
        "font.size": 9.5,
        "axes.titlesize": 10,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": f"cycler(color={CYCLE})",
        "legend.frameon": False,
    }


def pole_colours(values: Iterable[float]) -> list[str]:
    return [POSITIVE if value > 0 else NEGATIVE for value in values]


def bars(
    axes: Axes, labels: Iterable[object], values: Any, reach: Any = None, name: str = ""
) -> None:
    """Horizontal bars from the top down, coloured by sign, with intervals if there is a reach."""
    places = np.arange(len(values))
    errors = {"ecolor": "#333333", "elinewidth": 0.9}
    axes.barh(places, values, xerr=reach, color=pole_colours(values), error_kw=errors, alpha=0.85)
    axes.set_yticks(places, [plain(label) for label in labels])
    axes.set(ylim=(len(places) - 0.3, -0.7), xlabel=plain(name))
    axes.axvline(0, color="#333333", linewidth=0.8)


def label_points(axes: Axes, labels: Iterable[object], x: Any, y: Any, size: float = 8.5) -> None:
    """Label points without overlap. Call it last, once all else is drawn."""
    from adjustText import adjust_text

    x, y = np.asarray(x, float), np.asarray(y, float)
    style: Any = {"size": size, "ha": "center", "va": "center"}
    texts = [
        axes.text(left, up, plain(label), in_layout=False, **style)
        for label, left, up in zip(labels, x, y, strict=True)
    ]
    _add_fonts(axes)
    axes.figure.figure.draw_without_rendering()
    pixels, to_data = axes.transData.transform(np.column_stack([x, y])), axes.transData.inverted()
    dots = [Bbox([at - 7, at + 7]).transformed(to_data) for at in pixels]
    line = {"arrowstyle": "-", "color": NEUTRAL, "linewidth": 0.5, "shrinkB": 4}
    # A limit on steps, where the default is on time, gives the same figure on every machine.
    adjust_text(
        texts,
        objects=dots,
        ax=axes,
        expand=(1.1, 1.3),
        iter_lim=300,
        min_arrow_len=12,
        arrowprops=line,
    )
