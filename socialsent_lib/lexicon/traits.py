"""What a lexicon must know about itself in order to score text."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Traits:
    """These are saved with the lexicon. The defaults suit a list of words from elsewhere."""

    language: str | None = None  # if it is not known, text is read as English
    phrases: tuple[str, ...] = ()  # those that were joined when its corpus was read
    tokenised: bool = False  # whether its entries are spelt as our tokeniser spells them
    size: int | None = None  # its rows, if it scored a whole vocabulary; fewer means some were cut
    guesses: bool = False  # whether a word that it lacks was too rare, rather than neutral
    opposites: bool = True  # whether its poles are opposites, so that negation flips a word
    labelled: bool = True  # False if its corpus was too small to call any word polar

    @classmethod
    def saved_in(cls, about: dict[str, Any]) -> "Traits":
        """Take the traits out of a saved record. Version 0.1 kept them among the provenance."""
        saved = about.pop("traits", None) or {
            "language": about.get("language"),
            "phrases": about.get("phrases", ()),
            "tokenised": "tokens" in about,
            "size": None if about.get("chosen_words") else about.get("words"),
            "guesses": about.get("method") == "blend",
        }
        known: dict[str, Any] = {name: saved[name] for name in vars(cls()) if name in saved}
        known["phrases"] = tuple(known.get("phrases", ()))
        return cls(**known)
