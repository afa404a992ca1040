"""The `Lexicon`: scores for words, the evidence for them, and what can be done with them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from socialsent_lib.corpus.tokens import Tokeniser, fold
from socialsent_lib.languages import get_language
from socialsent_lib.lexicon import files, scoring
from socialsent_lib.lexicon.evidence import Evidence, Explanation
from socialsent_lib.lexicon.guessing import Guesser
from socialsent_lib.lexicon.scoring import Scorer, Scoring
from socialsent_lib.lexicon.table import cautious, label_of, make_table
from socialsent_lib.messages import InputError, listed, unknown
from socialsent_lib.reading.columns import require_column
from socialsent_lib.reading.sources import Reader, Source
from socialsent_lib.space.model import Space
from socialsent_lib.storage import PathLike

_ID_COLUMNS = ("id", "doc_id", "document_id", "file")


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """`table` has a row a word: score, std, label, count, seed, name."""

    table: pd.DataFrame
    provenance: dict[str, Any] = field(default_factory=dict)
    evidence: Evidence = field(default_factory=Evidence)
    space: Space | None = None  # only in the process that induced it

    def __len__(self) -> int:
        return len(self.table)

    def __contains__(self, word: str) -> bool:
        return fold(word) in self.table.index or self.tokeniser.entry(word) in self.table.index

    def __reduce__(self) -> tuple[Any, ...]:
        return Lexicon, (self.table, self.provenance, self.evidence)  # never the corpus

    def __repr__(self) -> str:
        from socialsent_lib.report.summaries import lexicon_text

        return lexicon_text(self)

    def _repr_html_(self) -> str:
        from socialsent_lib.report.summaries import lexicon_html

        return lexicon_html(self)

    @cached_property
    def tokeniser(self) -> Tokeniser:
        """As the corpus was tokenised. Entries of several words are phrases."""
        spaced = [word for word in [*self.table.index.tolist(), *self._aliases] if " " in word]
        phrases = tuple(sorted({*spaced, *self.provenance.get("phrases", ())}))
        return Tokeniser(get_language(self.provenance.get("language", "en")), phrases)

    @cached_property
    def _aliases(self) -> dict[str, str]:
        """Our spelling of entries that came from elsewhere: "well made" for "well-made"."""
        if "tokens" in self.provenance:
            return {}
        plain = Tokeniser.of(self.provenance.get("language", "en"))
        return scoring.aliases(self.table.index.tolist(), plain)

    def top(
        self, count: int = 10, pole: str | None = None, *, names: bool = False, seeds: bool = False
    ) -> pd.DataFrame:
        """The words at one pole or at both, ranked by the cautious end of their intervals."""
        signs = {"positive": [1], "negative": [-1], None: [1, -1]}
        if pole not in signs:
            raise unknown("pole", pole, ["positive", "negative"])
        table = self.table[(names | ~self.table["name"]) & (seeds | ~self.table["seed"])]
        table = table[~table.index.isin(self.tokeniser.language.grammar_words)]
        table = table.assign(cautious=cautious(table["score"], table["std"]))
        sides = [table[sign * table["cautious"] > 0] for sign in signs[pole]]
        ranked = (side.sort_values("cautious", key=abs, ascending=False) for side in sides)
        return pd.concat(side.head(count) for side in ranked)

    def explain(self, word: str, lines: int = 3) -> Explanation:
        """Each signal's share of a score, the words that carry it and, if at hand, its contexts."""
        entry, scores = self._entry(word), self.table["score"]
        carriers = self.evidence.carriers_of(entry)
        corpus = None if self.space is None else self.space.corpus
        if self.space is not None and self.provenance["method"] != "expansion":
            carriers["neighbours"] = self.neighbours(entry, 5).index.tolist()
        signals = self.evidence.signals_of(entry) or {
            self.provenance.get("method", "given"): scores[entry]
        }
        return Explanation(
            entry,
            self.table.loc[entry],
            pd.Series(signals),
            {kind: scores.reindex(words).dropna() for kind, words in carriers.items()},
            corpus.lines(entry, lines) if corpus is not None and lines else [],
        )

    def neighbours(self, word: str, count: int = 10) -> pd.DataFrame:
        """The rows of the nearest words in the method's own vectors, with their cosine."""
        entry, space = self._entry(word), self._space()
        vectors = self.vectors
        cosine = pd.Series(vectors @ vectors[space.index[entry]], space.words)
        others = self.table[~self.table["name"]].drop(entry, errors="ignore")
        return others.assign(cosine=cosine).nlargest(count, "cosine")

    @property
    def vectors(self) -> np.ndarray:
        """The vectors that the method used, in the order of `space.words`."""
        space = self._space()
        return space.geometry.vectors if self.provenance["method"] == "blend" else space.vectors

    def seed_diagnostics(self) -> pd.DataFrame:
        """Each seed's count and score, and its mean score over the runs that left it out."""
        columns = ["word", "seed", "pole", "left_out"]
        seeds = pd.DataFrame(self.provenance.get("seeds_found", []), columns=columns)
        seeds = seeds.set_index("word").join(self.table[["count", "score"]])
        left_out = seeds["left_out"].astype(float)
        wrong = np.where(seeds["pole"] == "positive", left_out < 0, left_out > 0)
        return seeds[["seed", "pole", "count", "score"]].assign(left_out=left_out, wrong_side=wrong)

    def suggest_seeds(self, count: int = 5) -> pd.DataFrame:
        """Words that are frequent and surely polar: candidates to read, then add as seeds."""
        counts = self.table["count"].fillna(0)
        frequent = self.table[counts >= counts.quantile(0.8)]
        return replace(self, table=frequent[frequent["label"] != "neutral"]).top(count)

    def score(
        self,
        source: Source,
        *,
        text: str | None = None,
        keep: Sequence[str] = (),
        unit: str | None = None,
        encoding: str | None = None,
        **options: Any,
    ) -> pd.DataFrame:
        """A row a document, in input order: score, se, matched, tokens, coverage and `keep`.

        names=True and groups=True count names and words for groups of people; exclude=[...]
        leaves out more; negation=False, centre=False and guess=False turn those steps off.
        """
        keep = [keep] if isinstance(keep, str) else list(keep)
        own = None  # a table keeps its own index, and its columns their types
        if isinstance(source, pd.DataFrame | pd.Series):
            own = pd.DataFrame(source)
            own, keep = own[[require_column(own, name, "The DataFrame") for name in keep]], []
        batches = self.stream(source, text=text, keep=keep, unit=unit, encoding=encoding, **options)
        scores = pd.concat(list(batches) or [self.scorer().scores([])], ignore_index=True)
        return scores if own is None else scoring.with_metadata(scores[scoring.COLUMNS], own)

    def stream(
        self,
        source: Source,
        *,
        text: str | None = None,
        keep: Sequence[str] = (),
        unit: str | None = None,
        encoding: str | None = None,
        **options: Any,
    ) -> Iterator[pd.DataFrame]:
        """As `score`, a few thousand rows at a time, for input of any size."""
        reader = Reader(text, encoding, unit, keep, optional=_ID_COLUMNS)
        return scoring.score_batches(self.scorer(**options), source, reader)

    def scorer(self, **options: Any) -> Scorer:
        rules = Scoring(**options)
        values = scoring.word_values(self.table, self.tokeniser, rules)
        aliased = values.reindex(self._aliases.values()).set_axis(list(self._aliases)).dropna()
        values = pd.concat([values, aliased]) if len(aliased) else values
        guesser, pieces = None, self.tokeniser.language.pieces
        if rules.guess and pieces and self._has_every_word():
            left_out = rules.silent(self.tokeniser) | rules.excluded(self.tokeniser)
            guesser = Guesser(values, pieces, left_out | set(self.table.index))
        return Scorer(values, self.tokeniser, rules.negation, guesser)

    def contributions(
        self,
        texts: Source,
        against: Source | None = None,
        *,
        text: str | None = None,
        **options: Any,
    ) -> pd.DataFrame:
        """What each word adds to the texts' mean score, or to that less the mean of `against`.

        A string is one text here; give a file as a Path.
        """
        scorer = self.scorer(**options)

        def parts(source: Source) -> pd.DataFrame:
            listed_texts = [source] if isinstance(source, str) else source
            return scoring.contributions(scorer, listed_texts, Reader(text, keep=()))

        table = parts(texts)
        if against is not None:
            both = table.join(parts(against).add_suffix("_against"), how="outer")
            value = both["value"].fillna(both["value_against"])
            both = both.fillna(0)
            table = both[["count", "count_against"]].astype(int)
            table = table.assign(
                value=value, contribution=both["contribution"] - both["contribution_against"]
            )
        return table.sort_values("contribution", key=abs, ascending=False).reset_index("negated")

    def highlight(self, text: str, **options: Any) -> Any:
        """For Jupyter: the text, with each word that counts coloured by what it adds."""
        from socialsent_lib.report.summaries import highlighted

        return highlighted(self, text, **options)

    def save(self, path: PathLike) -> None:
        """Write the table as CSV, and the provenance and evidence to NAME.socialsent.json."""
        files.write_lexicon(Path(path).expanduser(), self.table, self.provenance, self.evidence)

    def export(self, path: PathLike, format: str = "socialsent") -> None:
        """Write SocialSent's word<TAB>mean<TAB>std, or the polar words in VADER's format."""
        if format not in ("socialsent", "vader"):
            raise unknown("format", format, ["socialsent", "vader"])
        table = self.table
        if format == "vader":
            counted = scoring.word_values(table, self.tokeniser, Scoring()).index
            table = table[table.index.isin(counted) & (table["label"] != "neutral")]
        files.export_lexicon(Path(path), table, format)

    def _has_every_word(self) -> bool:
        """Whether a missing word was too rare for blend, not left out as neutral or unwanted."""
        about = self.provenance
        whole = about.get("words") == len(self) and not about.get("chosen_words")
        return whole and about.get("method") == "blend"

    def _entry(self, word: str) -> str:
        for entry in (fold(word), self.tokeniser.entry(word)):
            if entry in self.table.index:
                return entry
        near = get_close_matches(fold(word), self.table.index.tolist(), cutoff=0.8)
        raise InputError(
            f"{word!r} is not in the lexicon." + (f" Near: {listed(near)}." if near else "")
        )

    def _space(self) -> Space:
        if self.space is None:
            raise InputError("A loaded lexicon has no vectors. Induce it again from its Space.")
        return self.space


