"""PCA, and the alignment of one layout to another."""

import numpy as np

from dewe_core.arrays import Floats, unit


def pca(vectors: Floats, dims: int = 2) -> Floats:
    """Project the unit vectors onto their principal components. Any number of points works."""
    points = np.zeros((len(vectors), dims), np.float32)
    if len(vectors) > 1:
        centered = (units := unit(vectors)) - units.mean(axis=0)
        axes = np.linalg.eigh(centered.T @ centered).eigenvectors[:, : -dims - 1 : -1]
        # An eigenvector's sign is arbitrary, and the map must not flip between visits.
        axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
        points[:, : axes.shape[1]] = centered @ axes
    return standardized(points)


def standardized(points: Floats) -> Floats:
    """The points centered, and scaled to a root mean square radius of 1."""
    if not len(points):
        return points
    centered = points - points.mean(axis=0)
    return centered / (np.sqrt((centered**2).sum(axis=1).mean()) or 1)


def aligned(points: Floats, reference: Floats | None) -> Floats:
    """The points rotated or mirrored to lie as near as possible to the same terms in another layout (Procrustes)."""
    points = standardized(points)
    if reference is None:
        return points
    left, _, right = np.linalg.svd(points.T @ reference)
    return points @ (left @ right)


def place(vectors: Floats, among: Floats, points: Floats) -> Floats:
    """Points for some new vectors, each beside its nearest of those already laid out, which stay put."""
    return place_by_cosines(unit(vectors) @ unit(among).T, points)


def place_by_cosines(cosines: Floats, points: Floats) -> Floats:
    """As `place`, given a row of cosines for each new vector."""
    near = np.argpartition(-cosines, min(2, len(points) - 1), axis=1)[:, :3]
    weights = np.exp(20 * np.take_along_axis(cosines, near, axis=1))
    return np.einsum("nk,nkd->nd", weights / weights.sum(axis=1, keepdims=True), points[near])
