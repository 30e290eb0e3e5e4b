"""What an author writes."""

from __future__ import annotations

from abc import ABC, abstractmethod

from seabattle.field import Mark
from seabattle.game import Game
from seabattle.pieces import Cell, Fleet, PieceKind
from seabattle.v1.game_pb2 import Result


class Bot(ABC):
    """Makes the decisions at one table. It plays one game after another, so it may remember earlier ones."""

    @abstractmethod
    def place(self, game: Game) -> Fleet:
        """The fleet for a game. To ships alone the kit adds the mines, minesweepers and submarines."""

    @abstractmethod
    def fire(self, game: Game) -> Cell:
        """One untried cell of game.enemy. A volley asks once a shot, with the earlier cells marked CHOSEN."""

    def disclose(self, game: Game, kind: PieceKind, choices: list[Cell]) -> Cell:
        """Which of the choices to give away after hitting a mine (kind is SHIP) or a minesweeper (MINE).

        By default: a cell that the opponent knows already, else one of a ship that it has found,
        else one of the largest ship.
        """

        def cheapness(cell: Cell) -> tuple[bool, bool, int]:
            cells = next((piece.cells for piece in game.fleet if cell in piece.cells), ())
            return cell in known, any(game.own.at(c) is Mark.WOUNDED for c in cells), len(cells)

        known = game.own.disclosed(kind)
        return max(choices, key=cheapness)

    def game_over(self, game: Game, result: Result, enemy: Fleet) -> None:
        """Hears how a game ended. The opponent's fleet is empty if it placed none or the game is void."""
        return
