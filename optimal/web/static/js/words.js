// Words and colours on the screen.

import { h } from "./dom.js";
import { alphabetOf, capitalOf, lettersOf, split } from "./letters.js";
import { list } from "./store.js";

export const COLOUR_NAMES = { B: "grey", Y: "yellow", G: "green" };
export const colourNames = (colours) => [...colours].map((colour) => COLOUR_NAMES[colour]).join(" ");

export const alphabet = () => alphabetOf(list());
export const capital = (letter) => capitalOf(letter, list());
export const lettersFor = (character) => lettersOf(character, list());

/** The word's tiles in capitals, with the accents that `spellings` gives it. */
const capitals = (word, spellings = {}) =>
  split(Object.hasOwn(spellings, word) ? spellings[word] : word, list()).map(capital);
export const shown = (word, spellings) => capitals(word, spellings).join("");

/** A row of small tiles, to look at. Without colours, they are blank. */
export function tiles(word, colours, spellings) {
  const text = shown(word, spellings);
  const label = colours ? `${text}: ${colourNames(colours)}` : text;
  const cells = capitals(word, spellings).map((letter, place) =>
    h("span.tile", { "data-colour": colours?.[place] }, letter),
  );
  return h("span.tiles", { role: "img", "aria-label": label, style: { "--length": cells.length } }, cells);
}

export function swatches(colours) {
  return h(
    "span.swatches",
    { style: { "--length": colours.length } },
    [...colours].map((colour) => h("i", { "data-colour": colour })),
  );
}

/** A message, in which each row written as salet:BGBBY becomes its word and its colours. An example to type stays. */
export function withRows(message) {
  const parts = message.split(new RegExp(`(?<!as in )(?<=^|\\s)([^\\s':]+):([BYG]{${list().length}})\\b`));
  const colours = (text) => h("span", { role: "img", "aria-label": colourNames(text) }, swatches(text));
  return parts.map((part, index) => [String, (word) => `${shown(word)}\u00a0`, colours][index % 3](part));
}

export function wordButton(word, spellings, onPick, aside) {
  return h("button.word", { onclick: () => onPick(word) }, shown(word, spellings), aside && h("small", aside));
}
