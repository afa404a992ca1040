"""The record of how a result was made, as text for people."""

from typing import Any

import pandas as pd

from socialsent_lib.messages import listed
from socialsent_lib.report.content import WORDING

_NOT_LISTED = "seeds_found notes typical least_effect periods space_random_seed".split()


def corpus_name(about: dict[str, Any]) -> str | None:
    name, others = about.get("first_file"), about.get("files", 1) - 1
    if not name or not others:
        return name
    if about.get("folder"):
        return f"the folder “{about['folder']}”"
    return f"{name} and {counted(others, 'other file')}"


def corpus_sentence(about: dict[str, Any]) -> str:
    name = corpus_name(about)
    if "documents" not in about:
        return f"Made from {name}." if name else "No record of the corpus came with these results."
    size = f"{counted(about['documents'], 'document')}, {about['tokens']:,} words of running text"
    return f"The corpus is {name or 'a set of texts given in Python'}: {size}."


def seed_words(about: dict[str, Any], pole: str) -> list[str]:
    """As they were typed: a wildcard is one seed, however many words it matched."""
    found = about.get("seeds_found", [])
    return list(dict.fromkeys(seed["seed"] for seed in found if seed["pole"] == pole))


def seed_examples(about: dict[str, Any], pole: str) -> str:
    return listed(f"“{seed}”" for seed in seed_words(about, pole)[:4])


def cluster_sizes(about: dict[str, Any]) -> str:
    return listed(f"{size:,} in {group}" for group, size in about["clusters"].items())


def record_of(table: pd.DataFrame) -> dict[str, Any]:
    """The design of a contrast or trends, together with the provenance of its text and lexicon."""
    about = dict(table.attrs)
    return about | about.pop("provenance", {})


def readable(about: dict[str, Any]) -> dict[str, str]:
    """A heading and a plain value for each entry that says anything."""
    return {
        WORDING["provenance"].get(key, str(key).replace("_", " ").capitalize()): text
        for key, value in about.items()
        if key not in _NOT_LISTED and (text := _text(value))
    }


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _text(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:.4g}"
        case {"method": _}:  # the whole record of another lexicon
            return "(" + "; ".join(f"{k}: {v}" for k, v in readable(value).items()) + ")"
        case dict():
            return "; ".join(f"{key}: {_text(part)}" for key, part in value.items())
        case list() | tuple():
            return ", ".join(map(_text, value))
    return str(value)
