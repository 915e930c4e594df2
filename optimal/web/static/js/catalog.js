// The games that can be played: the server's, or the one in a one-file player.

import { counted } from "./format.js";

/** As /api/catalog gives it. `edition` counts its changes. */
export const catalog = { edition: 0 };
export const setCatalog = (entries) => Object.assign(catalog, entries, { edition: catalog.edition + 1 });
export const listed = (id) => catalog.lists.find((entry) => entry.id === id);

/** A game as requests name it. The opening and the objective are left out unless they are set. */
export const gameOf = ({ words, mode, max_depth, opener, objective }) => ({
  words,
  mode,
  max_depth,
  ...(opener && { opener }),
  ...(objective === "wins" && { objective }),
});

export const sameGame = (one, other) => JSON.stringify(gameOf(one)) === JSON.stringify(gameOf(other));

export const describe = ({ words, mode, max_depth, opener, objective }) =>
  [
    listed(words)?.label ?? "a removed list",
    mode,
    counted(max_depth, "guess", "guesses").replace(" ", "\u00a0"),
    opener && `from ${opener.toUpperCase().replaceAll(",", " ")}`,
    objective === "wins" && "most\u00a0wins",
  ]
    .filter(Boolean)
    .join(" · ");

const patterns = new WeakMap();

/** A word's tiles. Where some take several characters, each is the longest of the list's letters that comes next. */
export function split(word, list) {
  if (!patterns.has(list)) patterns.set(list, tilePattern(list));
  return word.match(patterns.get(list)) ?? [];
}

function tilePattern({ letters }) {
  const long = letters.map(([letter]) => [...letter]).filter((points) => points.length > 1);
  const escape = (points) => points.map((point) => `\\u{${point.codePointAt(0).toString(16)}}`).join("");
  const choices = long.sort((a, b) => b.length - a.length).map(escape);
  return new RegExp(long.length ? `(?:${choices.join("|")})(?!\\p{M})|.\\p{M}*` : ".", "gsu");
}
