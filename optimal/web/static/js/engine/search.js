// @ts-check
// Exact search from one position. The kernels do all the searching: this asks them, and minds the time.

import { groupsOf, MODES, score } from "../rules.js";
import { ANY, Kernels, NO_TREE, STOPPED } from "./kernels.js";

/**
 * @typedef {object} Start
 * @property {string[]} answers Those that are left.
 * @property {number[]} weights Theirs, as whole numbers.
 * @property {string[]} guesses Those that are legal, the answers too, in the order of ties for words that cannot win.
 * @property {Set<string>} offensive
 * @property {(word: string) => string[]} tiles
 * @property {string} mode
 * @property {number} turns Those that are left.
 * @property {number} overtime Those that may be taken in all, where a tree plays on for its misses.
 */
/** @typedef {{guess: string, children: Map<string, Node>}} Node */
/** @typedef {{root: Node, total: number, missed: number}} Tree */
/** @typedef {{rows: number[], answers: string[], turns: number}} Place A position, and the rows from the start to it. */

const [TOTAL, MISSES] = [1, 2];
const FIRST_EFFORT = 4e6;
const QUICK_BEAMS = [1, 4];
const OUT_OF_TIME = Symbol("out of time");

/** It is rejected where WebAssembly with SIMD cannot run. */
export async function loadEngine(/** @type {BufferSource} */ bytes) {
  const module = await WebAssembly.compile(bytes);
  return { analyse: (/** @type {Start} */ start) => new Analysis(module, start) };
}

/** Its calls share one memo. */
class Analysis {
  #deadline = Infinity;
  #pace = 0; // Work a millisecond, once that has been seen.
  #opened = "";

  /**
   * @param {WebAssembly.Module} module
   * @param {Start} start
   */
  constructor(module, start) {
    const { answers, weights, guesses, offensive, turns, overtime } = start;
    this.start = start;
    this.root = { rows: [], answers, turns };
    this.places = new Map(guesses.map((word, place) => [word, place]));
    this.weights = new Map(answers.map((word, place) => [word, weights[place]]));
    const numbers = new Map();
    const number = (tile) => numbers.get(tile) ?? numbers.set(tile, numbers.size).get(tile);
    const tiles = guesses.flatMap((word) => start.tiles(word).map(number));
    const moves = [false, true].flatMap((isOffensive) => {
      const words = guesses.filter((word) => offensive.has(word) === isOffensive);
      const winning = words.filter((word) => this.weights.has(word)).map((word) => 2 * this.places.get(word) + 1);
      return [...winning, ...words.map((word) => 2 * this.places.get(word))];
    });
    for (const cell of [1, 2]) {
      const kernels = new Kernels(module, cell, answers.length * guesses.length);
      const given = [kernels.ints(tiles), kernels.ints(answers.map((word) => this.places.get(word)))];
      const [units, order] = [kernels.longs(weights), kernels.ints(moves)];
      const shape = [tiles.length / guesses.length, guesses.length, answers.length, MODES.indexOf(start.mode)];
      this.kernels = kernels;
      this.rows = kernels.ints(2 * overtime);
      this.out = kernels.ints(Math.max(guesses.length, 6 * answers.length + 4));
      if (!kernels.call("open_words", kernels.free, kernels.end, ...given, units, ...shape)) continue;
      kernels.call("open_search", overtime, order, order.length);
      break;
    }
  }

