// Words and colours on the screen.

import { split } from "./catalog.js";
import { h } from "./dom.js";
import { list } from "./store.js";

export const COLOUR_NAMES = { B: "grey", Y: "yellow", G: "green" };
export const colourNames = (colours) => [...colours].map((colour) => COLOUR_NAMES[colour]).join(" ");

const FINAL_FORMS = { ς: "σ", ך: "כ", ם: "מ", ן: "נ", ף: "פ", ץ: "צ" };
const alphabets = new WeakMap();

/** The game's letters, each with its capital: Turkish has its own, and ß has to stay one letter. */
export function alphabet() {
  if (!alphabets.has(list())) alphabets.set(list(), new Map(list().letters));
  return alphabets.get(list());
}

export function capital(letter) {
  const upper = letter.toUpperCase();
  return alphabet().get(letter) ?? (upper.length === letter.length ? upper : letter);
}

/** The word's tiles in capitals, with the accents that `spellings` gives it. */
const capitals = (word, spellings = {}) =>
  split(Object.hasOwn(spellings, word) ? spellings[word] : word, list()).map(capital);
export const shown = (word, spellings) => capitals(word, spellings).join("");

/** The letters that a typed character stands for in this game, or null. It may be one that no listed word has. */
export function lettersFor(character) {
  const { fold_accents, tile_rule } = list();
  const find = (text) => (alphabet().has(text) ? text : [...alphabet()].find(([, upper]) => upper === text)?.[0]);
  const lower = character.toLowerCase().normalize("NFC");
  const listed = find(character) ?? find(lower);
  if (listed || !/^[\p{L}\p{N}\p{M}]\p{M}*$/u.test(character)) return listed ? [listed] : null;
  if (fold_accents)
    return [
      FINAL_FORMS[lower] ??
        lower
          .normalize("NFD")
          .replace(/[\u0300-\u036f]/g, "")
          .normalize("NFC"),
    ];
  return tile_rule === "code-points" ? [...lower.normalize("NFD")] : split(lower, list());
}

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

export function wordButton(word, spellings, onPick, aside) {
  return h("button.word", { onclick: () => onPick(word) }, shown(word, spellings), aside && h("small", aside));
}
