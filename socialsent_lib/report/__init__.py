"""A lexicon as one HTML page that needs nothing else."""

import json
from importlib.resources import files

import pandas as pd

from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.lexicon.summary import facts
from socialsent_lib.storage import PathLike, whole_file


def write_report(lexicon: Lexicon, path: PathLike, title: str = "Sentiment lexicon") -> None:
    """The searchable table, each word's evidence, the seeds and the provenance; no corpus text."""
    from jinja2 import Environment

    table = lexicon.table
    columns = ["score", "std", "label", "count", "seed", "name", "forms"]
    plain = table.reindex(columns=columns).reset_index().astype(object)
    data = {
        "rows": plain.where(pd.notna(plain), None).to_numpy().tolist(),
        "evidence": lexicon.evidence.to_json(),
    }
    about = {
        key.replace("_", " "): value
        if isinstance(value, str)
        else json.dumps(value, ensure_ascii=False)
        for key, value in lexicon.provenance.items()
        if key != "seeds_found" and value not in (None, [], {})
    }
    environment = Environment(autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    page = environment.from_string(
        files(__package__).joinpath("page.html").read_text("utf-8")
    ).render(
        title=title,
        facts=facts(lexicon),
        notes=lexicon.provenance.get("notes", []),
        poles={pole: lexicon.top(15, pole).index for pole in ("positive", "negative")},
        seeds=list(lexicon.seed_diagnostics().itertuples()),
        suggestions=lexicon.suggest_seeds().index.tolist(),
        about=about,
        data=data,
        script=files(__package__).joinpath("page.js").read_text("utf-8"),
    )
    with whole_file(path) as partial:
        partial.write_text(page, "utf-8")
