"""The machine's cores and memory: compiled kernels, the threads that run them, the memory guard."""

import mmap
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from functools import cache
from itertools import pairwise
from typing import Any, TypeVar

import numba
import numpy as np
import psutil
from llvmlite import ir
from numba.core import cgutils
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.extending import intrinsic
from threadpoolctl import ThreadpoolController

from socialsent_lib.messages import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")


class _QuickCache(FunctionCache):
    """Loads a kernel without first importing the compiler, which takes a third of a second."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            rtsys.initialize(target_context)
            return self._load_overload(sig, target_context)
        except (AttributeError, TypeError, OSError):  # a later numba may work otherwise
            return super().load_overload(sig, target_context)


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile serial and free of the GIL: numba's own threading does not survive a fork."""
    options: dict[str, Any] = {"fastmath": {"contract", "reassoc"}, "error_model": "numpy"}
    compiled = numba.njit(nogil=True, **options)(function)
    with suppress(RuntimeError):  # no folder is writable, so compile in every process
        compiled._cache = _QuickCache(function)
    return compiled


def instruction(function: Callable[..., Any]) -> Callable[..., Any]:
    """A step of a kernel that is written in LLVM's terms. Callers omit the first argument."""
    return intrinsic(function)


@instruction
def prefetch(_: Any, array: Any, place: Any) -> Any:
    """In a kernel: start to fetch `array[place]` into the cache, without waiting for it."""

    def generate(context: Any, builder: Any, signature: Any, given: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, given[0]).data
        address = builder.bitcast(builder.gep(data, [given[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        call = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(call, [address, *map(cgutils.int32_t, (0, 3, 1))])

    return numba.void(array, numba.intp), generate


def thread_count() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, int(asked) if asked.isdecimal() else usable or 1)


def in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    with ThreadPoolExecutor(thread_count()) as pool:
        return list(pool.map(function, items))


@cache
def _pools() -> ThreadpoolController:
    return ThreadpoolController()


def serial_blas() -> AbstractContextManager[Any]:
    """While our threads share out the work, BLAS's own would spin between calls and starve them."""
    return _pools().limit(limits=1, user_api="blas")


def bands(cumulative_work: np.ndarray, count: int | None = None) -> list[tuple[int, int]]:
    """Ranges of rows with about equal work, given the work before each row and after the last."""
    shares = np.linspace(0, cumulative_work[-1], (count or 4 * thread_count()) + 1)[1:-1]
    inner = np.searchsorted(cumulative_work, shares).tolist()
    return list(pairwise(sorted({0, *inner, len(cumulative_work) - 1})))


def release(array: Any) -> None:
    """Hand a mapped array's pages back to the system, so that a pass does not pile them up."""
    while isinstance(array, np.ndarray):
        array = array.base
    if isinstance(array, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
        array.madvise(mmap.MADV_DONTNEED)


def require_memory(size: float, job: str, remedy: str) -> None:
    """Refuse at once a job that needs more bytes than this process can have."""
    most = psutil.virtual_memory().total
    if hasattr(psutil, "RLIMIT_AS"):
        cap = psutil.Process().rlimit(psutil.RLIMIT_AS)[0]
        most = most if cap == psutil.RLIM_INFINITY else min(most, cap)
    if size > most:
        raise InputError(
            f"{job} needs about {size / 1e9:.1f} GB of memory, and {most / 1e9:.1f} GB is all "
            f"there is. {remedy}"
        )
