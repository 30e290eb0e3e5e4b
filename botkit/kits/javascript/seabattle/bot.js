import { includes } from "./pieces.js";

/** @import {Game} from "./game.js" */
/** @import {Cell, Piece, PieceKind, Result} from "./messages.js" */

/** Makes the decisions at one table. It plays one game after another, so it may remember earlier ones. */
export class Bot {
  /**
   * The fleet for a game. To ships alone the kit adds the mines, minesweepers and submarines.
   * @param {Game} game
   * @returns {Piece[]}
   */
  place(game) {
    return game.randomFleet();
  }

  /**
   * One untried cell of game.enemy. A volley asks once a shot, with the earlier cells marked "chosen".
   * @param {Game} game
   * @returns {Cell}
   */
  fire(game) {
    return game.randomShot();
  }

  /**
   * Which of the choices to give away after hitting a mine (kind is SHIP) or a minesweeper (MINE).
   * By default: a cell that the opponent knows already, else one of a ship that it has found, else
   * one of the largest ship.
   * @param {Game} game
   * @param {PieceKind} kind
   * @param {Cell[]} choices
   * @returns {Cell}
   */
  disclose(game, kind, choices) {
    /** @type {(piece: Piece) => number} */
    const found = (piece) => Number(piece.cells.some((cell) => game.own.at(cell) === "wounded"));
    const pieces = [...game.fleet].sort((a, b) => found(b) - found(a) || b.cells.length - a.cells.length);
    const cheapestFirst = [...game.own.disclosed(kind), ...pieces.flatMap((piece) => piece.cells)];
    return cheapestFirst.find((cell) => includes(choices, cell)) ?? choices[0];
  }

  /**
   * Hears how a game ended.
   * @param {Game} _game
   * @param {Result} _result Compare its winner with the game's seat.
   * @param {Piece[]} _enemy The opponent's fleet; empty if it placed none or the game is void.
   */
  gameOver(_game, _result, _enemy) {}
}
