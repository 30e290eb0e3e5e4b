// Cells, pieces, and what the rules say of their shapes and distances.

/** @import {Cell, PieceKind, Rules, ShipClass} from "./messages.js" */

export const SHIP = "PIECE_KIND_SHIP";
export const MINE = "PIECE_KIND_MINE";
export const MINESWEEPER = "PIECE_KIND_MINESWEEPER";
export const SUBMARINE = "PIECE_KIND_SUBMARINE";

/** @type {(row: number, col: number) => Cell} */
export const cellAt = (row, col) => ({ row, col });

/** @type {(cell: Cell, step: Cell) => Cell} */
export const plus = (cell, step) => cellAt(cell.row + step.row, cell.col + step.col);

/** @type {(cells: Cell[], cell: Cell) => boolean} */
export const includes = (cells, cell) => cells.some((other) => other.row === cell.row && other.col === cell.col);

export const SIDES = [cellAt(-1, 0), cellAt(0, -1), cellAt(0, 1), cellAt(1, 0)];
export const CORNERS = [cellAt(-1, -1), cellAt(-1, 1), cellAt(1, -1), cellAt(1, 1)];

const FORBIDDEN = { CONTACT_NONE: [...SIDES, ...CORNERS], CONTACT_CORNERS: SIDES, CONTACT_ANY: [] };

// The columns that each shape fills in its second row.
const BELOW = { SHAPE_STRAIGHT: [], SHAPE_BENT: [0], SHAPE_SQUARE: [0, 1], SHAPE_ZIGZAG: [1, 2], SHAPE_TEE: [1] };

/**
 * Every cell of a field, in reading order.
 * @param {Rules} rules
 */
export function allCells({ width, height }) {
  return Array.from({ length: width * height }, (_, i) => cellAt(Math.floor(i / width), i % width));
}

/**
 * A cell's place in reading order, or -1 off the field.
 * @param {Rules} rules
 * @param {Cell} cell
 */
export function indexOf({ width, height }, { row, col }) {
  return row >= 0 && row < height && col >= 0 && col < width ? row * width + col : -1;
}

/**
 * The steps from a cell of a piece of kind a at which none of kind b may lie.
 * @param {Rules} rules
 * @param {PieceKind} a
 * @param {PieceKind} b
 * @returns {Cell[]}
 */
export function forbidden(rules, a, b) {
  if ([a, b].some((kind) => kind === MINE || kind === MINESWEEPER)) return FORBIDDEN[rules.mineContact];
  return a === SHIP && b === SHIP ? FORBIDDEN[rules.contact] : [];
}

/**
 * Every way to turn a ship of the class, each in reading order and moved to the top left.
 * @param {ShipClass} ships
 */
export function forms({ size, shapes }) {
  /** @type {Map<string, Cell[]>} */
  const found = new Map();
  for (const shape of shapes) {
    const line = Array.from({ length: size - BELOW[shape].length }, (_, col) => cellAt(0, col));
    let cells = [...line, ...BELOW[shape].map((col) => cellAt(1, col))];
    // Transposing and mirroring in turn visits all eight symmetries of a square.
    for (let turn = 0; turn < 8; turn++) {
      const form = toOrigin(cells);
      found.set(JSON.stringify(form), form);
      cells = cells.map(({ row, col }) => (turn % 2 ? cellAt(row, -col) : cellAt(col, row)));
    }
  }
  return [...found.values()];
}

/** @param {Cell[]} cells */
function toOrigin(cells) {
  const top = Math.min(...cells.map((cell) => cell.row));
  const left = Math.min(...cells.map((cell) => cell.col));
  return cells.map(({ row, col }) => cellAt(row - top, col - left)).sort((a, b) => a.row - b.row || a.col - b.col);
}
