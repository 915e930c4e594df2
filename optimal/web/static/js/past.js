// The record of the daily game's past answers: a button after a win, and the whole record in the settings.

import { call } from "./api.js";
import { button, byId, h, keyed, notes, show, textButton } from "./dom.js";
import { today } from "./format.js";
import { catchUp } from "./requests.js";
import { list } from "./store.js";
import { shown } from "./words.js";

const [form, news] = ["past-form", "past-news"].map(byId);
let last; // The last change: its word, and what the back end said.

/** What was said when the last word of these rows was recorded or taken out. */
export const recordNotice = (history) => last?.word === history.at(-1)?.[0] && last?.message;

async function record(route, answer) {
  const { message, added } = await call(route, answer);
  last = { word: added[0]?.word ?? answer.word, message };
  await catchUp();
}

/** The button for the winning word, or null on a list that has no past. */
export function recordButton(word, onError) {
  const { past } = list();
  if (!past) return null;
  const isRecorded = past.own.some((answer) => answer.word === word && answer.date === today());
  const press = () => record(isRecorded ? "past/remove" : "past", { word, date: today() }).catch(onError);
  const title = isRecorded ? "Take today's answer out of the record" : "Record as today's answer";
  return button(isRecorded ? "Undo record" : "Record answer", press, { title });
}

/** Make a change from the settings, and say how it went. What was removed can be put back. */
function edit(route, answer) {
  const undo = route !== "past" && answer.date && textButton("Undo", () => edit("past", answer));
  return record(route, answer).then(
    () => show(news, notes(last.message), undo),
    ({ message }) => show(news, h("p.alert", message)),
  );
}

export function drawPast() {
  const { past } = list();
  byId("past").hidden = !past;
  form.elements.date.value ||= today();
  const entry = (answer) => {
    const label = `${shown(answer.word)}, ${answer.date ?? "no date"}`;
    const remove = () => edit("past/remove", answer);
    return h("li", label, textButton("Remove", remove, `Remove ${label}`));
  };
  keyed(byId("past-own"), [past], () => past?.own.toReversed().map(entry));
}

form.onsubmit = async () => {
  await edit("past", Object.fromEntries(new FormData(form)));
  form.elements.word.select();
};
