// After a win in the daily game: put its answer in the record of past answers, or take it out again.

import { loadCatalog, postOnce } from "./api.js";
import { h } from "./dom.js";
import { dropJobs } from "./jobs.js";
import { list, refresh } from "./store.js";

const pad = (number) => String(number).padStart(2, "0");
/** The player's own day, which may not be the server's. */
const today = (now = new Date()) => `${now.getFullYear()}-${pad(now.getMonth() + 1)}-${pad(now.getDate())}`;

let last; // The last change: its word, and what the server said.

/** What the server said when this word was last recorded or taken out. */
export const recordNotices = (word) => (last?.word === word ? last.notices : []);

/** The button for the winning word, or null on a list that has no past. */
export function recordButton(word, onError) {
  const { id, past } = list();
  if (!past) return null;
  const isRecorded = past.own.some((answer) => answer.word === word && answer.date === today());
  async function onclick({ currentTarget, detail }) {
    if (detail > 1) return;
    currentTarget.disabled = true;
    try {
      const { message, notices } = await postOnce(isRecorded ? "past/remove" : "past", { word, date: today() });
      last = { word, notices: [message, ...notices] };
      await loadCatalog();
      dropJobs((query) => query.words === id);
      refresh();
    } catch (error) {
      onError(error);
    }
  }
  const title = isRecorded ? "Take today's answer out of the record" : "Record as today's answer";
  return h("button", { onclick, title }, isRecorded ? "Undo record" : "Record answer");
}
