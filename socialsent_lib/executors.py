"""Where tasks run: in this process, or on a dask.distributed cluster."""

import os
import pickle
import pkgutil
import secrets
import shutil
import signal
import tempfile
import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias, TypeVar, Union

import numpy as np
from numba.extending import is_jitted

from socialsent_lib.machine import release, thread_count
from socialsent_lib.messages import InputError, note

if TYPE_CHECKING:
    from distributed import Client
    from distributed.deploy import Cluster

Scheduler: TypeAlias = Union[str, "Client", "Cluster"]
PATIENCE = 10  # seconds to wait for a scheduler's answer, and for its first worker
LARGE_BYTES = 2**20  # a task's array of this size reaches the workers as a file to map
Item = TypeVar("Item")
Result = TypeVar("Result")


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
    _files: dict[int, Path] = field(default_factory=dict)  # by the id of a large array

    @property
    def workers(self) -> int:
        return max(1, len(self.client.nthreads())) if self.client else 1

    def at_once(self, serial: bool) -> int:
        """How many tasks run at the same time."""
        return thread_count() if serial and self.client is None else self.workers

    def run(
        self, task: Callable[[Item], Result], items: Sequence[Item], serial: bool = False
    ) -> Iterator[tuple[int, Result]]:
        """As `map`, but each item's position and result as soon as it is finished."""
        if self.client is None:
            yield from enumerate(self.map(task, items, serial))
            return
        from distributed import as_completed

        futures = self._submit(task, items)
        position = {future.key: at for at, future in enumerate(futures)}
        finished = as_completed(futures, loop=self.client.loop)  # ours is not the default client
        del futures
        for future in finished:
            yield position[future.key], future.result()

    def map(
        self, task: Callable[[Item], Result], items: Sequence[Item], serial: bool = False
    ) -> Iterator[Result]:
        """Each item's result, in order. A task must be safe to run twice.

        The task may be a closure, and may hold large arrays that no longer change: each is
        written once, however many tasks hold it. A `serial` task uses one core, so without a
        cluster several run at once.
        """
        if self.client is not None:
            futures = self._submit(task, items)[::-1]
            while futures:
                yield futures.pop().result()
        elif serial:
            with ThreadPoolExecutor(thread_count()) as threads:
                yield from threads.map(task, items)
        else:
            yield from map(task, items)

    def _submit(self, task: Callable[[Item], Any], items: Sequence[Item]) -> list[Any]:
        from cloudpickle import Pickler

        if not all(self.client.run(os.path.isdir, self.scratch).values()):
            raise InputError(
                "The workers cannot see this machine's scratch folder. "
                "Set SOCIALSENT_SCRATCH to a folder that all the machines share."
            )
        with self._new_path().open("wb") as file:
            type("Packer", (Pickler,), {"persistent_id": self._reference})(file).dump(task)
        # Boxed, or dask would search the items for its own keys and tasks.
        return [self.client.submit(_Job(file.name, item), pure=False) for item in items]

    def _new_path(self) -> Path:
        assert self.scratch is not None
        return self.scratch / secrets.token_hex(8)

    def _reference(self, value: Any) -> str | tuple | None:
        """A kernel's name, since a copy would be compiled again; or where a large array lies."""
        if is_jitted(value):
            return f"{value.py_func.__module__}:{value.py_func.__name__}"
        if type(value) is not np.ndarray or value.nbytes < LARGE_BYTES or value.dtype.hasobject:
            return None
        if id(value) not in self._files:
            path = self._files[id(value)] = self._new_path()
            weakref.finalize(value, self._files.pop, id(value))
            with path.open("wb") as file:
                for part in np.array_split(value, value.nbytes // 2**25 + 1):
                    part.tofile(file)
                    release(value)
        return str(self._files[id(value)]), value.dtype, value.shape


class _Unpacker(pickle.Unpickler):
    def persistent_load(self, saved: str | tuple) -> Any:
        if isinstance(saved, str):
            return pkgutil.resolve_name(saved)
        path, dtype, shape = saved
        return np.asarray(np.memmap(path, dtype, "c", shape=shape))


@lru_cache(1)
def _task_in(path: str) -> Callable[[Any], Any]:
    with Path(path).open("rb") as file:
        return _Unpacker(file).load()


def _forget_task() -> None:
    """A deleted file takes up room for as long as a worker has it mapped."""
    _task_in.cache_clear()


@dataclass(frozen=True)
class _Job:
    task_file: str
    item: Any

    def __call__(self) -> Any:
        return _task_in(self.task_file)(self.item)


_CURRENT: ContextVar[Executor] = ContextVar("executor")


def current_executor() -> Executor:
    """The cluster of the enclosing `with executor(scheduler)`, or else this process."""
    return _CURRENT.get(Executor())


def _require_worker(client: Any) -> None:
    if not client.nthreads():
        note(f"The scheduler has no workers. Waiting {PATIENCE} seconds for one.")
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError as error:
            raise InputError(
                f"The scheduler has no workers. Start one with: dask worker "
                f"{client.scheduler.address}. Or leave out scheduler= to run on this machine."
            ) from error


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
    with _client(scheduler) as client, _scratch_folder() as scratch:
        _require_worker(client)
        outer = _CURRENT.set(Executor(scratch, client))
        try:
            yield _CURRENT.get()
            client.run(_forget_task, on_error="ignore")
        finally:
            _CURRENT.reset(outer)
