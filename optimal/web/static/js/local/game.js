// @ts-check
// A game: its words, their weights and its rules. The twin of optimal/game.

import { quote, Refusal } from "../errors.js";
import { capitalOf, capitalsOf, normalise, split } from "../letters.js";
import { groupsOf, isWin, score } from "../rules.js";

/** @typedef {[guess: string, colours: string]} Row */

const ZERO = "=".charCodeAt(0);
const COPIES = ["one", "two", "three", "four"];

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const wordsIn = (text) => text.match(/[^ ]+/g) ?? [];
export const alphabetically = (one, other) => (one < other ? -1 : Number(one > other));

/** What the games on one list share. `data` is what the export wrote, or what a user's own list was read into. */
export class Words {
  #tiles = new Map();

  constructor(data) {
    this.data = data;
    this.list = data.list;
    /** @type {string[]} */
    this.guesses = wordsIn(data.guesses);
    this.places = new Map(this.guesses.map((word, place) => [word, place]));
    this.likely = new Set(wordsIn(data.likely ?? ""));
    this.offensive = new Set(wordsIn(data.offensive ?? ""));
    this.newer = new Set(wordsIn(data.newer ?? ""));
  }

  /** @returns {string[]} */
  tiles(word) {
    if (!this.#tiles.has(word)) this.#tiles.set(word, split(word, this.list));
    return this.#tiles.get(word);
  }

  has(word) {
    return this.places.has(word);
  }

  /** A word's figure in one of the export's texts that have a character for each guess, or 0. */
  figure(name, word) {
    return this.data[name] && this.has(word) ? this.data[name].charCodeAt(this.places.get(word)) - ZERO : 0;
  }

  display(word) {
    return Object.hasOwn(this.data.spellings, word) ? this.data.spellings[word] : word;
  }

  capitals(word) {
    return capitalsOf(word, this.list, this.data.spellings).join("");
  }

  /** The accented spelling of each of these words that has one. */
  spellings(words) {
    const accented = words.filter((word) => Object.hasOwn(this.data.spellings, word));
    return Object.fromEntries(accented.map((word) => [word, this.display(word)]));
  }

  /** Typed text as a word of the right length, or null. It need not be listed. */
  asWord(text) {
    const word = normalise(text, this.list);
    const tiles = split(word, this.list);
    const isTile = (tile) => /^[\p{L}\p{N}\p{M}]+$/u.test(tile) || this.list.symbols.includes(tile);
    return this.has(word) || (tiles.length === this.list.length && tiles.every(isTile)) ? word : null;
  }

  requireWord(text) {
    const word = this.asWord(text.trim());
    if (word === null) throw new Refusal(`${quote(text)} is not a word of ${this.list.length} letters. Check it.`);
    return word;
  }

  score(guess, answer) {
    return score(this.tiles(guess), this.tiles(answer));
  }

  /** @type {(words: string[], history: Row[]) => string[]} */
  fitting(words, history) {
    return words.filter((word) => history.every(([guess, colours]) => this.score(guess, word) === colours));
  }

  groups(guess, answers) {
    return groupsOf(guess, answers, (word) => this.tiles(word));
  }

  /** The first rule of the mode that the guess breaks, in words, or null if it is legal. */
  violation(guess, history, mode) {
    if (mode === "normal") return null;
    for (const [played, colours] of history) {
      const broken = brokenRule(this.tiles(guess), this.tiles(played), colours, mode, this.list);
      if (broken) return `${broken} after ${played}:${colours} in ${mode} mode`;
    }
    return null;
  }
}

const copiesIn = (letters, letter) => letters.filter((each) => each === letter).length;

/** How a guess fails to reuse the hints of one row, or in strict mode to fit it; or null. Words are given as tiles. */
function brokenRule(guess, played, colours, mode, list) {
  const shown = played.filter((_, place) => colours[place] !== "B");
  const capital = (letter) => capitalOf(letter, list);
  const copies = (letter, count) => `${COPIES[count - 1] ?? count} ${capital(letter)}${count > 1 ? "s" : ""}`;
  const green = played.findIndex((letter, place) => colours[place] === "G" && guess[place] !== letter);
  if (green >= 0) return `letter ${green + 1} must be ${capital(played[green])}`;
  const lacking = shown.find((letter) => copiesIn(guess, letter) < copiesIn(shown, letter));
  const needed = lacking && copiesIn(shown, lacking);
  if (lacking) return `the guess must contain ${needed > 1 ? copies(lacking, needed) : capital(lacking)}`;
  if (mode !== "strict" || score(played, guess) === colours) return null;
  for (const [place, letter] of played.entries()) {
    const count = copiesIn(shown, letter);
    if (colours[place] === "B" && copiesIn(guess, letter) > count)
      return `the guess must ${count ? `contain only ${copies(letter, count)}` : `not contain ${capital(letter)}`}`;
    if (colours[place] !== "G" && guess[place] === letter) return `letter ${place + 1} must not be ${capital(letter)}`;
  }
  return "no word fits the clues";
}

/**
 * @typedef {object} Game
 * @property {Words} words
 * @property {Map<string, number>} units Each answer's weight as a whole number, in the order of the alphabet.
 * @property {number} unit What one of those weighs, as users see it.
 * @property {string} mode
 * @property {number} depth
 * @property {string[]} opening The fixed first words.
 * @property {string} objective
 * @property {string | null} opener The best known first guess.
 * @property {string | null} pastSummary
 * @property {Strategy | null} strategy A tree for exactly this game: the exported one, or one that was solved since.
 * @property {[string, number][]} [ranking] The best openers and their totals, if they were exported.
 * @property {Node | null} guide The exported tree, whose guesses are good ones even where it is for another game.
 */

/** @typedef {{guess: string, children: Map<string, Node>}} Node */
/** @typedef {{root: Node, status: string, objective: string, all_openers: boolean}} Strategy */

/**
 * The tree from its guesses, in which parents come first, and siblings in the order of their colours.
 * @type {(words: Words, answers: string[], guesses: Iterator<string>) => Node}
 */
export function growTree(words, answers, guesses) {
  const guess = guesses.next().value;
  const branches = [...words.groups(guess, answers)].filter(([colours]) => !isWin(colours));
  branches.sort(([one], [other]) => alphabetically(one, other));
  return { guess, children: new Map(branches.map(([colours, group]) => [colours, growTree(words, group, guesses)])) };
}

/** @type {(root: Node | undefined, history: Row[]) => Node | undefined} */
export const nodeAt = (root, history) =>
  history.reduce((node, [guess, colours]) => (node?.guess === guess ? node.children.get(colours) : undefined), root);
