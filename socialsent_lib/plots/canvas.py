"""What all figures share: colours, fonts, labels that stay text, and labels that stay apart."""

import io
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import metadata
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

POSITIVE, NEGATIVE, NEUTRAL = "#2166ac", "#d6604d", "#999999"
CYCLE = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]


class Plot(Figure):
    """A figure that shows in Jupyter without pyplot."""

    def _repr_png_(self) -> bytes:
        buffer = io.BytesIO()
        self.savefig(buffer, format="png")
        return buffer.getvalue()


@cache
def _fonts() -> tuple[list[str], set[int]]:
    """The families to use, Latin then Ethiopic, and the characters that they have."""
    package = metadata.files("justmytype-intl-africa") or []
    ethiopic = [str(file.locate()) for file in package if file.suffix == ".ttf"]
    for path in ethiopic:
        font_manager.fontManager.addfont(path)
    fonts = [
        font_manager.get_font(path) for path in [font_manager.findfont("DejaVu Sans"), *ethiopic]
    ]
    return [font.family_name for font in fonts], {
        code for font in fonts for code in font.get_charmap()
    }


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
    title: str, width: float = 7.5, height: float = 4.2, **grid: Any
) -> Iterator[tuple[Plot, Any]]:
    """A titled figure and its axes. Draw inside the block, where our style holds."""
    style: Any = {
        "font.family": [
            *_fonts()[0],
            *(f for f in mpl.rcParams["font.family"] if f != "sans-serif"),
        ],
        "font.size": 9.5,
        "axes.titlesize": 10,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": f"cycler(color={CYCLE})",
        "legend.frameon": False,
    }
    with mpl.rc_context(style):
        figure = Plot(figsize=(width, height), dpi=110, layout="constrained")
        figure.suptitle(plain(title), fontsize=11.5, wrap=True)
        yield figure, figure.subplots(**grid)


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
    """Put each label at the nearest free place around its point, once all else is drawn."""
    figure: Any = axes.figure
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    taken = [
        Bbox([spot - 6, spot + 6]) for spot in axes.transData.transform(np.column_stack([x, y]))
    ]
    turns = np.radians([0, 180, 90, 270, 45, 135, 315, 225])
    frame = axes.get_window_extent()
    for label, *point in zip(labels, x, y, strict=True):
        text = axes.annotate(
            plain(label),
            tuple(point),
            (0, 0),
            textcoords="offset pixels",
            ha="center",
            va="center",
            size=size,
        )
        box = text.get_window_extent()
        shifts = (
            (np.cos(turn) * (box.width / 2 + gap), np.sin(turn) * (box.height / 2 + gap))
            for gap in (8, 16, 28, 42, 60)
            for turn in turns
        )
        for shift in shifts:
            moved = box.translated(*shift)
            if not moved.count_overlaps(taken) and frame.count_contains(moved.corners()) == 4:
                break
        taken.append(moved.padded(1))
        text.remove()
        far = abs(shift[0]) > box.width / 2 + 9 or abs(shift[1]) > box.height / 2 + 9
        axes.annotate(
            plain(label),
            tuple(point),
            (shift[0] * 72 / figure.dpi, shift[1] * 72 / figure.dpi),
            textcoords="offset points",
            ha="center",
            va="center",
            size=size,
            arrowprops={"arrowstyle": "-", "color": NEUTRAL, "linewidth": 0.5} if far else None,
        )
