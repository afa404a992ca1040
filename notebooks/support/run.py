"""Run the notebooks of notebooks/runs.yaml into results/: python -m notebooks.support.run [RUN]."""

import hashlib
import json
import os
import platform
import sys
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from datetime import UTC, datetime
from importlib import metadata
from itertools import chain
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import nbformat
import papermill
import yaml

from notebooks.support.index import write_index
from socialsent_lib.datasets.cache import file_digest, tree_digest
from socialsent_lib.machine import thread_count
from socialsent_lib.messages import InputError, unknown
from socialsent_lib.storage import whole_folder

TIMED = "speed"  # this run has the machine to itself
_LIBRARIES = [
    "socialsent",
    "numpy",
    "scipy",
    "pandas",
    "numba",
    "scikit-learn",
    "gensim",
    "papermill",
]
_LAST_CELL = "import json, socialsent_lib.datasets.cache as cache; print(json.dumps(cache.USED))"


def _given_data(parameters: dict[str, Any]) -> dict[str, str]:
    """Digests of the files and folders that parameters name."""
    paths = (Path(value) for value in parameters.values() if isinstance(value, str) and value)
    return {p.name: (file_digest if p.is_file() else tree_digest)(p) for p in paths if p.exists()}


def execute(notebook: Path, parameters: dict[str, Any], folder: Path) -> None:
    """Fill `folder` with the run's results, or raise and leave it as it was."""
    known = papermill.inspect_notebook(str(notebook))
    for name in parameters.keys() - known.keys():
        raise unknown(f"parameter of {notebook.name}", name, known)
    source, started = nbformat.read(notebook, 4), time.perf_counter()
    source.cells.append(nbformat.v4.new_code_cell(_LAST_CELL))
    os.environ["SOCIALSENT_QUIET"] = "1"  # a saved notebook cannot show a progress widget
    with whole_folder(folder) as partial:
        given = parameters | {"output": str(partial)}
        done = papermill.execute_notebook(source, None, given, progress_bar=False)
        used = json.loads(done.cells.pop().outputs[0].text)
        done.metadata.papermill.pop("input_path")
        text = nbformat.writes(done).replace(partial.name, folder.name)
        (partial / notebook.name).write_text(text + "\n", "utf-8")
        manifest = {
            "notebook": notebook.as_posix(),
            "parameters": parameters,
            "defaults": {name: about["default"] for name, about in known.items()},
            "data": used | _given_data(parameters),
            "versions": {"python": platform.python_version()}
            | {
                name: package.version
                for name in _LIBRARIES
                for package in metadata.distributions(name=name)
            },
            "cores": os.cpu_count(),
            "threads": thread_count(),
            "finished": datetime.now(UTC).isoformat(timespec="seconds"),
            "seconds": round(time.perf_counter() - started, 1),
        }
        (partial / "manifest.json").write_text(json.dumps(manifest, indent=1) + "\n")


def _code_digest() -> str:
    folders = ("socialsent_lib", "notebooks")
    paths = sorted(
        p
        for f in folders
        for p in Path(f).rglob("*")
        if p.suffix in (".py", ".ipynb", ".yaml", ".csv")
    )
    return hashlib.sha256("".join(map(file_digest, paths)).encode()).hexdigest()


def _earlier_seconds(folder: Path) -> float:
    manifest = folder / "manifest.json"
    return json.loads(manifest.read_text("utf-8"))["seconds"] if manifest.exists() else 0


def _share_cores(ways: int) -> None:
    if ways > 1:
        os.environ["OMP_NUM_THREADS"] = str(max(1, thread_count() // ways))


def _side_by_side(runs: dict[str, Any], results: Path) -> Iterator[str]:
    """Run two at a time, and yield each one's name as it ends. None starts after a failure.

    Much of a notebook's work needs one core, so two notebooks on half the cores each end sooner.
    """
    waiting = sorted(runs, key=lambda name: -_earlier_seconds(results / name))
    ways = 2 if len(runs) > 1 and thread_count() > 1 else 1
    running: dict[Future[None], str] = {}
    failures: list[BaseException] = []
    with ProcessPoolExecutor(ways, get_context("spawn"), _share_cores, (ways,)) as pool:
        while running or (waiting and not failures):
            while waiting and len(running) < ways and not failures:
                name = waiting.pop(0)
                print(f"{name}: running", flush=True)
                run = Path("notebooks", runs[name]["notebook"]), runs[name].get("parameters", {})
                running[pool.submit(execute, *run, results / name)] = name
            for ended in wait(running, return_when=FIRST_COMPLETED).done:
                name = running.pop(ended)
                if failure := ended.exception():
                    print(f"{name}: failed", flush=True)
                    failures.append(failure)
                else:
                    yield name
    if failures:
        raise failures[0]


def reproduce(asked: list[str], results: Path = Path("results")) -> None:
    """The runs asked for, or all. A full pass that was stopped goes on, if no code has changed."""
    runs = yaml.safe_load(Path("notebooks/runs.yaml").read_text("utf-8"))
    for name in set(asked) - runs.keys():
        raise unknown("run", name, runs)
    log, code = results / ".finished", _code_digest()
    finished = log.read_text().split("\n") if log.exists() and not asked else []
    wanted = {name: runs[name] for name in asked or runs}
    for name in list(wanted):
        if f"{code} {name}" in finished and (results / name).exists():
            print(f"{name}: kept from the pass that was stopped")
            del wanted[name]
    timed = {TIMED: wanted.pop(TIMED)} if TIMED in wanted else {}
    for name in chain(_side_by_side(wanted, results), _side_by_side(timed, results)):
        write_index(results, list(runs))
        if not asked:
            with log.open("a") as file:
                file.write(f"{code} {name}\n")
    if not asked:
        log.unlink(missing_ok=True)


if __name__ == "__main__":
    try:
        reproduce(sys.argv[1:])
    except (InputError, papermill.PapermillExecutionError) as error:
        sys.exit(f"{error}\nThe earlier results of this run are unchanged.")
