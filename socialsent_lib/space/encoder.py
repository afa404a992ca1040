"""Word vectors from a sentence-transformers model, each computed once and then kept on disk."""

import hashlib
import os
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from socialsent_lib.messages import InputError, progress
from socialsent_lib.storage import whole_file

MODELS = {"multilingual": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"}
TRAINED_ON = {  # the languages on the model's card, with "no" for its "nb"
    MODELS["multilingual"]: (
        "ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn "
        "mr ms my nl no pl pt ro ru sk sl sq sr sv th tr uk ur vi zh"
    ).split()
}
BATCH_WORDS = 256


@dataclass(frozen=True)
class Encoder:
    """A model on the Hugging Face hub or in a folder, at one revision."""

    name: str
    revision: str  # the hub's commit, or a digest of the folder's files
    # A model is downloaded if the user has named it, and never because a saved file does.
    downloads: bool = field(default=False, repr=False, compare=False)

    @classmethod
    def in_folder(cls, folder: Path) -> "Encoder":
        return cls(str(folder.resolve()), _folder_digest(folder.resolve()))

    @classmethod
    def on_hub(cls, typed: str) -> "Encoder":
        """NAME@REVISION names a revision. Otherwise it stays the one that was first used here."""
        name, _, asked = typed.partition("@")
        name = MODELS.get(name.lower(), name if "/" in name else f"sentence-transformers/{name}")
        record = _cache_file(name, asked, ".revision")
        if not record.is_file():
            commit = _commit(name, asked or None)
            with _cache_errors(record), whole_file(record) as partial:
                partial.write_text(commit)
        return cls(name, record.read_text(), downloads=True)

    def vectors(self, words: Sequence[str]) -> np.ndarray:
        """A row of length one for each word. The model is loaded only if some word is new to it."""
        path = _cache_file(self.name, self.revision, ".sqlite")
        with _cache_errors(path), closing(sqlite3.connect(path, timeout=120)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS vectors (word BLOB PRIMARY KEY, vector BLOB)")
            keys = {word: word.encode("utf-8", "replace") for word in words}
            query = "SELECT vector FROM vectors WHERE word = ?"
            rows = {word: cache.execute(query, [key]).fetchone() for word, key in keys.items()}
            found = {word: row[0] for word, row in rows.items() if row}
            for batch in self._encode([word for word in keys if word not in found]):
                with cache:  # committed at once, so that an interrupted run loses little
                    new = [(keys[word], vector) for word, vector in batch.items()]
                    cache.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", new)
                found |= batch
        joined = b"".join(found[word] for word in words)
        return np.frombuffer(joined, "<f2").reshape(len(words), -1).astype(np.float32)

    def _encode(self, words: list[str]) -> Iterator[dict[str, bytes]]:
        if not words:
            return
        model = _load(self.name, self.revision, self.downloads)
        if callable(model.tokenizer):  # words of equally many pieces need no padding
            pieces = dict(zip(words, model.tokenizer(words)["input_ids"], strict=True))
            words = sorted(words, key=lambda word: len(pieces[word]))
        with progress("Encoding", total=len(words), unit=" words") as bar:
            for start in range(0, len(words), BATCH_WORDS):
                batch = words[start : start + BATCH_WORDS]
                vectors = model.encode(
                    batch, batch_size=len(batch), normalize_embeddings=True, show_progress_bar=False
                )
                yield dict(zip(batch, map(bytes, vectors.astype("<f2")), strict=True))
                bar.update(len(batch))


def _cache_file(name: str, revision: str, suffix: str) -> Path:
    folder = Path(os.environ.get("SOCIALSENT_CACHE") or user_cache_path("socialsent")) / "models"
    with _cache_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
    digest = hashlib.sha256(f"{name}@{revision}".encode("utf-8", "replace")).hexdigest()
    readable = re.sub(r"[^\w.-]", "_", Path(name).name)[:60]
    return folder / f"{readable}-{digest[:16]}{suffix}"


@contextmanager
def _cache_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise InputError(
            f"The cache of word vectors cannot be used: {path}: {error}. Delete that file, or set "
            "SOCIALSENT_CACHE to a folder that you can write to."
        ) from error


def _folder_digest(folder: Path) -> str:
    """Of the files' contents. They are read again only when a size or a date has changed."""
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))
    paths = [
        folder / name for name in names if "/." not in f"/{name}" and (folder / name).is_file()
    ]
    state = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
    record = _cache_file(str(folder), repr(state), ".revision")
    if not record.is_file():
        digest = hashlib.sha256()
        for path in paths:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        with _cache_errors(record), whole_file(record) as partial:
            partial.write_text(digest.hexdigest()[:40])
    return record.read_text()


def _require_extra(name: str) -> None:
    if find_spec("sentence_transformers") is None:
        raise InputError(
            f"The model {name} needs the extra 'pretrained'. In your clone of socialsent, run: "
            'pip install ".[pretrained]"'
        )


def _commit(name: str, revision: str | None) -> str:
    """The commit of a model that is on this machine already, or else of the one on the hub."""
    _require_extra(name)
    from huggingface_hub import errors, hf_hub_download

    with suppress(OSError, ValueError):
        here = hf_hub_download(name, "modules.json", revision=revision, local_files_only=True)
        return Path(here).parent.name
    try:
        return Path(hf_hub_download(name, "modules.json", revision=revision)).parent.name
    except Exception as error:  # the client passes on its HTTP library's errors too
        answer = getattr(error.__cause__ or error, "response", getattr(error, "response", None))
        refused = getattr(answer, "status_code", None) in (401, 403, 404)
        if refused or isinstance(error, errors.HFValidationError):
            raise InputError(
                f"There is no file or folder of that name, and the Hugging Face hub offers no "
                f"sentence-transformers model {name}{f' at {revision}' if revision else ''}. "
                'Check the spelling, or give prior="multilingual".'
            ) from error
        raise InputError(
            f"The model {name} is not on this machine, and the Hugging Face hub cannot be reached. "
            "Connect once to download it, or give prior= a folder that holds a copy."
        ) from error


@lru_cache(maxsize=1)
def _load(name: str, revision: str, downloads: bool) -> Any:
    """On a GPU if there is one. No code that comes with a model is run."""
    _require_extra(name)
    in_folder = Path(name).is_absolute()
    if in_folder and _folder_digest(Path(name)) != revision:
        raise InputError(f"The model in {name} has been changed or removed since it was used.")
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    options: dict[str, Any] = {"revision": None if in_folder else revision}
    had_bars = logging.is_progress_bar_enabled()
    try:
        try:
            logging.disable_progress_bar()
            return SentenceTransformer(name, local_files_only=True, **options)
        except Exception:
            if not downloads:
                raise
        finally:
            if had_bars:
                logging.enable_progress_bar()
        return SentenceTransformer(name, **options)
    except Exception as error:  # missing or damaged files can raise anything
        cause = str(error).strip().partition("\n")[0][:200]
        fetch = (
            "" if in_folder else f" To download it, run: hf download {name} --revision {revision}"
        )
        raise InputError(f"The model {name} cannot be loaded: {cause}{fetch}") from error
