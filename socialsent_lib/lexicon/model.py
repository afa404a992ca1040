"""The `Lexicon`: scores for words, the evidence for them, and what can be done with them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from socialsent_lib.corpus.tokens import Tokeniser, fold
from socialsent_lib.languages import DEFAULT_LANGUAGE, get_language
from socialsent_lib.lexicon import files, scoring
from socialsent_lib.lexicon.documents import ScoresDocuments
from socialsent_lib.lexicon.evidence import Evidence, Explanation
from socialsent_lib.lexicon.guessing import Spellings, wildcard_for, wildcards
from socialsent_lib.lexicon.loading import read_lexicon
from socialsent_lib.lexicon.neighbours import with_neighbours
from socialsent_lib.lexicon.prior import Prior
from socialsent_lib.lexicon.scoring import Scorer, Scoring
from socialsent_lib.lexicon.summary import lexicon_html, lexicon_text
from socialsent_lib.lexicon.table import cautious, label_of, make_table, surest_shifts
from socialsent_lib.lexicon.traits import Traits
from socialsent_lib.lexicon.weights import Weights
from socialsent_lib.messages import InputError, checks_options, listed, note, unknown
from socialsent_lib.methods import Method
from socialsent_lib.space.model import Space
from socialsent_lib.storage import PathLike


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon(ScoresDocuments):
    """A score for each word. `induce` learns one from text, and `load_lexicon` reads one.

    Attributes
    ----------
    table : DataFrame
        A row for each word, most positive first: score, std, label, count, seed and name.
    provenance : dict
        A record of how it was made, for people to read.

    Examples
    --------
    >>> lexicon = ss.induce("reviews.csv")
    >>> row = lexicon.table.loc["soft"]
    """

    table: pd.DataFrame
    provenance: dict[str, Any] = field(default_factory=dict)
    evidence: Evidence = field(default_factory=Evidence)
    space: Space | None = None  # only in the process that induced it
    traits: Traits = field(default_factory=Traits)
    method: Method | None = None  # like `space`, it is not saved
    prior: Prior | None = None  # it scores the words that the table lacks
    weights: Weights | None = None  # from self-training, for scoring documents

    def __len__(self) -> int:
        return len(self.table)

    def __contains__(self, word: str) -> bool:
        return self._find(word) is not None

    def __reduce__(self) -> tuple[Any, ...]:
        kept = self.table, self.provenance, self.evidence, None, self.traits, None, self.prior
        return Lexicon, (*kept, self.weights)  # no corpus

    def __repr__(self) -> str:
        return lexicon_text(self)

    def _repr_html_(self) -> str:
        return lexicon_html(self)

    @cached_property
    def tokeniser(self) -> Tokeniser:
        """As the corpus was tokenised. Entries of several words are phrases."""
        spaced = [word for word in [*self.table.index.tolist(), *self._aliases] if " " in word]
        phrases = tuple(sorted({*spaced, *self.traits.phrases}))
        return Tokeniser(get_language(self.traits.language or DEFAULT_LANGUAGE), phrases)

    @cached_property
    def _aliases(self) -> dict[str, str]:
        """Our spelling of entries that came from elsewhere: "well made" for "well-made"."""
        if self.traits.tokenised:
            return {}
        plain = Tokeniser.of(self.traits.language or DEFAULT_LANGUAGE)
        return scoring.aliases(self.table.index.tolist(), plain)

    def with_table(self, table: pd.DataFrame, evidence: Evidence | None = None) -> "Lexicon":
        """A lexicon that reads text as this one does, with another whole table of scores."""
        size = None if self.traits.size is None else len(table)
        traits, about = replace(self.traits, size=size), self.provenance | {"words": len(table)}
        return Lexicon(table, about, evidence or Evidence(), traits=traits, prior=self.prior)

    @checks_options
    def top(
        self, count: int = 10, pole: str | None = None, *, names: bool = False, seeds: bool = False
    ) -> pd.DataFrame:
        """The words at one pole or at both, ranked by the end of their interval nearer to zero.

        Parameters
        ----------
        count : int, default 10
            How many words of each pole.
        pole : {"positive", "negative"}, optional
            By default both.
        names, seeds : bool, default False
            Whether to show names, and the seeds.

        Examples
        --------
        >>> worst = lexicon.top(20, "negative")
        """
        signs = {"positive": [1], "negative": [-1], None: [1, -1]}
        if pole not in signs:
            raise unknown("pole", pole, ["positive", "negative"])
        table = self.table[(names | ~self.table["name"]) & (seeds | ~self.table["seed"])]
        table = table[~table.index.isin(self.tokeniser.language.grammar_words)]
        table = table.assign(cautious=cautious(table["score"], table["std"]))
        sides = [table[sign * table["cautious"] > 0] for sign in signs[pole]]
        ranked = (side.sort_values("cautious", key=abs, ascending=False) for side in sides)
        return pd.concat(side.head(count) for side in ranked)

    @checks_options
    def departures(self, count: int = 10, *, names: bool = False) -> pd.DataFrame:
        """The words whose tone in this text departs most surely from their prior.

        Those that are warmer here come first, then those that are colder, each ranked by the end
        of its shift's 95% interval that is nearer to zero.

        Parameters
        ----------
        count : int, default 10
            The most words to give in each direction.
        names : bool, default False
            Whether to show names.

        Examples
        --------
        >>> moved = ss.induce("reviews.csv", prior=lexicon).departures(5)
        """
        grammar = self.table.index.isin(self.tokeniser.language.grammar_words)
        return surest_shifts(self.table[(names | ~self.table["name"]) & ~grammar], count)

    @checks_options
    def explain(self, word: str, lines: int = 3) -> Explanation:
        """Why a word has its score: each signal's share, and the words that did most for it.

        Parameters
        ----------
        word : str
            A word or phrase of the lexicon.
        lines : int, default 3
            How many of its uses to quote. A lexicon that was loaded from a file quotes none.

        Examples
        --------
        >>> why = lexicon.explain("soft")
        """
        entry, scores = self._entry(word), self.table["score"]
        evidence_words = self.evidence.words_behind(entry)
        corpus = None if self.space is None else self.space.corpus
        if self.space is not None and self.method and self.method.vectors:
            evidence_words["neighbours"] = self.neighbours(entry, 5).index.tolist()
        signals = self.evidence.signals_of(entry) or {
            self.provenance.get("method", "given"): scores[entry]
        }
        return Explanation(
            entry,
            self.table.loc[entry],
            pd.Series(signals),
            {kind: scores.reindex(words).dropna() for kind, words in evidence_words.items()},
            corpus.lines(entry, lines) if corpus is not None and lines else [],
        )

    @checks_options
    def neighbours(self, word: str, count: int = 10) -> pd.DataFrame:
        """The rows of the `count` words that are used most like `word`, with their cosine.

        This needs the vectors, which a lexicon that was loaded from a file does not have.

        Examples
        --------
        >>> alike = lexicon.neighbours("soft", 5)
        """
        entry, space = self._entry(word), self._space()
        vectors = self.vectors
        cosine = pd.Series(vectors @ vectors[space.index[entry]], space.words)
        others = self.table[~self.table["name"]].drop(entry, errors="ignore")
        return others.assign(cosine=cosine).nlargest(count, "cosine")

    @property
    def vectors(self) -> np.ndarray:
        """The vectors that the method used, in the order of `space.words`."""
        space = self._space()
        return self.method.vectors(space) if self.method and self.method.vectors else space.vectors

    def seed_diagnostics(self) -> pd.DataFrame:
        """Each seed's count and score, and its mean score over the runs that left it out.

        A seed marked `wrong_side` is used in this text like the words of the other pole.

        Examples
        --------
        >>> doubtful = lexicon.seed_diagnostics().query("wrong_side")
        """
        columns = ["word", "seed", "pole", "left_out"]
        seeds = pd.DataFrame(self.provenance.get("seeds_found", []), columns=columns)
        seeds = seeds.set_index("word").join(self.table[["count", "score"]])
        left_out = seeds["left_out"].astype(float)
        wrong = np.where(seeds["pole"] == "positive", left_out < 0, left_out > 0)
        return seeds[["seed", "pole", "count", "score"]].assign(left_out=left_out, wrong_side=wrong)

    @checks_options
    def suggest_seeds(self, count: int = 5) -> pd.DataFrame:
        """For each pole, `count` frequent and clearly polar words to consider as seeds.

        Examples
        --------
        >>> candidates = lexicon.suggest_seeds(10)
        """
        counts = self.table["count"].fillna(0)
        frequent = self.table[counts >= counts.quantile(0.8)]
        return replace(self, table=frequent[frequent["label"] != "neutral"]).top(count)

    @property
    def self_trained(self) -> bool:
        """Whether it has learned weights, and still the table that they were learned from."""
        return self.weights is not None and self.weights.belong_to(self.table)

    def word_values(self, rules: Scoring | None = None) -> pd.Series:
        """The centred score of each entry that counts in a document."""
        whole = self.traits.size == len(self)
        return scoring.word_values(self.table, self.tokeniser, rules or Scoring(), whole)

    def word_scores(self, words: Sequence[str], *, stop_words: bool = False) -> np.ndarray:
        """What each of a corpus's `words` is worth by the table alone; NaN if it does not count."""
        return self.scorer(Scoring(learned=False, stop_words=stop_words)).values(list(words))

    def scorer(self, rules: Scoring | None = None) -> Scorer:
        rules = rules or Scoring()
        values = self.word_values(rules)
        if self._aliases:
            aliased = values.reindex(self._aliases.values()).set_axis(list(self._aliases))
            values = pd.concat([values, aliased.dropna()])
        excluded = rules.excluded(self.tokeniser)
        left_out = rules.silent(self.tokeniser) | excluded

        def by_wildcard(words: list[str]) -> np.ndarray:
            entries = [None if w in left_out else wildcard_for(w, self._wildcards) for w in words]
            return values.reindex(entries).to_numpy(float)

        fallbacks: list[Any] = [by_wildcard] if self._wildcards else []
        if rules.guess and self._spellings and self.traits.size == len(self):
            fallbacks.append(self._spellings.guesser(values, left_out))
        if rules.guess and (prior := self.prior) and self.traits.size == len(self):
            settled = left_out | set(self.table.index)
            centre = (self.table["score"] - values).mean() if len(values) else 0
            fallbacks.append(lambda words: prior.values(words, settled) - centre)
        negation = self.traits.opposites if rules.negation is None else rules.negation
        weights = self.weights if rules.learned else None
        if weights and not self.self_trained:
            weights = None
            note(
                "This lexicon's rows or scores were changed after it was induced, so documents are "
                "scored by its table alone, as with learned=False."
            )
        return Scorer(values, self.tokeniser, negation, fallbacks, weights, excluded)

    @checks_options
    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write the table as CSV, and all else that it holds to NAME.socialsent.json.

        Parameters
        ----------
        path : path
            A name that ends in .csv.
        force : bool, default False
            Replace an existing file even if it is not a lexicon.

        Examples
        --------
        >>> lexicon.save("lexicon.csv")
        """
        about = self.provenance | {"traits": asdict(self.traits)}
        evidence = self.evidence
        if self.space is not None and self.method and self.method.vectors and evidence.words:
            evidence = with_neighbours(evidence, self.table, self.vectors, among=2000)
        beside = files.Companion(about, evidence, self.prior, self.weights)
        files.write_lexicon(Path(path).expanduser(), self.table, beside, force)

    @checks_options
    def export(self, path: PathLike, format: str = "socialsent", *, force: bool = False) -> None:
        """Write the lexicon for another program.

        Parameters
        ----------
        path : path
            Where to write.
        format : {"socialsent", "vader"}, default "socialsent"
            SocialSent's lines of word, mean and std, or the polar words as VADER reads them.
        force : bool, default False
            Replace an existing file even if it is not an exported lexicon.

        Examples
        --------
        >>> lexicon.export("vader_lexicon.txt", "vader")
        """
        if format not in ("socialsent", "vader"):
            raise unknown("format", format, ["socialsent", "vader"])
        table = self.table
        if format == "vader":
            counted = self.word_values().index
            table = table[table.index.isin(counted) & (table["label"] != "neutral")]
        files.export_lexicon(Path(path), table, format, force)

    @cached_property
    def _spellings(self) -> Spellings | None:
        pieces = self.tokeniser.language.pieces
        return Spellings(self.table.index, pieces) if pieces and self.traits.guesses else None

    @cached_property
    def _wildcards(self) -> set[str]:
        return wildcards(self.table.index.tolist())

    def _find(self, word: str) -> str | None:
        entries = (fold(word), self.tokeniser.entry(word))
        found = next((entry for entry in entries if entry in self.table.index), None)
        return found or wildcard_for(entries[1], self._wildcards)

    def _entry(self, word: str) -> str:
        if entry := self._find(word):
            return entry
        near = get_close_matches(fold(word), self.table.index.tolist(), cutoff=0.8)
        raise InputError(
            f"{word!r} is not in the lexicon." + (f" Near: {listed(near)}." if near else "")
        )

    def _space(self) -> Space:
        if self.space is None:
            raise InputError("A loaded lexicon has no vectors. Induce it again from its Space.")
        return self.space


@checks_options
def load_lexicon(
    path: PathLike,
    *,
    language: str | None = None,
    word: str | None = None,
    score: str | None = None,
    neutral: float | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Lexicon:
    """Read one of our lexicons, a published one, or any table of words and scores.

    Parameters
    ----------
    path : path
        The lexicon's file, or a folder of its parts. docs/lexicon-files.md lists the layouts.
    language : str, optional
        The language of its words. By default the one that it records, or else English.
    word, score : str, optional
        The columns of the words and of their scores, if they are not obvious. Where a file lists
        words by category, `score` may name a category.
    neutral : float, optional
        The score of a neutral word, which is subtracted from every score. By default zero, or
        the middle of a rating scale such as 1 to 9.
    sheet : str, optional
        The sheet to read, in a workbook that has several.
    encoding : str, optional
        The file's encoding, if it is not recognised.

    Examples
    --------
    >>> ss.induce("reviews.csv").save("lexicon.csv")
    >>> lexicon = ss.load_lexicon("lexicon.csv")
    """
    file = Path(path).expanduser()
    table, saved = read_lexicon(file, word, score, neutral, sheet, encoding)
    provenance, traits = saved.provenance, Traits.saved_in(saved.provenance)
    if language is not None:
        traits = replace(traits, language=get_language(language).code)
        provenance["language"] = traits.language
    return Lexicon(
        table, provenance, saved.evidence, None, traits, None, saved.prior, saved.weights
    )


def combine(*lexicons: Lexicon) -> Lexicon:
    """Each word's mean score over the lexicons that have it, once each is centred and scaled.

    Parameters
    ----------
    *lexicons : Lexicon
        Lexicons of one language. They weigh the same, whatever their scales.

    Examples
    --------
    >>> both = ss.combine(ss.induce(space), ss.induce(space, method="sentprop"))
    """
    languages = {lexicon.traits.language for lexicon in lexicons} - {None}
    if len(languages) > 1 or not lexicons:
        raise InputError(f"Combine lexicons of one language, not of {listed(languages) or 'none'}.")
    parts = []
    for lexicon in lexicons:
        table = lexicon.table
        values = lexicon.word_values()
        centre = (table["score"] - values).mean() if len(values) else 0
        scale = np.sqrt((values**2).mean()) or 1
        parts.append(
            table.assign(score=(table["score"] - centre) / scale, std=table["std"] / scale)
        )
    rules = {"score": "mean", "std": "mean", "seed": "any", "name": "any"}
    merged = pd.concat(parts).groupby(level=0).agg(rules)
    columns = {name: merged[name].to_numpy() for name in rules}
    label = label_of(cautious(columns["score"], columns["std"]) * ~columns["name"])
    traits = Traits(
        next(iter(languages), None), opposites=all(lexicon.traits.opposites for lexicon in lexicons)
    )
    provenance: dict[str, Any] = {"method": "combined", "language": traits.language}
    provenance |= {"parts": [lexicon.provenance for lexicon in lexicons]}
    return Lexicon(
        make_table(merged.index.tolist(), label=label, **columns), provenance, traits=traits
    )
