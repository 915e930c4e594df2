// @ts-check
// A user's own list, as plain words with or without weights. Any other format is for `optimal export` to read.

import { quote, Refusal } from "../errors.js";
import { count, counted } from "../format.js";
import { sum } from "./game.js";

const [SHORTEST, LONGEST] = [2, 12];
const MOST_PAIRS = 60e6;
const MOST_UNITS = 1e7;
const ELSEWHERE =
  "This page reads words, each with its weight or with none. `optimal solve --answers FILE` reads other lists, and `optimal export` makes a page of its tree.";

/** The words of a text with their weights, or with null, and the name in its header if it has one. */
function entries(text, locale, headers) {
  const lower = text.normalize("NFC").toLocaleLowerCase(locale);
  const cells = lower.split(/\r\n?|\n/).map((line) => line.replace(/#.*/, "").match(/[^\s,;"[\]]+/g) ?? []);
  const first = cells.findIndex((row) => row.length > 0);
  const isWeighted = cells.some((row) => Number(row[1]) >= 0);
  const header = cells[first] ?? [];
  const hasHeader = isWeighted
    ? /^\p{L}+$/u.test(header[1] ?? "")
    : headers.includes(header.join(" ").normalize("NFD").replace(/\p{M}/gu, ""));
  const found = cells.flatMap((row, line) => {
    if (!row.length || (hasHeader && line === first)) return [];
    // 1.200 is either 1.2 or 1200.
    const isPlain = row.length === 2 && /^(\d+(\.\d\d?)?|0\.\d{3})$/.test(row[1]) && Number(row[1]) > 0;
    if (isWeighted && !isPlain)
      throw new Refusal(`Line ${line + 1} is not a word and a weight such as 3 or 0.25. ${ELSEWHERE}`);
    return isWeighted
      ? [{ word: row[0], weight: Number(row[1]), line }]
      : row.map((word) => ({ word, weight: null, line }));
  });
  const [last, others] = [found.at(-1), sum(found.slice(0, -1).map(({ weight }) => weight))];
  if (isWeighted && found.length > 2 && /^(total|sum)/.test(last.word) && Math.abs(last.weight - others) < 1e-6)
    throw new Refusal(`Line ${last.line + 1} looks like the total of the others. Take it out, or move it up.`);
  return { found, header: hasHeader && header[0] };
}

/**
 * The list in the form that the export writes its own in, and what there is to say of it.
 * @param {string[]} more Other legal guesses.
 * @param {string[]} headers The names that people give a column of words.
 */
export function readList(bytes, label, more, headers) {
  const text = new TextDecoder().decode(bytes);
  if (text.includes("\ufffd") || text.includes("\0"))
    throw new Refusal(`${label} is not text in UTF-8. Paste its words instead.`);
  const locale = /[İı]/.test(text) ? "tr" : "en";
  const { found, header } = entries(text, locale, headers);
  if (!found.length) throw new Refusal(`${label} holds no words.`);
  const { length } = [...(more[0] ?? found[0].word)];
  for (const { word, line } of found) {
    const size = [...word].length;
    const badWord = (problem) => new Refusal(`Line ${line + 1}: ${quote(word)} ${problem}. ${ELSEWHERE}`);
    if (!/^\p{L}+$/u.test(word)) throw badWord("is not all letters");
    if (size !== length) throw badWord(`has ${size} letters, but the others have ${length}`);
  }
  if (length < SHORTEST || length > LONGEST) throw new Refusal(`Words must have ${SHORTEST} to ${LONGEST} letters.`);
  const weighted = found[0].weight !== null;
  const scale = [1, 10, 100].find((each) => found.every(({ weight }) => Number.isInteger(weight * each))) ?? 1000;
  const units = new Map();
  for (const { word, weight } of found)
    units.set(word, weighted ? (units.get(word) ?? 0) + Math.round(weight * scale) : 1);
  const [answers, guesses] = [[...units.keys()].sort(), [...new Set([...units.keys(), ...more])].sort()];
  if (answers.length * guesses.length > MOST_PAIRS || sum([...units.values()]) > MOST_UNITS)
    throw new Refusal(
      `${label} is too large for this page, which takes ${count(MOST_PAIRS)} pairs of an answer and a guess, and weights that add up to ${count(MOST_UNITS / scale)}.`,
    );
  const capital = (letter) =>
    letter.toLocaleUpperCase(locale).length === letter.length ? letter.toLocaleUpperCase(locale) : letter;
  const letters = [...new Set(guesses.join(""))].sort().map((letter) => [letter, capital(letter)]);
  const sizes = { answers: answers.length, guesses: guesses.length, length, weighted };
  const data = {
    list: { label, ...sizes, fold_accents: false, symbols: "", tile_rule: "nfc", letters, past: null },
    answers: answers.join(" "),
    units: answers.map((word) => units.get(word)),
    unit: 1 / scale,
    guesses: guesses.join(" "),
    spellings: {},
  };
  const notices = [
    `${label}: read ${counted(answers.length, "answer")}.`,
    header && `${label}: took ${quote(header)} for a header. If it is a word, move it down.`,
    found.length > answers.length && `${label}: merged ${counted(found.length - answers.length, "duplicate")}.`,
  ];
  return { data, notices: notices.filter(Boolean) };
}
