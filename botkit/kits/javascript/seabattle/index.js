// The JavaScript kit for Seabattle bots. Extend Bot and hand run a function that makes one.

export { Bot } from "./bot.js";
export { run } from "./client.js";
export { Field } from "./field.js";
export { Game } from "./game.js";
export { MINE, MINESWEEPER, SHIP, SUBMARINE } from "./pieces.js";

/** @typedef {import("./messages.js").Cell} Cell */
/** @typedef {import("./messages.js").Piece} Piece */
/** @typedef {import("./messages.js").PieceKind} PieceKind */
/** @typedef {import("./messages.js").Result} Result */
/** @typedef {import("./messages.js").Rules} Rules */
/** @typedef {import("./field.js").Mark} Mark */
