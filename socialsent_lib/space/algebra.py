"""Sparse products and the truncated SVD, in float32 on all cores."""

from collections.abc import Callable, Sequence
from typing import Any
from zlib import crc32

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from scipy import sparse

from socialsent_lib.machine import bands, in_threads, instruction, kernel, serial_blas, thread_count
from socialsent_lib.messages import InputError, progress

PANEL = 32  # columns of a dense factor that are multiplied at once, so that they stay in the cache


@instruction
def _weighted_sum(_: Any, weights: Any, rows: Any, panel: Any, total: Any) -> Any:
    """total[:] = weights @ panel[rows]. numba's own loop would not keep the sum in registers."""

    def generate(context: Any, builder: Any, signature: Any, given: Any) -> None:
        weights, rows, panel, total = (
            context.make_array(kind)(context, builder, array)
            for kind, array in zip(signature.args, given, strict=True)
        )
        line, lanes = (ir.VectorType(kind, PANEL) for kind in (ir.FloatType(), cgutils.int32_t))
        lines, out = (builder.bitcast(array.data, line.as_pointer()) for array in (panel, total))
        running = cgutils.alloca_once_value(builder, line(None))
        with cgutils.for_range(builder, rows.nitems) as loop:
            weight, row = (builder.load(builder.gep(a.data, [loop.index])) for a in (weights, rows))
            first = builder.insert_element(line(None), weight, cgutils.int32_t(0))
            spread = builder.shuffle_vector(first, first, lanes(None))
            term = builder.fmul(spread, builder.load(builder.gep(lines, [row]), align=4))
            builder.store(builder.fadd(builder.load(running), term), running)
        builder.store(builder.load(running), out, align=4)

    return numba.void(weights, rows, panel, total), generate


@kernel
def _multiply_rows(
    indptr: np.ndarray,
    indices: np.ndarray,
    data: np.ndarray,
    dense: np.ndarray,
    panel: np.ndarray,
    out: np.ndarray,
) -> None:
    total = np.empty(PANEL, np.float32)
    for left in range(0, dense.shape[1], PANEL):
        width = min(PANEL, dense.shape[1] - left)
        for row in range(len(dense)):
            for x in range(width):
                panel[row, x] = dense[row, np.uint64(left + x)]
        for row in range(len(out)):
            own = slice(indptr[row], indptr[row + 1])
            _weighted_sum(data[own], indices[own], panel, total)
            for x in range(width):
                out[row, np.uint64(left + x)] = total[x]


def _aligned_zeros(rows: int, columns: int) -> np.ndarray:
    """Starts on a cache line, as NumPy's own arrays need not, so that no load straddles two."""
    spare = np.zeros(rows * columns + 16, np.float32)
    start = -spare.ctypes.data % 64 // 4
    return spare[start : start + rows * columns].reshape(rows, columns)


def multiply(matrix: sparse.csr_array, dense: np.ndarray) -> np.ndarray:
    """matrix @ dense."""
    dense = np.ascontiguousarray(dense, np.float32)
    out = np.empty((matrix.shape[0], dense.shape[1]), np.float32)
    indices = np.ascontiguousarray(matrix.indices, np.int32)
    indptr, data = matrix.indptr.astype(np.int64), np.ascontiguousarray(matrix.data, np.float32)

    def band(share: tuple[int, int]) -> None:
        (first, last), panel = share, _aligned_zeros(len(dense), PANEL)
        _multiply_rows(indptr[first : last + 1], indices, data, dense, panel, out[first:last])

    if matrix.nnz * dense.shape[1] < 2**22:
        band((0, len(out)))
    else:
        in_threads(band, bands(indptr, thread_count()))
    return out


def membership(family: np.ndarray, weights: np.ndarray) -> sparse.csr_array:
    """Families by words; multiplying by it takes each family's weighted mean."""
    shares = weights / np.maximum(np.bincount(family, weights), 1e-9)[family]
    return sparse.csr_array((shares.astype(np.float32), (family, np.arange(len(family)))))


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Rows of length one; a zero row stays zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return vectors / np.where(lengths > 0, lengths, 1)[:, None]


