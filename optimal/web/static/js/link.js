// The page's link: what it holds, how it is written and how it is read.

import { catalog, listed } from "./catalog.js";
import { split } from "./letters.js";
import { lineOf } from "./lines.js";
import { isDepth, MODES, OBJECTIVES } from "./rules.js";

export const SETTINGS = {
  words: "original",
  mode: "normal",
  max_depth: 6,
  opener: "", // A fixed opening, as parse,clint
  objective: "total",
  strategy: "optimal",
  all_guesses: false,
  hints: false, // Whether the best guess is held back
};
/** The keys that each view reads. */
export const VIEWS = {
  board: { rows: "" }, // As salet:BYBBB,courd:BBBBB
  tree: { path: "" }, // Likewise
  review: { game: "", answer: "" },
  openers: { word: "" },
};
const USUAL = Object.assign({ view: "board" }, SETTINGS, ...Object.values(VIEWS));

const isTrue = (text) => text === "true";
const READERS = { max_depth: Number, all_guesses: isTrue, hints: isTrue };
const CHECKS = {
  view: (value) => catalog.views.includes(value),
  words: Boolean,
  mode: (value) => MODES.includes(value),
  max_depth: isDepth,
  objective: (value) => OBJECTIVES.includes(value),
  strategy: (value) => catalog.strategies.includes(value),
};

export const spell = (rows, gap = ",") => rows.map((row) => row.join(":")).join(gap);
export const rowsIn = (text) => (text ? text.split(",").map((row) => row.split(":")) : []);
export const pick = (object, keys) => Object.fromEntries(Object.keys(keys).map((key) => [key, object[key]]));

/** What a link that says nothing stands for on this server. */
export const usual = () => ({
  ...USUAL,
  ...Object.fromEntries(Object.entries(catalog.start).filter(([, value]) => value)),
});

/**
 * The query for the settings, the board and the view on show. Once it names more than a view, it leaves out only what
 * every server would assume.
 */
export function writeLink(values) {
  const assumed = usual();
  const entries = Object.entries(pick(values, { view: "", ...SETTINGS, ...VIEWS.board, ...VIEWS[values.view] }));
  const isBare = entries.every(([key, value]) => key === "view" || value === assumed[key]);
  const given = entries.filter(([key, value]) => value !== assumed[key] || (!isBare && value !== USUAL[key]));
  return String(new URLSearchParams(given)).replaceAll("%3A", ":").replaceAll("%2C", ",");
}

/** The values in a query, and the keys whose values could not be used. */
export function readLink(query) {
  const [values, refused] = [usual(), []];
  for (const [key, text] of new URLSearchParams(query)) {
    if (!Object.hasOwn(USUAL, key)) continue;
    const value = (READERS[key] ?? String)(text);
    if (CHECKS[key]?.(value) ?? true) values[key] = value;
    else refused.push(key);
  }
  return { values, refused };
}

/** The rows of a text that are spelled as the page spells them, and whether that is all of them. */
export function plainLines(text, words) {
  const list = listed(words);
  const known = new Set(list?.letters.map(([letter]) => letter));
  const rows = rowsIn(text);
  const lines = rows.flatMap(([word, colours = "", ...rest]) => {
    const letters = list ? split(word, list) : [];
    const fits = letters.length === list?.length && colours.length === list.length && !rest.length;
    const isPlain =
      fits && /^[BYG]+$/.test(colours) && letters.every((letter) => known.has(letter) || /^[a-z]$/.test(letter));
    return isPlain ? [lineOf(letters, colours)] : [];
  });
  return { lines, whole: lines.length === rows.length };
}
