// The games that can be played: the server's, or the one in a one-file player.

import { counted } from "./format.js";

/** As /api/catalog gives it. `edition` counts its changes, after which earlier answers may no longer hold. */
export const catalog = { edition: 0, views: ["board", "tree", "review", "openers"], in_browser: false };
let lastSet;

export function setCatalog(entries, isNew = false) {
  if (isNew || JSON.stringify(entries) !== lastSet) Object.assign(catalog, entries, { edition: catalog.edition + 1 });
  lastSet = JSON.stringify(entries);
}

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
    counted(max_depth, "guess").replace(" ", "\u00a0"),
    opener && `from ${opener.toUpperCase().replaceAll(",", " ")}`,
    objective === "wins" && "most\u00a0wins",
  ]
    .filter(Boolean)
    .join(" · ");

/** The one-file player searches for any game's tree when it is asked for. */
export const hasTree = (game) =>
  catalog.in_browser || [...catalog.trees, ...catalog.openings].some((entry) => sameGame(entry, game));
export const hasOpenerTable = (game) => catalog.opener_tables.some((entry) => sameGame(entry, game));
