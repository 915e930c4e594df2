// @ts-check
// Where a game stands: its checked rows and the words that still fit. The twin of optimal/coach/position.py.

import { badRow, Refusal } from "../errors.js";
import { endsInWin, isWin } from "../rules.js";
import { alphabetically, sum } from "./game.js";
import { noFit } from "./typos.js";

/** A legal history and the answers that fit it. If no listed answer does, they are `widened` to other words. */
export class Position {
  /**
   * @param {import("./game.js").Game} game
   * @param {import("./game.js").Row[]} history
   * @param {string[]} answers
   */
  constructor(game, history, answers, notices = [], widened = false) {
    this.game = game;
    this.words = game.words;
    this.history = history;
    this.answers = answers;
    this.notices = notices;
    this.widened = widened;
    this.mass = this.weigh(answers);
    this.turnsLeft = game.depth - history.length;
    this.won = endsInWin(history);
    this.over = this.won || this.turnsLeft <= 0;
    /** The first row that plays another word where the opening's was legal, or -1. */
    this.departure = history.findIndex(
      ([guess], turn) =>
        turn < game.opening.length && guess !== game.opening[turn] && !this.forbids(game.opening[turn], turn),
    );
    const due = this.over || this.departure >= 0 ? [] : game.opening.slice(history.length);
    /** The opening's words that still bind. A forbidden word stays forbidden, so any at the end are dropped. */
    this.fixed = due.slice(0, due.findLastIndex((word) => !this.forbids(word)) + 1);
    this.replaced = due.length && this.forbids(due[0]) ? due[0] : null;
    this.forced = due.length && !this.replaced ? due[0] : null;
  }

  /** The rule that the word breaks, here or on an earlier turn, or null. */
  forbids(word, turn = this.history.length) {
    return this.words.violation(word, this.history.slice(0, turn), this.game.mode);
  }

  weigh(answers) {
    return sum(answers.map((word) => this.game.units.get(word)));
  }

  /** @returns {string[]} */
  likeliestFirst(answers) {
    return answers.toSorted((one, other) => this.game.units.get(other) - this.game.units.get(one));
  }

  /** The position after each colouring that the guess can get, but for the win. */
  after(guess) {
    const groups = [...this.words.groups(guess, this.answers)].filter(([colours]) => !isWin(colours));
    const next = (colours, group) =>
      new Position(this.game, [...this.history, [guess, colours]], group, [], this.widened);
    return new Map(groups.map(([colours, group]) => [colours, next(colours, group)]));
  }

  /** The same position under other rules. */
  under(changes) {
    return new Position({ ...this.game, ...changes }, this.history, this.answers, this.notices, this.widened);
  }

  /** The valid guesses that fit but are not among the answers, likeliest first. */
  alsoFit() {
    const { words, history } = this;
    const others = words.fitting(words.guesses, history).filter((word) => !this.game.units.has(word));
    const isWeighed = history.length > 0 && words.data.unlisted_weights;
    const weight = (word) =>
      isWeighed ? words.figure("unlisted_weights", word) - 1e6 * Number(words.offensive.has(word)) : 0;
    const likely = (word) => Number(words.likely.has(word));
    return others.sort((one, other) => likely(other) - likely(one) || weight(other) - weight(one));
  }
}

/** The bits needed to say which of these weighted outcomes happened. */
export function entropy(masses) {
  const whole = sum(masses);
  return sum(masses.map((mass) => (mass / whole) * Math.log2(whole / mass)));
}

/** Throw if this guess cannot come next. Return a notice if it is legal but unknown. */
export function checkGuess({ words, mode, depth }, history, guess) {
  const [row, shown] = [history.length, words.capitals(guess)];
  if (endsInWin(history)) throw badRow(row, `the game was already won in row ${row}. Remove the rows after that.`);
  if (row >= depth) throw badRow(row, `the game allows ${depth} guesses. Remove this row or raise the depth limit.`);
  const broken = words.violation(guess, history, mode);
  if (broken) throw badRow(row, `${shown} is not allowed: ${broken}.`);
  if (words.has(guess)) return null;
  const isNewer = words.newer.has(guess);
  if (words.data.bundled && !isNewer) throw badRow(row, `${shown} is not in the word list. Check the spelling.`);
  return `${shown} is not in this game's list of guesses; it was taken as typed.${isNewer ? " The nyt-2022 lists have it." : ""}`;
}

/**
 * Check a history and find the answers that fit. A known `answer`, or a win, shows that the colours are right even
 * where no listed answer fits them.
 */
export function locate(game, history, answer = null) {
  const { words } = game;
  const notices = history.map(([guess], row) => checkGuess(game, history.slice(0, row), guess)).filter(Boolean);
  const known = endsInWin(history) ? history.at(-1)[0] : answer;
  const unlisted = known && !game.units.has(known) && `${words.capitals(known)} is not a listed answer.`;
  const listed = words.fitting([...game.units.keys()], history);
  if (listed.length) return new Position(game, history, listed, unlisted ? [...notices, unlisted] : notices);
  const pools = {
    "the extended list": [...words.likely],
    "every valid guess": words.guesses,
    "the one that was given": known ? [known] : [],
  };
  for (const [name, pool] of Object.entries(pools)) {
    const answers = words.fitting(pool, history).sort(alphabetically);
    if (!answers.length) continue;
    const weight = (word) => (pool === words.guesses && words.figure("unlisted_weights", word)) || 1;
    const wider = { ...game, units: new Map(answers.map((word) => [word, weight(word)])), unit: 1, strategy: null };
    const doubt = `No listed answer fits, so the answers were widened to ${name}. Check the colours.`;
    return new Position(wider, history, answers, [...notices, unlisted || doubt], true);
  }
  throw noFit(game, history);
}

/** A fixed opening as the game spells it. */
export function readOpening(words, text, depth) {
  const opening = (text?.match(/[^\s,]+/g) ?? []).map((word) => words.requireWord(word));
  for (const [turn, word] of opening.entries()) {
    if (opening.indexOf(word) < turn)
      throw new Refusal(`The opening has ${words.capitals(word)} twice, which tells nothing new. Take one out.`);
    if (!words.has(word) && !words.newer.has(word))
      throw new Refusal(`${words.capitals(word)} is not in the word list. Check the spelling of the opening.`);
  }
  if (opening.length > depth)
    throw new Refusal(
      `The opening has ${opening.length} words, and the depth limit is ${depth}. Use fewer words, or raise the limit.`,
    );
  return opening;
}
