"""Content -> one HTML page that needs nothing else."""

import base64
import io
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from socialsent_lib.fonts import ethiopic_font
from socialsent_lib.languages.ethiopic import fold_homophones
from socialsent_lib.lexicon.summary import USE_A_PRIOR
from socialsent_lib.report.content import Chart, Content
from socialsent_lib.report.provenance import corpus_sentence, readable

ROWS_WITHOUT_SCRIPTS = 300
_ETHIOPIC = frozenset(map(chr, range(0x1200, 0x13A0)))


def render(content: Content, title: str, methods: list[str], passages: dict[str, Any]) -> str:
    environment = Environment(
        loader=PackageLoader(__package__, "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    compact = {"separators": (",", ":"), "ensure_ascii": False, "allow_nan": False}
    environment.policies["json.dumps_kwargs"] = compact
    environment.filters["formatted"] = formatted
    environment.filters["reach"] = _chart_reach
    table, about = content.table, content.provenance
    page = environment.get_template("page.html").render(
        content=content,
        title=title,
        corpus=corpus_sentence(about),
        notes=[text.removesuffix(USE_A_PRIOR) for text in about.get("notes", [])],
        methods=methods,
        provenance=readable(about),
        first_rows=table[~table["name"]].head(ROWS_WITHOUT_SCRIPTS),
        data=_data(content),
        passages=passages,
    )
    if _ETHIOPIC.isdisjoint(page):
        return page
    return page.replace("</style>", _font_face() + "</style>", 1)


def formatted(value: Any, kind: str) -> str:
    """A cell's text. `FORMATS` in format.js is its twin for the rows that scripts draw."""
    if pd.isna(value):
        return ""
    match kind:
        case "signed" | "interval":
            return f"{value:+.2f}".replace("-", "−")
        case "count":
            return f"{value:,.0f}"
        case "chance":
            return "< 0.001" if value < 0.001 else f"{value:.3f}"
    return str(value)


def _reach(table: pd.DataFrame, estimate: str) -> float:
    """How far from zero a scale must go to hold these rows."""
    ends = np.abs(table[[estimate, "low", "high"]].to_numpy(float))
    return float(ends[np.isfinite(ends)].max(initial=0)) or 1.0


def _chart_reach(chart: Chart) -> float:
    return _reach(pd.concat(chart.sides.values()), chart.estimate)


def _data(content: Content) -> dict[str, Any]:
    table = content.table
    ethiopic = not _ETHIOPIC.isdisjoint("".join(table["word"]))
    # A few words with little evidence have intervals so wide that all others would be dots.
    sure = table[table["label"].map(content.labels) != "neutral"]
    return {
        "table": {str(name): listed_values(values) for name, values in table.items()},
        "estimate": content.estimate,
        "reach": _reach(sure if len(sure) else table, content.estimate),
        "columns": [asdict(column) for column in content.columns],
        "labels": content.labels,
        "people": sorted(content.tokeniser.language.group_words.intersection(table["word"])),
        "signals": {
            name: listed_values(pd.Series(shares, dtype=float).round(3))
            for name, shares in content.signals.items()
        },
        "related": {heading: rows.tolist() for heading, rows in content.related.items()},
        "points": list(content.points.items()),
        "spellings": _spellings() if ethiopic else {},
    }


def _spellings() -> dict[str, str]:
    """The letters, and pairs that end in "wa", that the tokeniser spells another way."""
    written = [letter + after for after in ("", "ዋ") for letter in sorted(_ETHIOPIC)]
    return {each: usual for each in written if (usual := fold_homophones(each)) != each}


def listed_values(values: pd.Series) -> list[Any]:
    """For JSON: six significant digits, and None for what is missing."""
    if pd.api.types.is_float_dtype(values):
        numbers = values.to_numpy(float, na_value=np.nan)
        finite = np.isfinite(numbers).tolist()
        return [
            float(f"{x:.6g}") if ok else None
            for x, ok in zip(numbers.tolist(), finite, strict=True)
        ]
    plain = values if pd.api.types.is_numeric_dtype(values) else values.astype(str)
    return plain.astype(object).where(values.notna(), None).tolist()


def _font_face() -> str:
    """The regular weight of the whole script, so that whatever is typed in the search shows too."""
    from fontTools import subset

    options = subset.Options(flavor="woff", name_IDs=["*"], layout_features=[])  # with its licence
    options.drop_tables += ["gvar", "fvar", "avar", "HVAR", "MVAR", "STAT", "GDEF", "GPOS"]
    subsetter, buffer = subset.Subsetter(options), io.BytesIO()
    subsetter.populate(text="".join(_ETHIOPIC))
    with subset.load_font(ethiopic_font(), options) as font:
        subsetter.subset(font)
        subset.save_font(font, buffer, options)
    encoded = base64.b64encode(buffer.getvalue()).decode()
    source = f"src: url(data:font/woff;base64,{encoded})"
    return f"@font-face {{ font-family: Embedded; unicode-range: U+1200-139F; {source}; }}\n"
