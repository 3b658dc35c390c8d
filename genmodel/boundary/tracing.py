"""Outline decision regions that have no closed form, by marching squares with bisection."""

from collections.abc import Callable

import numpy as np

from genmodel.numerics.arrays import Floats, Indices, Mask

BISECTION_COUNT = 6
CORNER_OFFSETS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])  # of a cell, anticlockwise


def trace_regions(classify: Callable[[Floats], Indices], x: Floats, y: Floats, label_count: int) -> list[list[Floats]]:
    """Return, for each label below `label_count`, the closed polylines that have its region on their left.

    `classify` maps (N, 2) points to labels. `x` and `y` are the sorted coordinates of the grid, whose outermost nodes
    count as outside every region. A part of a region that contains no node is missed.
    """
    nodes = np.stack(np.meshgrid(x, y, indexing="ij"), axis=-1).reshape(-1, 2)
    labels = np.pad(classify(nodes).reshape(len(x), len(y))[1:-1, 1:-1], 1, constant_values=-1)
    corner_labels = np.stack([labels[i : len(x) - 1 + i, j : len(y) - 1 + j] for i, j in CORNER_OFFSETS])
    rows, columns = np.nonzero((corner_labels != corner_labels[0]).any(axis=0))
    corners = (rows * len(y) + columns)[:, None] + CORNER_OFFSETS @ (len(y), 1)
    outlines = []
    for label in range(label_count):
        loops = _link_edges(corners, labels.ravel()[corners] == label)
        edges = np.array([edge for loop in loops for edge in loop], np.intp).reshape(-1, 2)
        inside, outside = nodes[edges[:, 0]], nodes[edges[:, 1]]
        for _ in range(BISECTION_COUNT):
            middle = (inside + outside) / 2
            is_inside = (classify(middle) == label)[:, None]
            inside, outside = np.where(is_inside, middle, inside), np.where(is_inside, outside, middle)
        outlines.append(np.split((inside + outside) / 2, np.cumsum([len(loop) for loop in loops], dtype=int))[:-1])
    return outlines


def _link_edges(corners: Indices, is_inside: Mask) -> list[list[tuple[int, int]]]:
    """Return closed loops of grid edges, each as (inside node, outside node). Both arguments have shape (cells, 4)."""
    cells, exits = np.nonzero(is_inside & ~np.roll(is_inside, -1, axis=1))
    # Going anticlockwise from where a cell's perimeter leaves the region, find the corner at which it returns.
    entries = exits + 1 + is_inside[cells[:, None], (exits[:, None] + (1, 2, 3, 4)) % 4].argmax(axis=1)

    def list_edges(inside: Indices, outside: Indices) -> list[tuple[int, int]]:
        return list(zip(corners[cells, inside % 4].tolist(), corners[cells, outside % 4].tolist(), strict=True))

    successors = dict(zip(list_edges(exits, exits + 1), list_edges(entries, entries - 1), strict=True))
    loops = []
    while successors:
        loop = list(successors.popitem())
        while loop[-1] in successors:
            loop.append(successors.pop(loop[-1]))
        loops.append(loop)
    return loops
