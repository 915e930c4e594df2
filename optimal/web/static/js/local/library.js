// @ts-check
// The games that requests may name: those on the exported list, and on the lists that were added in this browser.

import { quote, Refusal } from "../errors.js";
import { Daily } from "./daily.js";
import { growTree, Words, wordsIn } from "./game.js";
import { readOpening } from "./position.js";
import { startEngine } from "./searches.js";

/**
 * @typedef {object} Kept What the browser keeps for the back end.
 * @property {import("./daily.js").Edits} past
 * @property {Record<string, any>} lists By id. One that was removed has the time of that as `removed`.
 */

const MOST_GAMES = 8;
/** @type {Kept} */
export const NOTHING_KEPT = { past: { added: [], removed: [] }, lists: {} };
const unitsOf = (data) => new Map(wordsIn(data.answers).map((word, place) => [word, data.units?.[place] ?? 1]));

/** `data` is what the export wrote. */
export const openLibrary = (data) => startEngine(data.engine).then(() => new Library(data));

export class Library {
  kept = NOTHING_KEPT;
  #games = new Map();

  constructor(data) {
    this.data = data;
    this.exported = new Words(data);
    this.units = unitsOf(data);
    this.root = growTree(this.exported, [...this.units.keys()], wordsIn(data.tree.guesses).values());
    this.daily = data.daily && new Daily(data.daily);
  }

  words(id) {
    if (id === this.data.list.id) return this.exported;
    const data = Object.hasOwn(this.kept.lists, id) && this.kept.lists[id];
    if (!data || data.removed)
      throw new Refusal(`This page has no list ${quote(id)}. Add it again, or choose another.`);
    return new Words(data);
  }

  /** The user's past answers, if the exported game is the daily one. */
  own() {
    return this.daily?.own(this.kept.past);
  }

  /**
   * The game that a request names. For the daily game, `past` may give the answers that count.
   * @returns {import("./game.js").Game}
   */
  game({ words, mode, max_depth, opener, objective = "total" }, past = this.daily?.history(this.own())) {
    const recent = past?.slice(this.daily.shipped.length);
    const key = JSON.stringify([words, mode, max_depth, opener, objective, past?.length, recent]);
    if (!this.#games.has(key))
      this.#games.set(key, this.#build(this.words(words), mode, max_depth, opener, objective, past));
    if (this.#games.size > MOST_GAMES) this.#games.delete(this.#games.keys().next().value);
    return this.#games.get(key);
  }

  #build(words, mode, depth, opener, objective, past) {
    const opening = readOpening(words, opener, depth);
    const game = { words, unit: words.data.unit, mode, depth, opening, objective };
    if (words !== this.exported)
      return { ...game, units: unitsOf(words.data), opener: null, pastSummary: null, strategy: null, guide: null };
    const { start, tree, openers, ranking, past_summary } = this.data;
    const units = past ? this.daily.weigh(past) : this.units;
    const isSame =
      mode === start.mode &&
      depth === start.max_depth &&
      units.size === this.units.size &&
      [...units].every(([word, weight]) => this.units.get(word) === weight);
    const keepsToTree =
      opening.join() === tree.opening.join() || (!tree.opening.length && opening.join() === this.root.guess);
    return {
      ...game,
      units,
      opener: openers[mode],
      pastSummary: past ? this.daily.summary(past) : past_summary,
      strategy: isSame && keepsToTree ? { ...tree, root: this.root } : null,
      guide: this.root,
      ranking: isSame ? ranking : null,
    };
  }
}
