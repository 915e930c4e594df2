// @ts-check
// A list's letters: how a word is cut into tiles, typed and shown in capitals.

/** @typedef {{letters: [string, string][], fold_accents: boolean, tile_rule: string}} Alphabet */

/** @type {Record<string, string>} */
const FINAL_FORMS = { ς: "σ", ך: "כ", ם: "מ", ן: "נ", ף: "פ", ץ: "צ" };
/** @type {WeakMap<Alphabet, {capitals: Map<string, string>, tile: RegExp}>} */
const known = new WeakMap();

/** @param {Alphabet} list */
function about(list) {
  const found = known.get(list) ?? { capitals: new Map(list.letters), tile: tilePattern(list) };
  known.set(list, found);
  return found;
}

/** @param {Alphabet} list */
function tilePattern({ letters }) {
  const long = letters.map(([letter]) => [...letter]).filter((points) => points.length > 1);
  const choices = long
    .sort((a, b) => b.length - a.length)
    .map((points) => points.map((point) => `\\u{${point.codePointAt(0)?.toString(16)}}`).join(""));
  return new RegExp(long.length ? `(?:${choices.join("|")})(?!\\p{M})|.\\p{M}*` : ".", "gsu");
}

/**
 * The list's letters, each with its capital: Turkish has its own, and ß has to stay one letter.
 * @param {Alphabet} list
 */
export const alphabetOf = (list) => about(list).capitals;

/**
 * A word's tiles. Where some take several characters, each is the longest of the list's letters that comes next.
 * @type {(word: string, list: Alphabet) => string[]}
 */
export const split = (word, list) => word.match(about(list).tile) ?? [];

/** @type {(letter: string, list: Alphabet) => string} */
export function capitalOf(letter, list) {
  const upper = letter.toUpperCase();
  return alphabetOf(list).get(letter) ?? (upper.length === letter.length ? upper : letter);
}

/**
 * A word's tiles in capitals, with the accents that `spellings` gives it.
 * @type {(word: string, list: Alphabet, spellings?: Record<string, string>) => string[]}
 */
export const capitalsOf = (word, list, spellings = {}) =>
  split(Object.hasOwn(spellings, word) ? spellings[word] : word, list).map((letter) => capitalOf(letter, list));

/**
 * The letters that a typed character stands for, or null. It may be one that no listed word has.
 * @type {(character: string, list: Alphabet) => string[] | null}
 */
export function lettersOf(character, list) {
  const alphabet = alphabetOf(list);
  /** @param {string} text */
  const find = (text) => (alphabet.has(text) ? text : [...alphabet].find(([, upper]) => upper === text)?.[0]);
  const lower = character.toLowerCase().normalize("NFC");
  const listed = find(character) ?? find(lower);
  if (listed || !/^[\p{L}\p{N}\p{M}]\p{M}*$/u.test(character)) return listed ? [listed] : null;
  if (!list.fold_accents) return list.tile_rule === "code-points" ? [...lower.normalize("NFD")] : split(lower, list);
  const bare = lower.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
  return [FINAL_FORMS[lower] ?? bare.normalize("NFC")];
}

/**
 * A typed word as the game spells it. What is no letter stays as it is.
 * @type {(text: string, list: Alphabet) => string}
 */
export const normalise = (text, list) =>
  split(text.normalize("NFC"), list)
    .flatMap((character) => lettersOf(character, list) ?? character)
    .join("");
