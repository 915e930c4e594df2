// A menu of games, for the views that show what is stored for some of them.

import { catalog, describe, gameOf, sameGame } from "./catalog.js";
import { h, keyed } from "./dom.js";
import { act } from "./store.js";

/** `current` is always in the menu. If it is not among `games`, it is marked with `lacking`, if any. */
export function drawPicker(select, games, current, lacking) {
  const isCurrent = (entry) => sameGame(entry, current);
  const all = games.some(isCurrent) ? games : [current, ...games];
  const label = (entry) => describe(entry) + (games.includes(entry) || !lacking ? "" : ` (${lacking})`);
  keyed(select, [catalog.edition, describe(current)], () => all.map((entry) => h("option", label(entry))));
  select.selectedIndex = all.findIndex(isCurrent);
  select.onchange = () => act("choose", { opener: "", objective: "total", ...gameOf(all[select.selectedIndex]) });
}
