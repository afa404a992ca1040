"""The library names an option as Python does, `min_count=5`; the command shows `--min-count 5`."""

import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from typing import Any

_QUOTED = r""""[^"]*"|'[^']*'"""
_OPTION_OR_QUOTATION = re.compile(
    rf"""(?<![^\s(`])
    (?: {_QUOTED}
      | (?P<name>[a-z_]+)=
        (?P<value> {_QUOTED} | True | False | -?\d+(?:[.,]\d+)* | [\[(] [^\])]* [\])] )?
        (?= [.,;:)`]* (?:\s|$) )
    )""",
    re.VERBOSE,
)
# For each option of the running command: its flag, then any flag that turns it off.
_flags: dict[str, Sequence[str]] = {}


def use_options(parameters: Iterable[Any]) -> None:
    """Spell messages for the command that has these Typer parameters."""
    _flags.clear()
    for parameter in parameters:
        if parameter.opts[0].startswith("-"):
            _flags[parameter.name] = [parameter.opts[0], *parameter.secondary_opts]


def spelt(message: str) -> str:
    """Quoted text, and whatever the user typed, stay as they are."""
    return _OPTION_OR_QUOTATION.sub(_respelt, message)


def _respelt(found: re.Match[str]) -> str:
    flags, value = _flags.get(found["name"]), found["value"]
    if not flags or any(found[0] in word for word in sys.argv[1:] if not word.startswith("--")):
        return found[0]
    if value in (None, "True"):
        return flags[0]
    if value == "False":
        return flags[1] if flags[1:] else found[0]
    values = re.findall(rf"{_QUOTED}|-?\d+(?:[.,]\d+)*|\.\.\.", value)
    words = (
        shlex.quote(word[1:-1]) if word[0] in "\"'" else word.replace(",", "") for word in values
    )
    return " ".join([flags[0], *words])