def load_lexicon(
    path: PathLike, *, language: str | None = None, encoding: str | None = None
) -> Lexicon:
    """Read our CSV, SocialSent's or VADER's format, any table of words and scores, or JSON."""
    file = Path(path).expanduser()
    table = files.read_table(file, encoding)
    provenance, evidence = files.read_companion(file, table)
    if language is not None:
        provenance["language"] = Tokeniser.of(language).language.code
    return Lexicon(table, provenance, evidence)


def combine(*lexicons: Lexicon) -> Lexicon:
    """Each word's mean score over the lexicons that have it, once each is centred and scaled."""
    languages = {lexicon.provenance.get("language") for lexicon in lexicons} - {None}
    if len(languages) > 1 or not lexicons:
        raise InputError(f"Combine lexicons of one language, not of {listed(languages) or 'none'}.")
    parts = []
    for lexicon in lexicons:
        table = lexicon.table
        values = scoring.word_values(table, lexicon.tokeniser, Scoring())
        centre = (table["score"] - values).mean() if len(values) else 0
        scale = np.sqrt((values**2).mean()) or 1
        parts.append(
            table.assign(score=(table["score"] - centre) / scale, std=table["std"] / scale)
        )
    rules = {"score": "mean", "std": "mean", "seed": "any", "name": "any"}
    merged = pd.concat(parts).groupby(level=0).agg(rules)
    columns = {name: merged[name].to_numpy() for name in rules}
    label = label_of(cautious(columns["score"], columns["std"]) * ~columns["name"])
    provenance = {"method": "combined", "language": next(iter(languages), "en")}
    provenance |= {"parts": [lexicon.provenance for lexicon in lexicons]}
    return Lexicon(make_table(merged.index.tolist(), label=label, **columns), provenance)
