// @ts-check
// The suggestion's card for a player who wants the word held back: one hint after another, and the word on request.

import { post, slot } from "./api.js";
import { clearDetails, showCard } from "./cards.js";
import { byId, h, say } from "./dom.js";

const LEVELS = 3;
const asking = slot();

/** Abandon a hint that is still on its way. */
export const dropHint = () => asking(null, null);

/**
 * @param {object} query The position, as the back end takes it.
 * @param {number} turn
 * @param {() => void} onReveal
 */
export function showHints(query, turn, onReveal, level = 0, text = "The best guess is held back.") {
  // The second half of a double tap would give away one hint more.
  const button = (label, act) => h("button", { onclick: ({ detail }) => detail < 2 && act() }, label);
  const more = () =>
    asking(
      async (signal) =>
        showHints(query, turn, onReveal, level + 1, (await post("hint", { ...query, level: level + 1 }, signal)).text),
      ({ message }) => showHints(query, turn, onReveal, level, message),
    );
  const buttons = [
    h("h2", `Guess ${turn}`),
    level < LEVELS && button(level ? "Next hint" : "Hint", more),
    button("Show the word", onReveal),
  ];
  clearDetails();
  showCard(byId("suggestion"), h("div.problem.hints", h("div.buttons", buttons), h("p", text)));
  say(text);
}
