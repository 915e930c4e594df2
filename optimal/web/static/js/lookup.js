// The part of the openers view that looks one up in the table of them all, or where there is none, solves it.

import { get, searching, slot } from "./api.js";
import { catalog, describe, gameOf, sameGame } from "./catalog.js";
import { byId, h, heading, notes, say, show, stats } from "./dom.js";
import { count, fixed } from "./format.js";
import { spreadPlot, standing } from "./spread.js";
import { act, state } from "./store.js";
import { shown } from "./words.js";

const [card, input] = ["openers-all", "openers-word"].map(byId);
const alert = (text) => h("p.alert", { role: "alert" }, text);
const load = slot();
let asked; // The game and the word that the card is for.
let filled; // The word that the field was last filled with. Until that changes, whatever is typed over it stays.

export function drawLookup(onPlay) {
  // The table is of totals, whatever the opening and the objective.
  const [game, word] = [gameOf({ ...state, opener: "", objective: "total" }), state.word ?? ""];
  if (word !== filled) input.value = filled = word;
  if (JSON.stringify([game, word]) === asked) return;
  asked = JSON.stringify([game, word]);
  const hasTable = catalog.opener_tables.some((entry) => sameGame(entry, game));
  if (!hasTable && !word) {
    load();
    return show(card);
  }
  card.ariaBusy = "true";
  if (word) card.append(searching(`Solving ${shown(word)}…`));
  card.hidden = !card.hasChildNodes();
  const finish = (...content) => {
    card.ariaBusy = "false";
    show(card, content);
  };
  load(
    async (signal) => {
      const ask = (more) => get("opener-table", { ...game, ...more }, signal);
      // A word that is refused leaves the plot where it was.
      const table = await ask(word && { word }).catch(async (error) => {
        if (error.status !== 422 || !hasTable) throw error;
        return { ...(await ask()), refusal: error.message };
      });
      finish(report(table, game, word && !table.refusal ? table.openers[0] : null, onPlay));
    },
    (error) => finish(alert(error.message), h("button", { onclick: () => find(word) }, "Try again")),
  );
}

function report(table, game, place, onPlay) {
  const refusal = table.refusal && alert(table.refusal);
  if (!place) return [refusal, heading(`All ${count(table.count)} openers`, describe(game)), spreadPlot(table)];
  const word = shown(place.opener);
  say(standing(table, place));
  return [
    heading(word, describe(game)),
    place.total !== null &&
      stats(
        place.rank !== null && ["rank", `${place.ties ? "=" : ""}${count(place.rank)}`],
        ["total", count(place.total)],
        ["average", fixed(place.average, 4)],
      ),
    h("p", standing(table, place)),
    table.spread && spreadPlot(table, place),
    table.spread && notes(table.notices),
    h("button.more", { onclick: () => onPlay(place.opener) }, `Play ${word}`),
  ];
}

function find(word) {
  asked = filled = null;
  act("lookUp", word);
}

input.form.onsubmit = (event) => {
  event.preventDefault();
  find(input.value.trim());
};
