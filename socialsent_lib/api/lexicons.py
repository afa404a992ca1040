"""The verbs that make a space and a lexicon."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from socialsent_lib.api.priors import PriorLike
from socialsent_lib.api.steps import (
    AnySource,
    Reading,
    check_scheduler,
    opened,
    prepare,
    space_from,
)
from socialsent_lib.executors import executor
from socialsent_lib.lexicon.induction import induce_lexicon
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.lexicon.self_training import self_trained
from socialsent_lib.messages import checks_options
from socialsent_lib.methods.blend import geometry_of
from socialsent_lib.methods.scores import Settings
from socialsent_lib.reading.word_lists import Words
from socialsent_lib.seeds import SeedsLike
from socialsent_lib.space.model import MAX_WORDS, Embedding, Space


@checks_options
def embed(
    source: AnySource,
    *,
    text: str | None = None,
    language: str | None = None,
    phrases: Words | None = None,
    unit: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    scheduler: Any = None,
    min_count: int | None = None,
    max_words: int = MAX_WORDS,
    dimensions: int | None = None,
    window: int | None = None,
    repeats: Literal["once", "all"] = "once",
    random_seed: int = 0,
) -> Space:
    """The word vectors of a corpus, to be reused with any seeds and any method.

    The vectors are computed when a method first needs them, and are then kept.

    Parameters
    ----------
    source : path, list of Paths, DataFrame, iterable of texts, or Corpus
        The text. A path may be a file, a folder, a glob or a saved corpus.
    text, language, phrases, unit, encoding, sheet, scheduler : optional
        How to read the text, as in `read_corpus`.
    min_count : int, optional
        Leave out rarer words. By default 10, or fewer in a small corpus.
    max_words : int, default 50,000
        Keep at most this many of the most frequent words.
    dimensions : int, optional
        The length of a vector. By default 300, or an eighth of a smaller vocabulary.
    window : int, optional
        How many words on each side count as context. By default 4, or 2 for "expansion".
    repeats : {"once", "all"}, default "once"
        Whether text that is repeated, such as an advert or a form letter, counts once or each time.
    random_seed : int, default 0
        Fixes the start of the paper's SVD. That of `blend` depends on the words alone.

    Returns
    -------
    Space
        It keeps the corpus and all its metadata, so `compare` can use it too.

    Examples
    --------
    >>> space = ss.embed("reviews.csv", min_count=5)
    >>> lexicon = ss.induce(space, method="sentprop")
    """
    source = opened(source)
    check_scheduler(source, scheduler)
    reading = Reading(text, language, phrases, unit, encoding, sheet, scheduler)
    embedding = Embedding(min_count, max_words, dimensions, window, random_seed, repeats)
    return replace(space_from(source, reading, embedding, keep=None), before_saving=geometry_of)


@checks_options
def induce(
    source: AnySource,
    *,
    seeds: SeedsLike = None,
    method: str = "blend",
    prior: PriorLike = None,
    words: Words | None = None,
    text: str | None = None,
    language: str | None = None,
    phrases: Words | None = None,
    unit: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    scheduler: Any = None,
    min_count: int | None = None,
    max_words: int = MAX_WORDS,
    dimensions: int | None = None,
    window: int | None = None,
    repeats: Literal["once", "all"] = "once",
    random_seed: int = 0,
    runs: int = 50,
    neighbours: int = 25,
    beta: float = 0.9,
    without: Sequence[str] = (),
    rounds: int = 200,
    parts_of_speech: Mapping[str, str] | None = None,
    veto: Mapping[str, float] | None = None,
) -> Lexicon:
    """Learn what each word connotes in a corpus, from a few seed words.

    Parameters
    ----------
    source : path, list of Paths, DataFrame, iterable of texts, Corpus or Space
        The text, or a stage that was kept. A path may be a file, a folder or a glob.
    seeds : str, path or Seeds, optional
        "standard", "finance", "twitter", a file, or your own. By default the language's own.
    method : str, default "blend"
        "blend", "sentprop", "sentprop_symmetric", "densifier", "densray", "pmi", "cosine",
        "countvec", "label_propagation" or "expansion".
    prior : str, path, Space or Lexicon, optional
        What words mean in general use, from which the corpus moves each as far as it can show:
        "multilingual", any sentence-transformers model by name or folder, a file of vectors, the
        Space of a larger corpus, or a lexicon. A model is downloaded, and needs the extra
        `pretrained`. The table gains `prior`, `shift` and `shift_std`. See docs/priors.md.
    words : list of str or path, optional
        Score only these and the seeds. A method on a graph then joins only these words.
    text, language, phrases, unit, encoding, sheet, scheduler : optional
        How to read the text, as in `read_corpus`. The language is English unless you name another.
        With a scheduler, the workers tokenise and count.
    min_count, max_words, dimensions, window, repeats : optional
        How to make the vectors, as in `embed`.
    random_seed : int, default 0
        Fixes the bootstrap, and the paper's SVD too unless `source` is a Space.
    runs : int, default 50
        The bootstrap runs from which each word's `std` is taken.
    neighbours : int, default 25
        For methods on a graph: how many of its nearest words each word is joined to.
    beta : float, default 0.9
        For "sentprop": the chance that the walk goes on rather than returning to a seed.
    without : list of str, optional
        For "blend": signals to leave out, such as "passages".
    rounds : int, default 200
        For "expansion": how many times each list is offered ten words.
    parts_of_speech : mapping of word to class, optional
        For "expansion": a list takes only words of its own class.
    veto : mapping of word to signed score, optional
        For "expansion": a list takes no word of the other sign.

    Returns
    -------
    Lexicon

    Raises
    ------
    InputError
        If the input cannot be used, or an option could have no effect.

    Examples
    --------
    >>> lexicon = ss.induce("reviews.csv", text="text")
    >>> strongest = lexicon.top(10)
    """
    source = opened(source)
    if isinstance(source, Space) and source.corpus is None:
        check_scheduler(source, scheduler)
    embedding = Embedding(min_count, max_words, dimensions, window, random_seed, repeats)
    signals = (without,) if isinstance(without, str) else tuple(without)
    settings = Settings(runs, random_seed, neighbours, beta, signals, rounds, parts_of_speech, veto)
    with executor(scheduler) as pool:
        reading = Reading(text, language, phrases, unit, encoding, sheet, pool.client)
        how: Any = {"seeds": seeds, "method": method, "settings": settings, "prior": prior}
        space, recipe = prepare(source, reading, embedding, words=words, **how)
        return self_trained(induce_lexicon(space, recipe))
