"""Getting a data set's files into a folder: from a mirror, a URL or a git repository."""

import os
import re
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path

from socialsent_lib.datasets.registry import Dataset


def from_mirror(archive: Path, folder: Path) -> None:
    with tarfile.open(archive, "r|xz") as files:
        for member in files:
            if content := files.extractfile(member) if member.isfile() else None:
                target = (folder / member.name).resolve()
                if not target.is_relative_to(folder.resolve()):
                    raise OSError(f"{member.name} lies outside the archive")
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(content.read())


def from_url(dataset: Dataset, folder: Path) -> None:
    import pooch

    with tempfile.TemporaryDirectory() as scratch:
        try:
            file = pooch.retrieve(dataset.url, f"sha256:{dataset.url_sha256}", path=scratch)
        except ValueError as error:
            raise OSError("the download is incomplete, or is not the expected file") from error
        with zipfile.ZipFile(file) as archive:
            wanted = [name for name in archive.namelist() if re.fullmatch(dataset.path_regex, name)]
            archive.extractall(folder, wanted)


def from_repository(dataset: Dataset, folder: Path) -> None:
    """A sparse checkout of one commit, so that only the wanted files travel."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as store:
        own = {"GIT_DIR": store, "GIT_WORK_TREE": str(folder), "GIT_TERMINAL_PROMPT": "0"}

        def git(*arguments: object) -> str:
            command = ["git", "-c", "core.sparseCheckout=true", *map(str, arguments)]
            done = subprocess.run(command, env=os.environ | own, capture_output=True, check=False)
            if done.returncode:
                raise OSError(done.stderr.decode(errors="replace").strip())
            return done.stdout.decode(errors="replace")

        git("init")
        git("remote", "add", "origin", dataset.repository)
        git("fetch", "--depth=1", "--filter=blob:none", "origin", dataset.commit)
        paths = git("ls-tree", "-rz", "--name-only", dataset.commit).split("\0")
        wanted = (path for path in paths if re.fullmatch(dataset.path_regex, path))
        patterns = "".join("/" + re.sub(r"([*?\[\\ ])", r"\\\1", path) + "\n" for path in wanted)
        info = Path(store, "info")
        info.mkdir(exist_ok=True)
        (info / "sparse-checkout").write_text(patterns, "utf-8")
        (info / "attributes").write_text("* -text -filter -ident\n")  # the bytes as committed
        git("checkout", dataset.commit)
    for path in list(folder.rglob("*")):
        if (
            dataset.max_file_bytes
            and path.is_file()
            and path.stat().st_size > dataset.max_file_bytes
        ):
            path.unlink()
