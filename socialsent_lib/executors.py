"""Where tasks run: in this process, or on a dask.distributed cluster."""

import os
import secrets
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from socialsent_lib.machine import in_threads
from socialsent_lib.messages import InputError
from socialsent_lib.storage import load_arrays, save_arrays

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Shared:
    held: Path | tuple[dict[str, Any], dict[str, np.ndarray]]

    def open(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        return load_arrays(self.held, "task") if isinstance(self.held, Path) else self.held


@dataclass(frozen=True)
class Executor:
    scratch: Path  # a private folder that every worker sees
    client: Any = None

    @property
    def workers(self) -> int:
        return max(1, len(self.client.nthreads())) if self.client else 1

    def share(self, header: dict[str, Any], arrays: dict[str, np.ndarray]) -> "Shared":
        """A handle by which tasks reach large arrays: a file to map, if they run elsewhere."""
        if self.client is None:
            return Shared((header, arrays))
        path = self.scratch / secrets.token_hex(8)
        save_arrays(path, "task", header, arrays)
        return Shared(path)

    def run(
        self, task: Callable[[Item], Result], items: Sequence[Item], serial: bool = False
    ) -> Iterator[tuple[int, Result]]:
        """Each item's position and result, as it finishes. A task must be safe to run twice.

        A `serial` task uses one core, so without a cluster several run at once.
        """
        if self.client is None:
            yield from enumerate((in_threads if serial else map)(task, items))
            return
        from distributed import as_completed

        if not all(self.client.run(os.path.isdir, self.scratch).values()):
            raise InputError(
                "The workers cannot see this machine's scratch folder. "
                "Set SOCIALSENT_SCRATCH to a folder that all the machines share."
            )
        # Boxed, or dask would search the items for its own keys and tasks.
        futures = [self.client.submit(_Job(task, item), pure=False) for item in items]
        position = {future.key: at for at, future in enumerate(futures)}
        finished = as_completed(futures)
        del futures
        for future in finished:
            yield position[future.key], future.result()


@dataclass(frozen=True)
class _Job:
    task: Callable[[Any], Any]
    item: Any

    def __call__(self) -> Any:
        return self.task(self.item)


@contextmanager
def connected(scheduler: Any) -> Iterator[Any]:
    """A dask Client for an address; a Client, or None, passes through."""
    if not isinstance(scheduler, str):
        yield scheduler
        return
    try:
        from distributed import Client

        client = Client(scheduler, timeout=10, set_as_default=False)
    except ImportError as error:
        raise InputError('--scheduler needs dask: run pip install ".[cluster]".') from error
    except (OSError, ValueError) as error:
        raise InputError(f"No dask scheduler answers at {scheduler}: {error}") from error
    with client:
        yield client


@contextmanager
def executor(scheduler: Any = None) -> Iterator[Executor]:
    with (
        connected(scheduler) as client,
        tempfile.TemporaryDirectory(
            prefix="socialsent-",
            dir=os.environ.get("SOCIALSENT_SCRATCH"),
            ignore_cleanup_errors=True,
        ) as scratch,
    ):
        yield Executor(Path(scratch).resolve(), client)
