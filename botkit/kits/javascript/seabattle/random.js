import { createHash } from "node:crypto";

/** A seeded source of chance (the generator sfc32), since Math.random takes no seed. */
export class Random {
  #state;

  /** @param {string} seed All of it counts: as a Number, a 64-bit seed would lose 11 bits. */
  constructor(seed) {
    const digest = createHash("sha256").update(seed).digest();
    this.#state = Uint32Array.from([0, 4, 8, 12], (offset) => digest.readUInt32LE(offset));
  }

  /** A number from 0 up to, but not including, 1. */
  next() {
    const state = this.#state;
    const result = (state[0] + state[1] + state[3]++) >>> 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + result;
    return result / 2 ** 32;
  }

  /**
   * A whole number from 0 to n - 1.
   * @param {number} n
   */
  below(n) {
    return Math.floor(this.next() * n);
  }

  /**
   * One of the items.
   * @template T
   * @param {T[]} items
   */
  choice(items) {
    return items[this.below(items.length)];
  }
}
