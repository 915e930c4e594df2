// The settings dialog, and the header's summary of it.

import { catalog, describe, listed } from "./catalog.js";
import { byId, h, keyed } from "./dom.js";
import { counted, sentence } from "./format.js";
import { focusGrid } from "./grid.js";
import { drawLists } from "./lists.js";
import { mountLook } from "./look.js";
import { mountSolve } from "./solve.js";
import { act, chosen, game, redraw, state } from "./store.js";

const [dialog, form] = ["settings", "game-form"].map(byId);
const option = (value, text) => h("option", { value }, text);
const drawSolve = mountSolve(byId("settings-solve"), () => form.reportValidity());

/** What each field sets. Every field applies by itself, so a bad one holds up no other. */
const READERS = {
  max_depth: (field) => ({ max_depth: field.valueAsNumber }),
  opener: (field) => ({
    opener: field.value
      .split(/[\s,]+/)
      .filter(Boolean)
      .join(","),
  }),
  all_guesses: (field) => ({ all_guesses: field.checked }),
  strategy: ({ value }) => ({ strategy: value, all_guesses: state.all_guesses && value !== "optimal" }),
};

export function drawSettings() {
  const isGreedy = state.strategy !== "optimal";
  const summary = describe(game()) + (isGreedy ? ` · ${state.strategy}` : "");
  byId("open-settings").title = summary;
  byId("game-summary").textContent = summary.replaceAll(" ·", "\u00a0·");
  const isUsual =
    [state, catalog.start].every(({ words }) => words === "original") && state.objective === "total" && !state.opener;
  byId("offer-daily").hidden = !isUsual || !listed("daily") || Boolean(chosen());
  if (!dialog.open) return;
  const { words, strategy, all_guesses } = form.elements;
  const sizes = (list) =>
    `${counted(list.answers, list.weighted ? "weighted answer" : "answer")}, ${counted(list.guesses, "guess", "guesses")}`;
  keyed(words, catalog.edition, () => catalog.lists.map((list) => option(list.id, list.label)));
  keyed(strategy, catalog.edition, () =>
    catalog.strategies.map((name) => option(name, name === "optimal" ? sentence(name) : `Greedy: ${name}`)),
  );
  byId("list-size").textContent = `${sizes(listed(state.words))}. ${listed(state.words).past?.summary ?? ""}`;
  // A field is written only when its setting changes, so what is half typed in it stays.
  for (const field of form.querySelectorAll("select, input:not([type=checkbox])")) {
    const value = String(state[field.name]);
    if (field.dataset.value !== value || field.matches("select")) field.value = field.dataset.value = value;
  }
  Object.assign(all_guesses, { checked: state.all_guesses, disabled: !isGreedy });
  drawSolve();
  drawLists();
}

export function openSettings() {
  form.querySelectorAll("input").forEach((field) => delete field.dataset.value);
  dialog.showModal();
  redraw();
}

function apply({ target: field }) {
  if (field.validity.valid) act("choose", READERS[field.name]?.(field) ?? { [field.name]: field.value });
}

form.onchange = apply;
form.elements.max_depth.oninput = apply;
form.onsubmit = (event) => event.preventDefault();
byId("settings-done").onclick = () => form.reportValidity() && dialog.close();
byId("open-settings").onclick = openSettings;
byId("offer-daily").onclick = () => act("choose", { words: "daily" });
dialog.onclose = () => {
  redraw();
  if (state.view === "board") focusGrid();
};
dialog.onmousedown = ({ target, offsetX, offsetY }) => {
  const outside = offsetX < 0 || offsetY < 0 || offsetX > dialog.offsetWidth || offsetY > dialog.offsetHeight;
  if (target === dialog && outside) dialog.close();
};
mountLook(byId("look-form"));
