"""A lexicon for each group, saved as each is finished so that a killed run can go on."""

import hashlib
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from socialsent_lib import __version__
from socialsent_lib.corpus.model import Corpus
from socialsent_lib.executors import current_executor
from socialsent_lib.groups.design import design_of
from socialsent_lib.groups.grouping import Groups, cluster_documents
from socialsent_lib.groups.lexicons import group_lexicons
from socialsent_lib.lexicon.files import companion
from socialsent_lib.lexicon.induction import Recipe, induce_lexicon
from socialsent_lib.lexicon.model import Lexicon, load_lexicon
from socialsent_lib.messages import InputError, listed, note, progress
from socialsent_lib.reading.sheets import cell_text
from socialsent_lib.space.model import Embedding, Space, space_of
from socialsent_lib.storage import PathLike, check_target

MIN_TOKENS = 5_000
_UNSAFE = re.compile(r"[^\w\- .]|^[-. ]|[. ]$|^(?i:con|prn|aux|nul|com\d|lpt\d)(?=$|\.)")


@dataclass(frozen=True, eq=False, repr=False)
class GroupLexicons(Mapping[str, Lexicon]):
    """Group -> `Lexicon`. `skipped` says why a group has none."""

    lexicons: dict[str, Lexicon]
    skipped: dict[str, str] = field(default_factory=dict)

    def __getitem__(self, group: Any) -> Lexicon:
        return self.lexicons[cell_text(group)]

    def __iter__(self) -> Iterator[str]:
        return iter(self.lexicons)

    def __len__(self) -> int:
        return len(self.lexicons)

    def __repr__(self) -> str:
        return f"<Lexicons of {len(self)} groups: {listed(self)}>"

    def save(self, folder: PathLike, *, force: bool = False) -> None:
        """Write FOLDER/GROUP.csv for each group.

        Parameters
        ----------
        folder : path
            It is made if it does not exist.
        force : bool, default False
            Replace files of those names that are not lexicons.

        Examples
        --------
        >>> ss.induce_by("reviews.csv", by="shop").save("lexicons")
        """
        for group, path in _targets(folder, self, force).items():
            self[group].save(path, force=force)


def _targets(folder: PathLike, groups: Iterable[str], force: bool) -> dict[str, Path]:
    paths = {group: Path(folder, name).expanduser() for group, name in file_names(groups).items()}
    for path in paths.values():
        check_target(path, "lexicon", force)
    return paths


def file_names(groups: Iterable[str]) -> dict[str, str]:
    """Names that stay inside the folder, and apart on a file system that ignores case."""
    safe = {group: _UNSAFE.sub("_", group)[:60] for group in groups}
    keys = {group: unicodedata.normalize("NFKC", name).casefold() for group, name in safe.items()}
    uses = Counter(keys.values())
    return {
        group: f"{name}.csv"
        if name == group and uses[keys[group]] == 1
        else f"{name}~{hashlib.sha256(group.encode('utf-8', 'replace')).hexdigest()[:8]}.csv"
        for group, name in safe.items()
    }


def _fit_alone(
    corpus: Corpus, embedding: Embedding, recipe: Recipe, documents: np.ndarray
) -> Lexicon | str:
    try:
        space = space_of(corpus.select(documents), embedding)
        return replace(induce_lexicon(space, recipe), space=None)
    except InputError as error:
        return str(error)


def _finished(path: Path, fingerprint: str) -> Lexicon | None:
    """The saved lexicon, if it was made from the same text, groups and settings."""
    if not path.exists() or not companion(path).exists():
        return None
    try:
        if fingerprint.encode() in companion(path).read_bytes():
            saved = load_lexicon(path)
            return saved if saved.provenance.get("words") == len(saved) else None
    except InputError:
        pass  # damaged, so it is made again
    return None


@dataclass(frozen=True)
class GroupJob:
    space: Space  # of the pooled corpus
    recipe: Recipe
    groups: Groups
    cluster: Any
    pooled: bool
    min_tokens: int

    def run(self, folder: PathLike | None, force: bool) -> GroupLexicons:
        corpus = self.space.require_corpus("Grouping")
        tokens = {name: int(corpus.count(at).sum()) for name, at in self.groups.documents.items()}
        members = {n: at for n, at in self.groups.documents.items() if tokens[n] >= self.min_tokens}
        skipped = {
            name: f"{count:,} tokens, under min_tokens={self.min_tokens:,}"
            for name, count in tokens.items()
            if name not in members
        }
        fingerprint, done = self._fingerprint(corpus, members), {}
        paths = _targets(folder, members, force) if folder else {}
        for name, path in paths.items():
            if (saved := _finished(path, fingerprint)) is not None:
                done[name] = saved
        if done:
            note(f"Kept {len(done):,} lexicons that an earlier run of the same job had finished.")
        wanted = [name for name in members if name not in done]
        fits = (self._pooled if self.pooled else self._alone)(corpus, members, wanted)
        for name, fit in progress("Groups", fits if wanted else [], total=len(wanted)):
            if isinstance(fit, str):
                skipped[name] = fit
                continue
            about = {"group": name, "pooled": self.pooled, "fingerprint": fingerprint}
            about |= {"tokens": tokens[name], "documents": len(members[name])}
            done[name] = replace(fit, provenance=fit.provenance | about)
            if folder:
                done[name].save(paths[name], force=force)
        reasons = "; ".join(f"{name} ({why})" for name, why in list(skipped.items())[:20])
        reasons += f"; and {len(skipped) - 20:,} more" if len(skipped) > 20 else ""
        if not done:
            raise InputError(f"No group could be fitted: {reasons}.")
        if skipped:
            note(f"Skipped: {reasons}.")
        return GroupLexicons({name: done[name] for name in members if name in done}, skipped)

    def _pooled(
        self, corpus: Corpus, members: dict[str, np.ndarray], wanted: list[str]
    ) -> Iterator[tuple[str, Lexicon | str]]:
        design = design_of(corpus, replace(self.groups, documents=members), self.cluster)
        pooled = induce_lexicon(self.space, self.recipe)
        fits = zip(members, group_lexicons(self.space, pooled, design), strict=True)
        yield from ((name, lexicon) for name, lexicon in fits if name in wanted)

    def _alone(
        self, corpus: Corpus, members: dict[str, np.ndarray], wanted: list[str]
    ) -> Iterator[tuple[str, Lexicon | str]]:
        bare = replace(corpus, metadata=corpus.metadata[[]])
        task = partial(_fit_alone, bare, self.space.embedding, self.recipe)
        fits = current_executor().run(task, [members[name] for name in wanted])
        yield from ((wanted[at], fit) for at, fit in fits)

    def _fingerprint(self, corpus: Corpus, members: dict[str, np.ndarray]) -> str:
        settings = [__version__, corpus.digest, corpus.language.code, self.pooled, list(members)]
        described = json.dumps(settings) + repr((self.space.embedding, self.recipe))
        digest = hashlib.sha256(described.encode("utf-8", "replace"))
        sizes = np.array([len(at) for at in members.values()])
        clusters = cluster_documents(corpus, self.groups, self.cluster)[0]
        for array in (corpus.offsets, corpus.capitalised, clusters, sizes, *members.values()):
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()
