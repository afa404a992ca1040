"""What a lexicon can do with documents: score them, and show which words made the scores."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

import pandas as pd

from socialsent_lib.lexicon import scoring
from socialsent_lib.lexicon.highlight import Highlighted, highlighted
from socialsent_lib.lexicon.scoring import Scorer, Scoring
from socialsent_lib.messages import checks_options
from socialsent_lib.reading.columns import require_column
from socialsent_lib.reading.sources import Reader, Source
from socialsent_lib.reading.word_lists import Words

_ID_COLUMNS = ("id", "doc_id", "document_id", "file")


class ScoresDocuments(ABC):
    """The methods of `Lexicon` that take documents."""

    @abstractmethod
    def scorer(self, rules: Scoring | None = None) -> Scorer: ...

    @checks_options
    def score(
        self,
        source: Source,
        *,
        text: str | None = None,
        keep: Sequence[str] = (),
        unit: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        names: bool = False,
        groups: bool = False,
        exclude: Words | None = None,
        negation: bool | None = None,
        centre: bool = True,
        guess: bool = True,
        learned: bool = True,
    ) -> pd.DataFrame:
        """Score each document by the mean value of its words.

        Parameters
        ----------
        source : path, list of Paths, DataFrame, or iterable of texts
            The documents. A string is a path; put a single text in a list.
        text, unit, encoding, sheet : optional
            How to read them, as in `read_corpus`.
        keep : list of str, optional
            Columns of the input to copy into the result.
        names : bool, default False
            Count names.
        groups : bool, default False
            Count words that only name a group of people.
        exclude : list of str or path, optional
            Further words that do not count.
        negation : bool, optional
            Flip the words that a negator governs. By default yes, if the poles are opposites.
        centre : bool, default True
            Subtract the mean score of the corpus that the lexicon was induced from.
        guess : bool, default True
            Guess at unknown words from their roots, in a language whose spelling allows it,
            and ask the lexicon's prior about them if it has one.
        learned : bool, default True
            Add the weights of words and word pairs that `induce` learned from the corpus's
            documents. With False, a score is the plain mean of the table's scores.

        Returns
        -------
        DataFrame
            A row for each document, in input order: score, se, matched, tokens, coverage and the
            columns of `keep`. The score is missing where no word counts.

        Examples
        --------
        >>> scores = lexicon.score(["not a bad film", "dreary"])
        >>> scores = lexicon.score("reviews.csv", keep=["year"])
        """
        keep = [keep] if isinstance(keep, str) else list(keep)
        own = None  # a table keeps its own index, and its columns their types
        if isinstance(source, pd.DataFrame | pd.Series):
            own = pd.DataFrame(source)
            own, keep = own[[require_column(own, name, "The DataFrame") for name in keep]], []
        scorer = self.scorer(Scoring(names, groups, exclude, negation, centre, guess, learned))
        reader = Reader(text, encoding, unit, keep, _ID_COLUMNS, sheet)
        batches = list(scoring.score_batches(scorer, source, reader))
        scores = pd.concat(batches or [scorer.scores([])], ignore_index=True)
        return scores if own is None else scoring.with_metadata(scores[scoring.COLUMNS], own)

    @checks_options
    def stream(
        self,
        source: Source,
        *,
        text: str | None = None,
        keep: Sequence[str] = (),
        unit: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        names: bool = False,
        groups: bool = False,
        exclude: Words | None = None,
        negation: bool | None = None,
        centre: bool = True,
        guess: bool = True,
        learned: bool = True,
    ) -> Iterator[pd.DataFrame]:
        """The rows of `score`, a few thousand at a time, for input of any size.

        It takes the same options as `score`.

        Examples
        --------
        >>> total = sum(batch["score"].sum() for batch in lexicon.stream("reviews.csv"))
        """
        scorer = self.scorer(Scoring(names, groups, exclude, negation, centre, guess, learned))
        reader = Reader(text, encoding, unit, keep, _ID_COLUMNS, sheet)
        return scoring.score_batches(scorer, source, reader)

    @checks_options
    def contributions(
        self,
        texts: Source,
        against: Source | None = None,
        *,
        text: str | None = None,
        names: bool = False,
        groups: bool = False,
        exclude: Words | None = None,
        negation: bool | None = None,
        centre: bool = True,
        guess: bool = True,
        learned: bool = True,
    ) -> pd.DataFrame:
        """What each word and word pair adds to the mean score of texts, or to a difference.

        Parameters
        ----------
        texts : str, Path, DataFrame, or iterable of texts
            A string is one text here; give a file as a Path.
        against : optional
            Other texts, whose mean score is subtracted.
        text : str, optional
            The column that holds the text, if it is not obvious.
        names, groups, exclude, negation, centre, guess, learned : optional
            Which words count, and how, as in `score`.

        Examples
        --------
        >>> shift = lexicon.contributions(["superb and witty"], against=["grim"])
        """
        scorer = self.scorer(Scoring(names, groups, exclude, negation, centre, guess, learned))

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

    @checks_options
    def highlight(
        self,
        text: str,
        *,
        names: bool = False,
        groups: bool = False,
        exclude: Words | None = None,
        negation: bool | None = None,
        centre: bool = True,
        guess: bool = True,
        learned: bool = True,
    ) -> Highlighted:
        """Show a text with each word that counts coloured by what it adds to the score.

        Parameters
        ----------
        text : str
            One document.
        names, groups, exclude, negation, centre, guess, learned : optional
            Which words count, and how, as in `score`.

        Examples
        --------
        >>> shown = lexicon.highlight("A superb film, and never tedious")
        """
        scorer = self.scorer(Scoring(names, groups, exclude, negation, centre, guess, learned))
        return highlighted(scorer, text)
