// The settings dialog, and the header's summary of it.

import { catalog, describe } from "./catalog.js";
import { byId, changed, forget, h, keyed } from "./dom.js";
import { answersIn, counted, sentence } from "./format.js";
import { focusGrid } from "./grid.js";
import { normalise, split } from "./letters.js";
import { drawLists } from "./lists.js";
import { mountLook } from "./look.js";
import { drawPast } from "./past.js";
import { ask, catchUp } from "./requests.js";
import { mountSolve } from "./solve.js";
import { act, game, list, redraw, state } from "./store.js";

const [dialog, form] = ["settings", "game-form"].map(byId);
const { words, max_depth, opener, strategy, all_guesses } = form.elements;
const option = (value, text) => h("option", { value }, text);
const drawSolve = mountSolve(byId("settings-solve"), () => form.reportValidity());

const openingIn = (field) => normalise(field.value, list()).match(/[^\s,]+/g) ?? [];

/** What each field sets. Every field applies by itself, so a bad one holds up no other. */
const READERS = {
  max_depth: (field) => ({ max_depth: field.valueAsNumber }),
  opener: (field) => ({ opener: openingIn(field).join(",") }),
  all_guesses: (field) => ({ all_guesses: field.checked }),
  strategy: ({ value }) => ({ strategy: value, all_guesses: state.all_guesses && value !== "optimal" }),
};

export function drawSettings() {
  const isGreedy = state.strategy !== "optimal";
  const summary = describe(game()) + (isGreedy ? ` · ${state.strategy}` : "");
  byId("open-settings").title = summary;
  byId("game-summary").textContent = summary.replaceAll(" ·", "\u00a0·");
  if (!dialog.open) return;
  keyed(words, [catalog.lists], () => catalog.lists.map((list) => option(list.id, list.label)));
  keyed(strategy, [], () =>
    catalog.strategies.map((name) => option(name, name === "optimal" ? sentence(name) : `Greedy: ${name}`)),
  );
  byId("list-size").textContent =
    `${answersIn(list())}, ${counted(list().guesses, "guess")}. ${list().past?.summary ?? ""}`;
  for (const menu of form.querySelectorAll("select")) menu.value = state[menu.name];
  // A field is written only when its setting changes from elsewhere, so what is half typed in it stays.
  for (const field of [max_depth, opener])
    if (changed(field, state[field.name]) && field !== document.activeElement) field.value = state[field.name];
  Object.assign(all_guesses, { checked: state.all_guesses, disabled: !isGreedy });
  drawSolve();
  drawLists();
  drawPast();
  const { error } = state.opener && ask("opening", game());
  keyed(byId("opening-error"), [error], () => error?.message);
}

export function openSettings() {
  [max_depth, opener].forEach(forget);
  dialog.showModal();
  redraw();
  catchUp().catch(() => {});
}

function apply({ target: field }) {
  if (field.validity.valid) act("choose", READERS[field.name]?.(field) ?? { [field.name]: field.value });
}

form.onchange = apply;
max_depth.oninput = apply;
// An opening applies as soon as its words are whole.
opener.oninput = (event) =>
  openingIn(event.target).every((word) => split(word, list()).length >= list().length) && apply(event);
byId("settings-done").onclick = () => form.reportValidity() && dialog.close();
byId("open-settings").onclick = openSettings;
dialog.onclose = () => {
  redraw();
  if (state.view === "board") focusGrid();
};
dialog.onmousedown = ({ target, offsetX, offsetY }) => {
  const outside = offsetX < 0 || offsetY < 0 || offsetX > dialog.offsetWidth || offsetY > dialog.offsetHeight;
  if (target === dialog && outside) dialog.close();
};
mountLook(byId("look-form"));
