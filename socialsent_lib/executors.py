"""Where tasks run: in this process, or on a dask.distributed cluster."""

import os
import secrets
import shutil
import signal
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias, TypeVar, Union

import numpy as np

from socialsent_lib.machine import in_threads
from socialsent_lib.messages import InputError, note
from socialsent_lib.storage import load_arrays, save_arrays

if TYPE_CHECKING:
    from distributed import Client
    from distributed.deploy import Cluster

Scheduler: TypeAlias = Union[str, "Client", "Cluster"]
PATIENCE = 10  # seconds to wait for a scheduler's answer, and for its first worker
Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Shared:
    held: Path | tuple[dict[str, Any], dict[str, np.ndarray]]

    def open(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        return load_arrays(self.held, "task") if isinstance(self.held, Path) else self.held


class ScratchFile:
    """Written once and read once. Outside a shared folder it has no name, so it cannot be left."""

    def __init__(self, folder: Path | None) -> None:
        self._place: Path | IO[bytes] = (
            folder / secrets.token_hex(8)
            if folder
            else tempfile.TemporaryFile(dir=os.environ.get("SOCIALSENT_SCRATCH"))  # noqa: SIM115
        )

    def writing(self) -> AbstractContextManager[IO[bytes]]:
        return self._place.open("wb") if isinstance(self._place, Path) else nullcontext(self._place)

    def reading(self) -> IO[bytes]:
        if isinstance(self._place, Path):
            return self._place.open("rb")
        self._place.seek(0)
        return self._place


@dataclass(frozen=True)
class Executor:
    scratch: Path | None = None  # on a cluster, a private folder that every worker sees
    client: Any = None

    @property
    def workers(self) -> int:
        return max(1, len(self.client.nthreads())) if self.client else 1

    def share(self, header: dict[str, Any], arrays: dict[str, np.ndarray]) -> "Shared":
        """A handle by which tasks reach large arrays: a file to map, if they run elsewhere."""
        if self.scratch is None:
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
        finished = as_completed(futures, loop=self.client.loop)  # ours is not the default client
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
def connected(scheduler: Scheduler | None) -> Iterator[Any]:
    """A dask Client with at least one worker; None passes through."""
    if scheduler is None:
        yield None
        return
    with _client(scheduler) as client:
        if not client.nthreads():
            note(f"The scheduler has no workers. Waiting {PATIENCE} seconds for one.")
            try:
                client.wait_for_workers(1, timeout=PATIENCE)
            except TimeoutError as error:
                raise InputError(
                    f"The scheduler has no workers. Start one with: dask worker "
                    f"{client.scheduler.address}. Or leave out scheduler= to run on this machine."
                ) from error
        yield client


def _client(scheduler: Scheduler) -> AbstractContextManager[Any]:
    """The user's own Client is left open."""
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError('scheduler= needs dask: run pip install ".[cluster]".') from error
    if isinstance(scheduler, Client):
        if scheduler.status != "running":
            raise InputError("The Client given as scheduler= is closed. Make a new one.")
        return nullcontext(scheduler)
    if not isinstance(scheduler, str) and not hasattr(scheduler, "scheduler_address"):
        raise InputError(
            f"scheduler= takes a dask address, a Client or a cluster, not {scheduler!r}."
        )
    try:
        return Client(scheduler, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"No dask scheduler answers at {scheduler}: {error}") from error


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    """A folder that is removed also when a signal ends the process, which skips `finally`."""
    parent = os.environ.get("SOCIALSENT_SCRATCH")
    folder = Path(tempfile.mkdtemp(prefix="socialsent-", dir=parent)).resolve()

    def remove_and_end(number: int, _: object) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    fatal = [
        number
        for number in signal.Signals
        if number.name in ("SIGTERM", "SIGHUP")
        and signal.getsignal(number) == signal.SIG_DFL
        and threading.current_thread() is threading.main_thread()
    ]
    for number in fatal:
        signal.signal(number, remove_and_end)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def executor(scheduler: Scheduler | None = None) -> Iterator[Executor]:
    if scheduler is None:
        yield Executor()
        return
    with connected(scheduler) as client, _scratch_folder() as scratch:
        yield Executor(scratch, client)
