// @ts-check
// The suggestion's card for a player who wants the word held back: one hint after another, and the word on request.

import { clearDetails } from "./cards.js";
import { button, byId, changed, h, say, show } from "./dom.js";
import { ask } from "./requests.js";
import { act, redraw, state } from "./store.js";

const LEVELS = 3;
const [card, toggle] = ["suggestion", "hints-only"].map(byId);
let level = 0; // The hints asked for in this position. Past the last, the word is shown.

const goTo = (next) => () => {
  level = next;
  redraw();
};

/** Whether the best guess is held back in this position. */
export function holdsBack(query) {
  toggle.ariaPressed = String(state.hints);
  if (changed(toggle, JSON.stringify(query), state.hints)) level = 0;
  return state.hints && level <= LEVELS;
}

export function drawHints(query, turn) {
  const request = level ? ask("hint", { ...query, level }) : { result: { text: "The best guess is held back." } };
  const text = request.result?.text ?? request.error?.message;
  if (!text || !changed(card, text, turn)) return;
  const next = level < LEVELS && button(level ? "Next hint" : "Hint", goTo(level + 1));
  const buttons = [request.error ? button("Try again", request.retry) : next, button("Show the word", goTo(Infinity))];
  clearDetails();
  show(card, h("div.problem.hints", h("div.buttons", h("h2", `Guess ${turn}`), buttons), h("p", text)));
  say(text);
}

toggle.onclick = () => act("choose", { hints: !state.hints });
