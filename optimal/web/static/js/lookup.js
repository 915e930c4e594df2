// The part of the openers view that looks one up in the table of them all, or where there is none, solves it.

import { describe, gameOf, hasOpenerTable } from "./catalog.js";
import { button, byId, changed, dim, h, heading, notes, say, show, stats, textButton, warning } from "./dom.js";
import { count, fixed, ranked } from "./format.js";
import { ask, waitIn } from "./requests.js";
import { spreadPlot, standing } from "./spread.js";
import { act, state } from "./store.js";
import { shown } from "./words.js";

const [card, input] = ["openers-all", "openers-word"].map(byId);

export function drawLookup(onPlay) {
  // The table is of totals, whatever the opening and the objective.
  const [game, { word }] = [gameOf({ ...state, opener: "", objective: "total" }), state];
  if (changed(input, word)) input.value = word;
  const lookup = word && ask("GET opener-table", { ...game, word });
  // A word that is refused leaves the plot where it was.
  const refusal = lookup.error?.isBadInput && lookup.error.message;
  const request = ((!word || refusal) && hasOpenerTable(game) && ask("GET opener-table", game)) || lookup;
  const { result: table, error, status } = request;
  if (!changed(card, request, status, refusal)) return;
  if (!request) show(card);
  else if (error) show(card, warning(error.message), button("Try again", request.retry));
  else if (!table && word) waitIn(card, `Solving ${shown(word)}…`);
  else if (!table) dim(card);
  else if (request === lookup) show(card, report(table, game, onPlay));
  else show(card, refusal && warning(refusal), overview(table, game));
}

const overview = (table, game) => [heading(`All ${count(table.count)} openers`, describe(game)), spreadPlot(table)];

function report(table, game, onPlay) {
  const [place] = table.openers;
  const rank = place.rank !== null && ["rank", ranked(place.rank, place.ties)];
  say(standing(table, place));
  return [
    heading(shown(place.opener), describe(game)),
    place.total !== null && stats(rank, ["total", count(place.total)], ["average", fixed(place.average, 4)]),
    h("p", standing(table, place)),
    table.spread && [spreadPlot(table, place), notes(table.notices)],
    textButton(`Play ${shown(place.opener)}`, () => onPlay(place.opener)),
  ];
}

input.form.onsubmit = () => act("lookUp", input.value.trim());
