"""What a score rests on, in a form that can be saved without the corpus."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from socialsent_lib.lexicon.table import DECIMALS

_UNIT = 10**DECIMALS


@dataclass(frozen=True, eq=False)
class Evidence:
    words: list[str] = field(default_factory=list)
    signals: dict[str, np.ndarray] = field(default_factory=dict)  # a word's shares sum to its score
    evidence_words: dict[str, np.ndarray] = field(default_factory=dict)  # as rows of `words`

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: at for at, word in enumerate(self.words)}

    def signals_of(self, word: str) -> dict[str, float]:
        if word not in self.index:
            return {}
        at = self.index[word]
        return {name: round(float(shares[at]), DECIMALS) for name, shares in self.signals.items()}

    def words_behind(self, word: str) -> dict[str, list[str]]:
        if word not in self.index:
            return {}
        return {
            kind: [self.words[row] for row in rows[self.index[word]].tolist() if row >= 0]
            for kind, rows in self.evidence_words.items()
        }

    def to_json(self) -> dict[str, Any]:
        whole = {
            name: np.rint(np.nan_to_num(shares.astype(float)) * _UNIT).astype(int).tolist()
            for name, shares in self.signals.items()
        }
        evidence_words = {kind: rows.T.tolist() for kind, rows in self.evidence_words.items()}
        return {
            "words": self.words,
            "unit": 1 / _UNIT,
            "signals": whole,
            "carriers": evidence_words,
        }

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Evidence":
        signals = {
            name: np.array(whole) * saved["unit"] for name, whole in saved["signals"].items()
        }
        evidence_words = {kind: np.array(rows).T for kind, rows in saved["carriers"].items()}
        return cls(saved["words"], signals, evidence_words)


@dataclass(frozen=True, repr=False)
class Explanation:
    """The evidence behind one word's score."""

    word: str
    entry: pd.Series  # its row of the table
    signals: pd.Series  # each signal's share; they sum to the score
    evidence_words: dict[str, pd.Series]  # seeds, conjuncts and neighbours, each with its own score
    lines: list[str]

    def __repr__(self) -> str:
        entry = self.entry
        spread = "" if pd.isna(entry["std"]) else f" (std {entry['std']:.2f})"
        seen = "" if pd.isna(entry["count"]) else f", seen {entry['count']:,} times"
        kind = ", a name" if entry["name"] else ", a seed" if entry["seed"] else ""
        parts = [f"{self.word}: {entry['score']:+.2f}{spread}, {entry['label']}{seen}{kind}"]
        if "shift" in entry and not pd.isna(entry.get("prior")):
            move = f"{entry['prior']:+.2f}, which this text shifts by {entry['shift']:+.2f}"
            parts.append(f"  {'prior:':<12}{move}")
        for title, values in {"signals": self.signals, **self.evidence_words}.items():
            if len(values):
                shown = ", ".join(f"{name} {value:+.2f}" for name, value in values.items())
                parts.append(f"  {title + ':':<12}{shown}")
        return "\n".join(parts + [f"  … {line} …" for line in self.lines])
