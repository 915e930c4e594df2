// Words and colours on the screen.

import { firstFew, h } from "./dom.js";
import { alphabetOf, capitalOf, capitalsOf, lettersOf } from "./letters.js";
import { list } from "./store.js";

export const COLOUR_NAMES = { B: "grey", Y: "yellow", G: "green" };
export const colourNames = (colours) => [...colours].map((colour) => COLOUR_NAMES[colour]).join(" ");

export const alphabet = () => alphabetOf(list());
export const capital = (letter) => capitalOf(letter, list());
export const lettersFor = (character) => lettersOf(character, list());
export const shown = (word, spellings) => capitalsOf(word, list(), spellings).join("");

/** A row of small tiles, to look at. Without colours, they are blank. */
export function tiles(word, colours, spellings) {
  const text = shown(word, spellings);
  const label = colours ? `${text}: ${colourNames(colours)}` : text;
  const cells = capitalsOf(word, list(), spellings).map((letter, place) =>
    h("span.tile", { "data-colour": colours?.[place] }, letter),
  );
  return h("span.tiles", { role: "img", "aria-label": label, style: { "--length": cells.length } }, cells);
}

export function swatches(colours) {
  const squares = [...colours].map((colour) => h("i", { "data-colour": colour }));
  return h("span.swatches", { style: { "--length": colours.length } }, squares);
}

/** A message, in which each row written as salet:BGBBY becomes its word and its colours. An example to type stays. */
export function withRows(message) {
  const parts = message.split(new RegExp(`(?<!as in )(?<=^|\\s)([^\\s':]+):([BYG]{${list().length}})\\b`));
  const colours = (text) => h("span", { role: "img", "aria-label": colourNames(text) }, swatches(text));
  return parts.map((part, index) => [String, (word) => `${shown(word)}\u00a0`, colours][index % 3](part));
}

export const notesWithRows = (lines) => lines.filter(Boolean).map((line) => h("p.note", withRows(line)));

export const wordButton = (word, spellings, onPick, aside) =>
  h("button.word", { onclick: () => onPick(word) }, shown(word, spellings), aside && h("small", aside));

/** A button for each word, with what `aside` says of its place in the list. */
export const chips = (words, few, spellings, onPick, aside) =>
  firstFew(h("div.chips"), words, few, (word, index) => wordButton(word, spellings, onPick, aside?.(index)));