  /** This legal guess, or with null the best, and best play on. Out of time it is `bounded`, with any quick tree found. */
  after(/** @type {string | null} */ guess, { objective = "total", seconds = Infinity } = {}) {
    const solve = () => (objective === "wins" ? this.#mostWins(this.root, guess) : this.#leastTotal(this.root, guess));
    const tree = this.#within(seconds, solve);
    if (tree !== OUT_OF_TIME) return { status: tree ? "optimal" : "infeasible", root: null, ...tree };
    for (const beam of QUICK_BEAMS) {
      const quick = this.#within(seconds / 4 + 0.2, () => this.#quickTree(this.root, guess, beam));
      if (quick && quick !== OUT_OF_TIME) return { status: "bounded", ...quick };
    }
    return { status: "bounded", root: null };
  }

  /** The `count` best guesses and those that tie with the last, as [guess, total, missed], the best first. */
  top(/** @type {number} */ count, { objective = "total", seconds = Infinity } = {}) {
    /** @type {[string, number][]} */
    const leaders = [];
    /** @type {[string, number, number][]} */
    const guesses = [];
    const ended = this.#within(seconds, () => {
      this.#lead(this.root, objective === "wins" ? MISSES : TOTAL, count, leaders);
      if (objective !== "wins") return;
      for (const missed of new Set(leaders.map(([, cost]) => cost))) {
        const tied = leaders.filter(([, cost]) => cost === missed).map(([guess]) => guess);
        for (const { root, total } of this.#fewestGuesses(this.root, tied, count - guesses.length)) {
          guesses.push([root.guess, total, missed]);
        }
      }
    });
    const complete = ended !== OUT_OF_TIME;
    return { guesses: objective === "wins" ? guesses : leaders.map((leader) => [...leader, 0]), complete };
  }

  /** @type {<T>(seconds: number, job: () => T) => T | typeof OUT_OF_TIME} */
  #within(seconds, job) {
    this.#deadline = performance.now() + 1000 * seconds;
    try {
      return job();
    } catch (thrown) {
      if (thrown !== OUT_OF_TIME) throw thrown;
      return OUT_OF_TIME;
    }
  }

  /** @type {(place: Place, objective: number, beam: number) => void} */
  #open({ rows, turns }, objective, beam) {
    const question = `${rows} ${turns} ${objective} ${beam}`;
    if (question === this.#opened) return;
    this.rows.set(rows);
    this.kernels.call("go_to", this.rows, rows.length / 2, turns, objective, beam);
    this.#opened = question;
  }

  /** Kernels count work and not time, so one is given the work that the time left should hold. The memo keeps it. */
  #ask(kernel, place, objective, beam, guess, ...more) {
    for (;;) {
      const started = performance.now();
      if (started >= this.#deadline) throw OUT_OF_TIME;
      const fits = this.#deadline === Infinity ? NO_TREE : this.#pace * (this.#deadline - started);
      const effort = Math.ceil(Math.max(FIRST_EFFORT, fits));
      this.#open(place, objective, beam);
      const cost = this.kernels.call(kernel, effort, guess === null ? ANY : this.places.get(guess), ...more, this.out);
      if (cost === STOPPED || guess === null || kernel === "find_tree") this.#opened = "";
      if (cost !== STOPPED) return cost;
      this.#pace = effort / Math.max(1, performance.now() - started);
    }
  }

  /** @type {(place: Place, objective: number, guess: string | null, cutoff: number) => number} */
  #cost(place, objective, guess, cutoff) {
    return this.#ask("find_cost", place, objective, 0, guess, cutoff);
  }

  /** Keep in `leaders` the `count` cheapest guesses so far, and those that tie with the last. */
  #lead(place, objective, count, leaders, cutoff = NO_TREE) {
    this.#opened = "";
    this.#open({ ...place, turns: Math.max(3, place.turns) }, TOTAL, 0);
    const listed = [...this.out.subarray(0, this.kernels.call("list_guesses", this.out))];
    this.#opened = "";
    for (const guess of new Set([...listed.map((number) => this.start.guesses[number]), ...place.answers])) {
      const cost = this.#cost(place, objective, guess, cutoff);
      if (cost >= cutoff) continue;
      leaders.splice(leaders.findLastIndex(([, other]) => other <= cost) + 1, 0, [guess, cost]);
      if (leaders.length >= count) cutoff = leaders[count - 1][1] + 1;
      while (leaders.at(-1)[1] >= cutoff) leaders.pop();
    }
    return leaders;
  }

  /** @type {(place: Place, guess: string | null) => Tree | null} */
  #leastTotal(place, guess) {
    const total = place.turns > 0 ? this.#ask("find_tree", place, TOTAL, 0, guess) : NO_TREE;
    if (total >= NO_TREE) return null;
    /** @type {Node[]} */
    const nodes = [];
    for (let at = 1; nodes.length < this.out[0]; at += 3) {
      const [word, answer] = [at + 1, at + 2].map((field) => this.start.guesses[this.out[field]]);
      const [node, parent] = [{ guess: word, children: new Map() }, nodes[this.out[at]]];
      parent?.children.set(score(this.start.tiles(parent.guess), this.start.tiles(answer)), node);
      nodes.push(node);
    }
    return { root: nodes[0], total, missed: 0 };
  }

  /**
   * The fewest misses, and among those the fewest guesses, with play going on past the limit.
   * @type {(place: Place, guess: string | null) => Tree}
   */
  #mostWins(place, guess) {
    if (guess !== null) return this.#join(place, guess, (next) => this.#mostWins(next, null));
    if (place.turns < 1) return { ...this.#leastTotal(this.#overtime(place), null), missed: this.#weight(place) };
    const missed = this.#cost(place, MISSES, null, NO_TREE);
    if (!missed) return this.#leastTotal(place, null);
    const tied = this.#lead(place, MISSES, 1, [], missed + 1).map(([word]) => word);
    return this.#fewestGuesses(place, tied, 1)[0];
  }

  /** The `count` trees with the least totals, of guesses that miss alike. None totals less than it would in overtime. */
  #fewestGuesses(place, guesses, count) {
    const [left, { offensive }] = [new Set(place.answers), this.start];
    const rank = (word) => 2 * Number(offensive.has(word)) + Number(!left.has(word));
    const precedes = (one, other) => rank(one) - rank(other) || this.places.get(one) - this.places.get(other);
    /** @type {Tree[]} */
    const best = [];
    for (const guess of count > 0 ? guesses : []) {
      const last = best[count - 1];
      const cutoff = last && last.total + Number(precedes(guess, last.root.guess) < 0);
      if (last && this.#cost(this.#overtime(place), TOTAL, guess, cutoff) >= cutoff) continue;
      best.push(this.#mostWins(place, guess));
      best.sort((one, other) => one.total - other.total || precedes(one.root.guess, other.root.guess)).splice(count);
    }
    return best;
  }

  /**
   * Some tree that wins in time, from a search that tries only `beam` guesses at each position.
   * @type {(place: Place, guess: string | null, beam: number) => Tree | null}
   */
  #quickTree(place, guess, beam) {
    if (place.turns < 1) return null;
    if (guess === null && this.#ask("find_cost", place, TOTAL, beam, null, NO_TREE) >= NO_TREE) return null;
    return this.#join(place, guess ?? this.start.guesses[this.out[0]], (next) => this.#quickTree(next, null, beam));
  }

  /** @type {(place: Place, guess: string, treeOf: (next: Place) => Tree | null) => Tree | null} */
  #join(place, guess, treeOf) {
    const others = place.answers.filter((word) => word !== guess);
    const tree = { root: { guess, children: new Map() }, total: this.#weight(place), missed: 0 };
    for (const [colours, answers] of groupsOf(guess, others, this.start.tiles)) {
      const rows = [...place.rows, this.places.get(guess), this.places.get(answers[0])];
      const child = treeOf({ rows, answers, turns: place.turns - 1 });
      if (!child) return null;
      tree.root.children.set(colours, child.root);
      tree.total += child.total;
      tree.missed += child.missed;
    }
    return tree;
  }

  #overtime(place) {
    return { ...place, turns: this.start.overtime - place.rows.length / 2 };
  }

  #weight({ answers }) {
    return answers.reduce((sum, answer) => sum + this.weights.get(answer), 0);
  }
}
