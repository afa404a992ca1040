"""Where each data set comes from, and its digest. data/README.md says what each one is."""

import json
from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True)
class Dataset:
    path_regex: str  # the upstream paths that belong to it
    tree_sha256: str  # of the lines "<sha256 of file>  <path>\n", sorted by path
    repository: str | None = None
    commit: str | None = None
    url: str | None = None  # of a zip file, in place of a repository
    url_sha256: str | None = None
    max_file_bytes: int | None = None

    @property
    def upstream(self) -> str:
        return self.url or f"{self.repository} at commit {self.commit}"


REGISTRY = {
    name: Dataset(**entry)
    for name, entry in json.loads(
        files(__package__).joinpath("registry.json").read_text("utf-8")
    ).items()
}
