// A Seabattle bot that finishes wounded ships and otherwise fires at random.

import { Bot, run } from "./seabattle/index.js";

/** @import {Game} from "./seabattle/index.js" */

class MyBot extends Bot {
  /**
   * Returns the fleet for one game.
   * @param {Game} game
   */
  place(game) {
    return game.randomFleet();
  }

  /**
   * Names the next cell to shoot at.
   * @param {Game} game
   */
  fire(game) {
    for (const wound of game.enemy.wounded()) {
      const cells = game.enemy.beside(wound);
      if (cells.length > 0) return game.pick(cells);
    }
    return game.pick(game.enemy.candidates());
  }
}

await run(() => new MyBot());
