import { SIDES, allCells, cellAt, forbidden } from "./pieces.js";

/** @import {Cell, PieceKind, Rules} from "./messages.js" */

/**
 * A field on which a fleet is being arranged. A set of cells is the bits of a BigInt. A spare
 * column ends each row, so that no shift wraps round.
 */
export class Layout {
  #rules;
  #stride;
  #field;
  /** @type {Map<PieceKind, bigint>} */
  #taken = new Map();

  /** @param {Rules} rules */
  constructor(rules) {
    this.#rules = rules;
    this.#stride = rules.width + 1;
    this.#field = this.#set(allCells(rules));
  }

  /** @param {Cell} cell */
  bit({ row, col }) {
    return BigInt(row * this.#stride + col);
  }

  /**
   * The first cell, in reading order, of a set that is not empty.
   * @param {bigint} cells
   */
  first(cells) {
    const bit = (cells & -cells).toString(2).length - 1;
    return cellAt(Math.floor(bit / this.#stride), bit % this.#stride);
  }

  clear() {
    this.#taken.clear();
  }

  /**
   * Puts a piece down, or lifts it.
   * @param {PieceKind} kind
   * @param {Cell[]} cells
   */
  toggle(kind, cells) {
    this.#taken.set(kind, (this.#taken.get(kind) ?? 0n) ^ this.#set(cells));
  }

  /**
   * Where the top left corner of a piece of this form may go.
   * @param {PieceKind} kind
   * @param {Cell[]} form
   */
  spots(kind, form) {
    let room = this.#field;
    for (const [other, cells] of this.#taken) room &= ~this.#spread(cells, forbidden(this.#rules, kind, other).length);
    return form.reduce((spots, cell) => spots & (room >> this.bit(cell)), -1n);
  }

  /** @param {Cell[]} cells */
  #set(cells) {
    return cells.reduce((set, cell) => set | (1n << this.bit(cell)), 0n);
  }

  /**
   * @param {bigint} cells
   * @param {number} steps
   */
  #spread(cells, steps) {
    if (steps === 0) return cells;
    const across = cells | (cells << 1n) | (cells >> 1n);
    const down = steps === SIDES.length ? cells : across;
    return across | (down << BigInt(this.#stride)) | (down >> BigInt(this.#stride));
  }
}
