"""Closed lines round cells and shapes. A point is x + yj, in cells, with y running downwards.

Every loop has its inside on the right hand, so it runs clockwise unless it goes round a hole.
"""

from cmath import phase
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from gridwright.models.crossword.shapes import outline
from gridwright.models.geometry import Box, Cell

Loop = list[complex]

MARGIN = 0.25
"""The gap between a shape's outline and the cells."""

_HALF_A_HEART = (
    (0.15j, 0.1 - 0.07j, 0.5 - 0.08j, 0.5 + 0.29j),
    (0.5 + 0.29j, 0.5 + 0.57j, 0.2 + 0.76j, 1j),
)
"""Two Bézier curves from the notch to the tip, for a heart that is 1 wide and 1 high."""
_DEPTHS_OF_CENTRES = (0.5, 0.6, 0.7)
"""The points from which a shape may be enlarged, as shares of its height. A ray from any of them
meets a built-in shape's outline only once."""

_LEFT, _RIGHT = -1j, 1j
"""Points are complex numbers, so multiplying a step by these turns it."""
_SIDES = ((0, 1), (1, 1j), (1 + 1j, -1), (1j, -1j))
"""The four sides of a cell, each as its first corner and the step to its second."""


def round_cells(cells: Collection[Cell]) -> list[Loop]:
    """The edges that have a cell on one side only, joined into loops with a point at each turn."""
    sides = {(complex(col, row) + at, step) for row, col in cells for at, step in _SIDES}
    unwalked = {(at, step) for at, step in sides if (at + step, -step) not in sides}
    loops = []
    for at, step in sorted(unwalked, key=lambda side: (side[0].imag, side[0].real, phase(side[1]))):
        loop = []
        while (at, step) in unwalked:
            unwalked.remove((at, step))
            at += step
            # Left comes first, so that cells which meet at a corner lie within one line.
            onward = next(step * turn for turn in (_LEFT, 1, _RIGHT) if (at, step * turn) in sides)
            if onward != step:
                loop.append(at)
            step = onward
        if loop:
            loops.append(loop)
    return loops


def with_margin(cells: Collection[Cell]) -> list[Loop]:
    """The loops round the cells, moved outwards by the margin."""
    loops = []
    for loop in round_cells(cells):
        outwards = [_LEFT * (end - start) / abs(end - start) for start, end in _edges(loop)]
        loops.append([at + MARGIN * (outwards[k - 1] + outwards[k]) for k, at in enumerate(loop)])
    return loops


def smooth(name: str, box: Box, letters: Collection[Cell]) -> Loop:
    """A built-in shape's outline, enlarged just enough to contain every letter's cell."""
    line, held = _stretched_line(name, box), with_margin(letters)
    centres = [complex(box.width / 2, box.height * depth) for depth in _DEPTHS_OF_CENTRES]
    scales = {centre: _scale_to_hold(line, held, centre) for centre in centres}
    centre = min(centres, key=scales.__getitem__)
    return [centre + scales[centre] * (point - centre) for point in line]


def _scale_to_hold(line: Loop, held: list[Loop], centre: complex) -> float:
    line, *held = ([point - centre for point in loop] for loop in (line, *held))
    # Two polygons first touch where a corner of one meets the other.
    return max(
        1,
        *(1 / _reach(point, line) for loop in held for point in loop),
        *(_reach(point, loop) for loop in held for point in line),
    )


def _stretched_line(name: str, box: Box) -> Loop:
    if name != "heart":
        return [complex(*corner) for corner in outline(name, box)]
    # The curve that chooses a heart's cells is too thin at the notch and the tip to go round them.
    right = [_bezier(curve, step / 60) for curve in _HALF_A_HEART for step in range(60)]
    points = [*right, 1j, *(-point.conjugate() for point in reversed(right[1:]))]
    return [complex((point.real + 0.5) * box.width, point.imag * box.height) for point in points]


def _bezier(controls: Sequence[complex], share: float) -> complex:
    while len(controls) > 1:
        controls = [start + share * (end - start) for start, end in pairwise(controls)]
    return controls[0]


def _reach(point: complex, loop: Loop) -> float:
    """The largest multiple of a point that lies on the loop, or 0 if none does."""
    # After this division, the multiples of the point are the real numbers.
    seen = [corner / point for corner in loop]
    crossings = [
        start.real - start.imag * (end - start).real / (end - start).imag
        for start, end in _edges(seen)
        if (start.imag < 0) != (end.imag < 0)
    ]
    return max([0, *crossings])


def _edges(loop: Loop) -> Iterator[tuple[complex, complex]]:
    return pairwise([*loop, loop[0]])
