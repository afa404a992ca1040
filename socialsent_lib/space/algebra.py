"""Sparse products and the truncated SVD, in float32 on all cores."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from socialsent_lib.machine import bands, in_threads, kernel, serial_blas
from socialsent_lib.messages import InputError, progress


@kernel
def _multiply_rows(
    indptr: np.ndarray, indices: np.ndarray, data: np.ndarray, dense: np.ndarray, out: np.ndarray
) -> None:
    for row in range(len(out)):
        total, at, end = out[row], indptr[row], indptr[row + 1]
        while at + 8 <= end:  # eight rows at once, so that `total` is seldom written
            a, b, c, d = data[at], data[at + 1], data[at + 2], data[at + 3]
            e, f, g, h = data[at + 4], data[at + 5], data[at + 6], data[at + 7]
            i, j, k, m = indices[at], indices[at + 1], indices[at + 2], indices[at + 3]
            n, p, q, r = indices[at + 4], indices[at + 5], indices[at + 6], indices[at + 7]
            for x in range(len(total)):
                total[x] += (
                    a * dense[i, x] + b * dense[j, x] + c * dense[k, x] + d * dense[m, x]
                ) + (e * dense[n, x] + f * dense[p, x] + g * dense[q, x] + h * dense[r, x])
            at += 8
        for rest in range(at, end):
            a, i = data[rest], indices[rest]
            for x in range(len(total)):
                total[x] += a * dense[i, x]


def _aligned_zeros(rows: int, columns: int) -> np.ndarray:
    """Starts on a cache line, as NumPy's own arrays need not, so that no load straddles two."""
    spare = np.zeros(rows * columns + 16, np.float32)
    start = -spare.ctypes.data % 64 // 4
    return spare[start : start + rows * columns].reshape(rows, columns)


def multiply(matrix: sparse.csr_array, dense: np.ndarray) -> np.ndarray:
    """matrix @ dense."""
    dense = np.ascontiguousarray(dense, np.float32)
    out = _aligned_zeros(matrix.shape[0], dense.shape[1])
    indices = matrix.indices.astype(np.int32, copy=False).view(np.uint32)
    indptr, data = matrix.indptr.astype(np.int64), matrix.data.astype(np.float32, copy=False)

    def band(share: tuple[int, int]) -> None:
        first, last = share
        _multiply_rows(indptr[first : last + 1], indices, data, dense, out[first:last])

    if matrix.nnz * dense.shape[1] < 2**22:
        band((0, len(out)))
    else:
        in_threads(band, bands(indptr))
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


def sketch(matrix: sparse.csr_array, width: int, random_seed: int) -> np.ndarray:
    """Each column added, with a random sign, to one of `width`: a random product at little cost."""
    random, size = np.random.default_rng(random_seed), matrix.shape[1]
    signed = (2 * (random.permutation(size) % width) + random.integers(2, size=size)).astype("i4")
    out = _aligned_zeros(matrix.shape[0], width)
    _fold_rows(matrix.indptr, matrix.indices, matrix.data, signed, out)
    return out


def truncated_svd(
    matrix: sparse.csr_array,
    transposed: sparse.csr_array,
    dimensions: int,
    passes: int,
    random_seed: int,
) -> tuple[np.ndarray, np.ndarray]:
    """The leading left singular vectors and values, by subspace iteration (Halko et al. 2011)."""
    width = min(matrix.shape[1], dimensions + 20)
    left = sketch(matrix, width, random_seed)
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
