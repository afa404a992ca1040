"""Our lexicon files: the table, its companion, and exports in other programs' formats."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from socialsent_lib.lexicon.evidence import Evidence
from socialsent_lib.lexicon.prior import Prior
from socialsent_lib.lexicon.weights import Weights
from socialsent_lib.messages import InputError, note
from socialsent_lib.storage import (
    COMPANION_SUFFIX,
    as_cell,
    check_stamp,
    check_target,
    save_text,
    stamp,
    whole_files,
    write_rows,
)

VADER_RANGE = 4.0


@dataclass(frozen=True)
class Companion:
    """All that is saved beside the table."""

    provenance: dict[str, Any]
    evidence: Evidence = field(default_factory=Evidence)
    prior: Prior | None = None
    weights: Weights | None = None


def companion(path: Path) -> Path:
    return path.with_name(path.stem + COMPANION_SUFFIX)


def write_lexicon(path: Path, table: pd.DataFrame, beside: Companion, force: bool = False) -> None:
    if path.suffix.lower() != ".csv":
        raise InputError(f"{path}: a lexicon is saved as .csv. For other formats, use export.")
    check_target(path, "lexicon", force)
    check_target(companion(path), "lexicon companion", force)
    sample = table["score"].iloc[:: max(1, len(table) // 200)].to_dict()
    record = stamp("lexicon") | {"provenance": beside.provenance}
    head = json.dumps(record, indent=1, ensure_ascii=False)
    parts = {
        "sample": sample,
        "evidence": beside.evidence.to_json(),
        "prior": beside.prior and beside.prior.to_json(),
        "weights": beside.weights and beside.weights.to_json(),
    }
    bulk = json.dumps(parts, separators=(",", ":"))
    with whole_files(path, companion(path)) as (rows, about):
        write_rows(table.reset_index(), rows)
        about.write_text(f"{head[:-2]},\n{bulk[1:]}\n", "utf-8")


def export_lexicon(path: Path, table: pd.DataFrame, layout: str, force: bool = False) -> None:
    if layout == "vader":  # it looks up single words, and reads no apostrophe that we might add
        table = table[[" " not in word and as_cell(word) == word for word in table.index]]
    scale = VADER_RANGE / table["score"].abs().max() if layout == "vader" else 1
    rows = zip(table.index, table["score"] * scale, table["std"].fillna(0) * scale, strict=True)
    ratings = "\t[]" if layout == "vader" else ""
    text = "".join(f"{as_cell(word)}\t{mean:.4f}\t{std:.4f}{ratings}\n" for word, mean, std in rows)
    # NLTK's VADER takes a last line break for one more entry, and fails on it.
    save_text(text[:-1] if layout == "vader" else text, path, "exported lexicon", force)


def read_companion(path: Path, table: pd.DataFrame) -> Companion | None:
    """None if there is no such file, or if it belongs to another lexicon of the same name."""
    if not path.is_file() or not companion(path).is_file():
        return None
    try:
        saved = json.loads(companion(path).read_bytes())
        check_stamp(saved, "lexicon", companion(path))
        provenance, evidence = dict(saved["provenance"]), Evidence.from_json(saved["evidence"])
        _check_parts(provenance, evidence)
        prior = Prior.from_json(saved["prior"]) if saved.get("prior") else None
        weights = Weights.from_json(saved["weights"]) if saved.get("weights") else None
        gaps = (pd.Series(saved["sample"], dtype=float) - table["score"]).dropna().abs()
        known = set(evidence.words).intersection(table.index.tolist())
    except InputError:
        raise
    except (
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise InputError(
            f"{companion(path)} is damaged. Delete it to load the scores without their evidence."
        ) from error
    if gaps.empty and evidence.words:  # so few rows were kept that none is in the sample
        totals = pd.Series(sum(evidence.signals.values()), evidence.words)
        gaps = (totals - table["score"]).dropna().abs()
    is_other = evidence.words and 2 * len(known) <= len(table)
    # A few edits, or rounding to two places, do no harm.
    if is_other or gaps.empty or (gaps > 0.006).mean() > 0.5:
        note(f"{companion(path).name} describes other scores than {path.name}, and is not used.")
        return None
    return Companion(provenance, evidence, prior, weights)


def _check_parts(provenance: dict[str, Any], evidence: Evidence) -> None:
    for key, others in {"tokens": {"documents"}, "seeds_found": {"seeds", "seeds_missing"}}.items():
        if key in provenance and not others <= provenance.keys():
            raise KeyError(others)
    parts = (*evidence.signals.values(), *evidence.evidence_words.values())
    if any(len(part) != len(evidence.words) for part in parts):
        raise ValueError("the evidence is of unequal lengths")
