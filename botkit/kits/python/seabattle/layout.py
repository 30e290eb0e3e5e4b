"""A field on which a fleet is being arranged."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from operator import and_

from seabattle.pieces import SIDES, Cell, PieceKind, all_cells, forbidden
from seabattle.v1.game_pb2 import Rules


class Layout:
    """A set of cells is the bits of an int. A spare column ends each row, so that no shift wraps round."""

    def __init__(self, rules: Rules) -> None:
        self._stride = rules.width + 1
        self._field = sum(1 << bit for bit in self.bits(all_cells(rules)))
        self._reach = {a: {b: len(forbidden(rules, a, b)) for b in PieceKind} for a in PieceKind}
        self._taken: dict[PieceKind, int] = {}

    def bit(self, row: int, col: int) -> int:
        return row * self._stride + col

    def bits(self, cells: Iterable[Cell]) -> list[int]:
        return [self.bit(row, col) for row, col in cells]

    def cell(self, bit: int) -> Cell:
        return Cell(*divmod(bit, self._stride))

    def clear(self) -> None:
        self._taken.clear()

    def toggle(self, kind: PieceKind, form: list[int], at: int) -> None:
        """Puts a piece down, or lifts it."""
        self._taken[kind] = self._taken.get(kind, 0) ^ sum(1 << bit for bit in form) << at

    def spots(self, kind: PieceKind, form: list[int]) -> int:
        """Where the top left corner of a piece of this form may go."""
        room = self._field
        for other, cells in self._taken.items():
            room &= ~self._spread(cells, self._reach[kind][other])
        return reduce(and_, (room >> bit for bit in form))

    def _spread(self, cells: int, steps: int) -> int:
        if steps == 0:
            return cells
        across = cells | cells << 1 | cells >> 1
        down = cells if steps == len(SIDES) else across
        return across | down << self._stride | down >> self._stride
