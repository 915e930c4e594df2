// @ts-check
// The daily game's past answers, and the weights that follow from them. The twin of optimal/game/daily.

import { quote, Refusal } from "../errors.js";
import { count, counted, today } from "../format.js";
import { alphabetically, wordsIn } from "./game.js";

/** @typedef {{date: string | null, word: string}} Answer */
/** @typedef {{added: Answer[], removed: Answer[]}} Edits What was done in this browser to the record that was exported. */

export const DAY = 86400000;
export const daysBetween = (from, to) => (Date.parse(to) - Date.parse(from)) / DAY;
const same = (one) => (other) => one.word === other.word && one.date === other.date;
const named = ({ word, date }) => word.toUpperCase() + (date ? ` for ${date}` : "");
const inOrder = (answers) =>
  answers.toSorted(
    (one, other) => alphabetically(one.date ?? "9", other.date ?? "9") || alphabetically(one.word, other.word),
  );

/** `model` is what the export wrote of the shipped history and of the model's constants. */
export class Daily {
  constructor(model) {
    this.model = model;
    /** @type {Answer[]} */
    this.shipped = wordsIn(model.shipped).map((word, puzzle) => ({ date: this.dayOf(puzzle), word }));
  }

  dayOf(puzzle) {
    return new Date(Date.parse(this.model.first_day) + puzzle * DAY).toISOString().slice(0, 10);
  }

  /** The entry that makes this answer no news. A known word is news only with a date that makes it a repeat. */
  #known({ word, date }, answers) {
    const isNear = (other) =>
      !date || (other.date && Math.abs(daysBetween(other.date, date)) <= this.model.same_puzzle_days);
    return answers.findLast((other) => other.word === word && isNear(other));
  }

  /** @type {(edits: Edits) => Answer[]} The user's answers that the shipped history lacks, in order. */
  own({ added, removed }) {
    const found = [];
    for (const answer of inOrder([...this.model.own.filter((each) => !removed.some(same(each))), ...added]))
      if (!this.#known(answer, this.shipped) && !this.#known(answer, found)) found.push(answer);
    return found;
  }

  /** The answers that count, in order: those from before the day `asOf`, if there is one. */
  history(own, asOf = null) {
    return inOrder([...this.shipped, ...own]).filter(
      ({ date }) => !asOf || (date ?? this.dayOf(this.shipped.length)) < asOf,
    );
  }

  /** @returns {Map<string, number>} The weight of every possible answer, after this history. */
  weigh(history) {
    const { tiers: start, prior, decay, heaviest, early_until } = this.model;
    const tiers = new Map(Object.entries(start).flatMap(([tier, words]) => wordsIn(words).map((word) => [word, tier])));
    const seen = Object.fromEntries(Object.keys(prior).map((tier) => [tier, 0]));
    for (const { date, word } of history) {
      if (date) {
        for (const tier in seen) seen[tier] *= decay;
        seen[tiers.get(word) ?? "admitted"] += 1;
      }
      tiers.set(word, date && date < early_until ? "early" : "played");
    }
    const sizes = new Map();
    for (const tier of tiers.values()) sizes.set(tier, (sizes.get(tier) ?? 0) + 1);
    const chances = Object.fromEntries([...sizes].map(([tier, size]) => [tier, (seen[tier] + prior[tier]) / size]));
    const ceiling = Math.max(chances.unplayed ?? 0, chances.admitted ?? 0) || Math.max(...Object.values(chances));
    const weight = (tier) => Math.max(1, Math.round(heaviest * Math.min(1, chances[tier] / ceiling)));
    return new Map([...tiers.keys()].sort().map((word) => [word, weight(tiers.get(word))]));
  }

  /** How far a history goes, for people. */
  summary(history) {
    const dates = history.map(({ date }) => date).filter(Boolean);
    if (!dates.length) return "No dated answers are known.";
    const [through, shipped] = [dates.at(-1), this.shipped.at(-1).date];
    const missing = daysBetween(shipped, through) - new Set(dates.filter((date) => date > shipped)).size;
    const undated = history.length - dates.length;
    const gap = missing > 0 ? `, with ${counted(missing, "day")} missing since ${shipped}` : "";
    const rest = undated ? `. ${count(undated)} more ${undated === 1 ? "has" : "have"} no date` : "";
    return `Past answers are known up to ${through}${gap}${rest}.`;
  }

  /** @type {(edits: Edits, answer: Answer) => {edits: Edits, message: string, added: Answer[]}} */
  add(edits, answer) {
    const { date, word } = answer;
    if (!/^\d{4}-\d\d-\d\d$/.test(date) || !(date >= this.model.first_day))
      throw new Refusal(
        `${quote(date)} is not a day of the game, which began on ${this.model.first_day}. Check the date.`,
      );
    if (date > today())
      throw new Refusal(`${named(answer)} is still to come. Nothing was recorded: give only days that were played.`);
    const answers = [...this.shipped, ...this.own(edits)];
    const [known, other] = [this.#known(answer, answers), answers.find((each) => each.date === date)];
    if (known) return { edits, message: `Already known: ${named(known)}.`, added: [] };
    if (other)
      throw new Refusal(
        `The answer on ${date} was ${other.word.toUpperCase()}, not ${word.toUpperCase()}. Nothing was recorded. Check the date, or remove the wrong one in the settings.`,
      );
    const added = [...edits.added, answer];
    return { edits: { ...edits, added }, message: `Recorded ${named(answer)}.`, added: [answer] };
  }

  /** @type {(edits: Edits, answer: Answer) => {edits: Edits, message: string, added: Answer[]}} */
  remove(edits, answer) {
    if (!this.own(edits).some(same(answer))) throw new Refusal(`${named(answer)} is not in your record.`);
    const added = edits.added.filter((each) => !same(answer)(each));
    return { edits: { added, removed: [...edits.removed, answer] }, message: `Removed ${named(answer)}.`, added: [] };
  }
}
