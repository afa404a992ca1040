"""The `socialsent` command."""

import gc
import logging
import sys

from socialsent_lib.cli.commands import app
from socialsent_lib.cli.spelling import spelt
from socialsent_lib.messages import InputError


class _Notes(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return spelt(super().format(record))


def main() -> None:
    notes = logging.StreamHandler()
    notes.setFormatter(_Notes())
    logging.basicConfig(handlers=[notes])
    # Imports and tokenising make many objects and no cycles; sweeping them is a tenth of a run.
    gc.set_threshold(200_000, 50, 100)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app()
    except (InputError, OSError) as error:
        print(f"socialsent: {spelt(str(error))}", file=sys.stderr)
        sys.exit(2)
    except MemoryError:
        print("socialsent: out of memory. Lower --max-words or --dimensions.", file=sys.stderr)
        sys.exit(2)
    finally:
        gc.freeze()  # nor need they be swept on the way out
