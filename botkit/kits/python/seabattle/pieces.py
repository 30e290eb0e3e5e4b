"""Cells, pieces, and what the rules say of their shapes and distances."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from seabattle.v1 import game_pb2 as pb


class Cell(NamedTuple):
    """A square of a field, counted from 0 at the top left."""

    row: int
    col: int

    def plus(self, step: tuple[int, int]) -> Cell:
        return Cell(self.row + step[0], self.col + step[1])


class PieceKind(IntEnum):
    SHIP = pb.PIECE_KIND_SHIP
    MINE = pb.PIECE_KIND_MINE
    MINESWEEPER = pb.PIECE_KIND_MINESWEEPER
    SUBMARINE = pb.PIECE_KIND_SUBMARINE


class Piece(NamedTuple):
    cells: Sequence[Cell]
    kind: PieceKind = PieceKind.SHIP


Fleet = list[Piece]

SIDES = (Cell(-1, 0), Cell(0, -1), Cell(0, 1), Cell(1, 0))
CORNERS = (Cell(-1, -1), Cell(-1, 1), Cell(1, -1), Cell(1, 1))
_FORBIDDEN = {pb.CONTACT_NONE: SIDES + CORNERS, pb.CONTACT_CORNERS: SIDES}


def all_cells(rules: pb.Rules) -> list[Cell]:
    """Every cell of a field, in reading order."""
    return [Cell(row, col) for row in range(rules.height) for col in range(rules.width)]


def forbidden(rules: pb.Rules, a: PieceKind, b: PieceKind) -> Sequence[Cell]:
    """The steps from a cell of a piece of kind a at which none of kind b may lie."""
    if PieceKind.MINE in (a, b) or PieceKind.MINESWEEPER in (a, b):
        return _FORBIDDEN.get(rules.mine_contact, ())
    if a == b == PieceKind.SHIP:
        return _FORBIDDEN.get(rules.contact, ())
    return ()


def forms(ships: pb.ShipClass) -> list[tuple[Cell, ...]]:
    """Every way to turn a ship of the class, each in reading order and moved to the top left."""
    found = []
    for shape in ships.shapes:
        cells = _outline(shape, ships.size)
        # Transposing and mirroring in turn visits all eight symmetries of a square.
        for turn in range(8):
            found.append(_to_origin(cells))
            cells = [Cell(row, -col) if turn % 2 else Cell(col, row) for row, col in cells]
    return list(dict.fromkeys(found))


def _outline(shape: pb.Shape, size: int) -> list[Cell]:
    below = {pb.SHAPE_BENT: [0], pb.SHAPE_SQUARE: [0, 1], pb.SHAPE_ZIGZAG: [1, 2], pb.SHAPE_TEE: [1]}.get(shape, [])
    return [Cell(0, col) for col in range(size - len(below))] + [Cell(1, col) for col in below]


def _to_origin(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    top, left = min(cell.row for cell in cells), min(cell.col for cell in cells)
    return tuple(sorted(cell.plus((-top, -left)) for cell in cells))


def read_cells(cells: Iterable[pb.Cell]) -> list[Cell]:
    return [Cell(cell.row, cell.col) for cell in cells]
