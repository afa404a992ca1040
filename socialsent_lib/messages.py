"""What the library tells its user: errors, notes and progress, all on standard error."""

import logging
import os
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import wraps
from inspect import signature
from typing import Any, ParamSpec, TypeVar

Options = ParamSpec("Options")
Result = TypeVar("Result")


class InputError(ValueError):
    """The input cannot be used. The message names the cause and the way out."""


def note(message: str) -> str:
    """Tell the user something that does not stop the work; returns it for the provenance."""
    logging.getLogger("socialsent").warning(message)
    return message


def note_skipped(skipped: Mapping[str, int]) -> None:
    if skipped:
        note("Left out: " + ", ".join(f"{n:,} {what}" for what, n in skipped.items()) + ".")


def progress(description: str, items: Iterable[Any] | None = None, **options: Any) -> Any:
    """A bar on a terminal, a widget in Jupyter, nothing in a log or with SOCIALSENT_QUIET set."""
    from tqdm.auto import tqdm

    quiet = True if os.environ.get("SOCIALSENT_QUIET") else None
    return tqdm(items, desc=description, disable=quiet, leave=False, **options)


def listed(names: Iterable[object], most: int = 20) -> str:
    shown = [str(name)[:60] for name in names]
    rest = f" and {len(shown) - most:,} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + rest


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    choices = list(known)
    near = get_close_matches(str(name), choices, n=1)
    hint = f" Did you mean {near[0]!r}?" if near else ""
    return InputError(f"No {kind} named {name!r}.{hint} Choose from: {listed(choices)}.")


def checks_options(verb: Callable[Options, Result]) -> Callable[Options, Result]:
    """Answer a misspelt option with the nearest name, and read None as an option's default."""
    known = {name: option for name, option in signature(verb).parameters.items() if name != "self"}

    @wraps(verb)
    def checked(*arguments: Options.args, **options: Options.kwargs) -> Result:
        for name, value in options.items():
            if name not in known:
                raise unknown("option", name, known)
            if value is None and known[name].default is not known[name].empty:
                options[name] = known[name].default
        return verb(*arguments, **options)

    return checked


def require_range(option: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise InputError(f"{option} must lie between {low:,} and {high:,}, not {value:,}.")
