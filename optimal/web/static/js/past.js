// The record of the daily game's past answers: a button after a win, and the whole record in the settings.

import { loadCatalog, postOnce } from "./api.js";
import { byId, h, keyed, notes, show } from "./dom.js";
import { list, refresh } from "./store.js";
import { shown } from "./words.js";

const pad = (number) => String(number).padStart(2, "0");
/** The player's own day, which may not be the server's. */
const today = (now = new Date()) => `${now.getFullYear()}-${pad(now.getMonth() + 1)}-${pad(now.getDate())}`;
const form = byId("past-form");

let last; // The last change: its word, and what the server said.

/** What the server said when this word was last recorded or taken out. */
export const recordNotices = (word) => (last?.word === word ? last.notices : []);

async function change(route, answer) {
  const { message, added } = await postOnce(route, answer);
  last = { word: added[0]?.word ?? answer.word, notices: [message] };
  await loadCatalog();
  refresh();
}

/** The button for the winning word, or null on a list that has no past. */
export function recordButton(word, onError) {
  const { past } = list();
  if (!past) return null;
  const isRecorded = past.own.some((answer) => answer.word === word && answer.date === today());
  function onclick({ currentTarget, detail }) {
    if (detail > 1) return;
    currentTarget.disabled = true;
    change(isRecorded ? "past/remove" : "past", { word, date: today() }).catch(onError);
  }
  const title = isRecorded ? "Take today's answer out of the record" : "Record as today's answer";
  return h("button", { onclick, title }, isRecorded ? "Undo record" : "Record answer");
}

/** Make a change from the settings, and say how it went. What was removed can be put back. */
function edit(route, answer) {
  const undo = route !== "past" && answer.date && h("button.more", { onclick: () => edit("past", answer) }, "Undo");
  return change(route, answer).then(
    () => show(byId("past-news"), notes(last.notices), undo),
    ({ message }) => show(byId("past-news"), h("p.alert", message)),
  );
}

export function drawPast() {
  const { past } = list();
  byId("past").hidden = !past;
  form.elements.date.value ||= today();
  const entry = (answer) => {
    const label = `${shown(answer.word)}, ${answer.date ?? "no date"}`;
    // The second half of a double click would land on the next answer.
    const onclick = ({ detail }) => detail < 2 && edit("past/remove", answer);
    return h("li", label, h("button.more", { onclick, "aria-label": `Remove ${label}` }, "Remove"));
  };
  keyed(byId("past-own"), past?.own, () => past?.own.toReversed().map(entry));
}

form.onsubmit = async (event) => {
  event.preventDefault();
  await edit("past", Object.fromEntries(new FormData(form)));
  form.elements.word.select();
};
