"""The record of how a result was made -> a paragraph for a paper, and the works that it cites."""

import re
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import pandas as pd
from jinja2 import Template

from socialsent_lib.analysis.validation import Validation
from socialsent_lib.groups.tones import Estimator
from socialsent_lib.groups.trends import Trajectories
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.lexicon.overlap import overlap_sentence
from socialsent_lib.lexicon.scoring import Scoring
from socialsent_lib.lexicon.table import LEAST_POLAR
from socialsent_lib.messages import listed
from socialsent_lib.report.content import WORDING
from socialsent_lib.report.provenance import (
    cluster_sizes,
    corpus_name,
    counted,
    record_of,
    seed_words,
)


def methods_of(result: Lexicon | Trajectories | pd.DataFrame | Validation) -> list[str]:
    """The paragraph and then its references, or nothing for a table without a record.

    The wording is in assets/methods.txt.
    """
    checked = result if isinstance(result, Validation) else None
    own: Any = checked.lexicon if checked else result
    own = own.trends if isinstance(own, Trajectories) else own
    if isinstance(own, Lexicon):
        about, estimate = own.provenance, "score"
    elif "estimator" in own.attrs:
        about, estimate = record_of(own), "change" if "change" in own else "difference"
    else:
        return []
    cited = set()

    def cite(key: str, silent: bool = False) -> str:
        short, full = WORDING["references"][key]
        cited.add(full)
        return "" if silent else short

    used = (cite, cluster_sizes, corpus_name, counted, listed, overlap_sentence, seed_words)
    text = Template(files(__package__).joinpath("assets/methods.txt").read_text("utf-8")).render(
        {function.__name__: function for function in used},
        about=about,
        estimate=estimate,
        scored=own,
        checked=checked,
        changed=_changed(about.get("estimator", {}), Estimator()),
        options=_changed(checked.scoring if checked else {}, Scoring()),
        concepts=_concepts,
        least_polar=LEAST_POLAR,
        percent="{:.0%}".format,
    )
    return [re.sub(r" (?=[,.;:)](\s|$))", "", " ".join(text.split())), *sorted(cited)]


def _changed(options: Mapping[str, Any], usual: object) -> list[str]:
    defaults = vars(usual)
    return [f"{k}={v}" for k, v in options.items() if v not in (defaults.get(k), None, [], ())]


def _concepts(concepts: Mapping[str, list[str]]) -> str:
    named = [
        name if list(patterns) == [name] else f"{name}: {listed(patterns)}"
        for name, patterns in concepts.items()
    ]
    return "; ".join(named) if len(named) <= 20 else f"{len(named):,} that were named"