def gram(tall: np.ndarray) -> np.ndarray:
    """tall.T @ tall, summed in float64."""
    with serial_blas():
        parts = in_threads(lambda part: part.T @ part, np.array_split(tall, 8))
    return np.sum(parts, axis=0, dtype=float)


def _principal_axes(tall: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """U and S of a tall matrix, in place, through its small Gram matrix."""
    squares, axes = np.linalg.eigh(gram(tall))
    squares, axes = squares[::-1], axes[:, ::-1]
    real = squares > 1e-6 * squares[0]  # below that, float32 leaves only rounding error
    values = np.sqrt(np.where(real, squares, 0))
    rotation = (axes * np.divide(1, values, where=real, out=np.zeros_like(values))).astype("f4")
    in_threads(lambda part: np.copyto(part, part @ rotation), np.array_split(tall, 8))
    return tall, values.astype(np.float32)


@kernel
def _fold_rows(
    indptr: np.ndarray, indices: np.ndarray, data: np.ndarray, signed: np.ndarray, out: np.ndarray
) -> None:
    for row in range(len(out)):
        for entry in range(indptr[row], indptr[row + 1]):
            column = signed[indices[entry]]
            out[row, column >> 1] += data[entry] * (1 - 2 * (column & 1))


def random_keys(size: int, random_seed: int) -> np.ndarray:
    """Where each column starts in the SVD. A few passes leave a trace of that start."""
    random = np.random.default_rng(random_seed)
    return 2 * random.permutation(size) + random.integers(2, size=size)


def word_keys(words: Sequence[str]) -> np.ndarray:
    """Keys that depend on each word alone, so that a little more text gives much the same SVD."""
    return np.array([crc32(word.encode("utf-8", "replace")) for word in words])


def sketch(matrix: sparse.csr_array, width: int, keys: np.ndarray) -> np.ndarray:
    """Each column added to one of `width`, with a sign, as its key says: a cheap random product."""
    out = np.zeros((matrix.shape[0], width), np.float32)
    _fold_rows(matrix.indptr, matrix.indices, matrix.data, (keys % (2 * width)).astype("i4"), out)
    return out


def truncated_svd(
    matrix: sparse.csr_array,
    transposed: sparse.csr_array,
    dimensions: int,
    passes: int,
    keys: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The leading left singular vectors and values, by subspace iteration (Halko et al. 2011)."""
    width = min(matrix.shape[1], dimensions + 20)
    left = sketch(matrix, width, keys)
    with serial_blas():
        for _ in progress("Factorising", range(passes)):
            left = multiply(matrix, _principal_axes(multiply(transposed, left))[0])
        left, values = _principal_axes(left)
    kept = min(dimensions, int(np.count_nonzero(values)))
    if not kept:
        raise InputError("Too little text: no word keeps any company more often than by chance.")
    return np.ascontiguousarray(left[:, :kept]), values[:kept]


def conjugate_gradients(
    apply: Callable[[np.ndarray], np.ndarray], target: np.ndarray, tolerance: float, steps: int
) -> tuple[np.ndarray, bool]:
    """Solve apply(x) = target, for all columns at once; `apply` is positive definite."""
    found, residual, direction = np.zeros_like(target), target.copy(), target.copy()
    start = size = np.einsum("ij,ij->j", residual, residual)
    for _ in range(steps):
        if np.all(size <= tolerance**2 * start):
            return found, True
        image = apply(direction)
        length = size / np.maximum(np.einsum("ij,ij->j", direction, image), 1e-30)
        found += length * direction
        residual -= length * image
        earlier, size = size, np.einsum("ij,ij->j", residual, residual)
        direction = residual + size / np.maximum(earlier, 1e-30) * direction
    return found, False
