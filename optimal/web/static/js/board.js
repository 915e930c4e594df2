// The board view: asks the server about the position on the board, and shows what comes back.

import { post, postOnce, searching, slot } from "./api.js";
import { dim, showAdvice, showProblem, showWrongRow } from "./cards.js";
import { catalog } from "./catalog.js";
import { byId, h, say, waiting } from "./dom.js";
import { sentence } from "./format.js";
import { showAlternatives, showBranches, showFailure, showSearching } from "./guesses.js";
import { LONGER_SECONDS, startJob, watchJob } from "./jobs.js";
import { wordOf } from "./lines.js";
import { spell } from "./link.js";
import { openPaste } from "./pasting.js";
import { recordButton, recordNotices } from "./past.js";
import { drawPlay, write } from "./play.js";
import { boardOf } from "./state.js";
import { act, game, position, redraw, state } from "./store.js";
import { shown } from "./words.js";

const MOST_PASTED = 10000;
const [advising, ranking, explaining] = [slot(), slot(), slot()];
const strategy = () => ({ strategy: state.strategy, all_guesses: state.all_guesses });
const question = () => ({ ...position(), ...strategy() });
const button = (text, onclick) => h("button", { onclick }, text);

let asked; // What the server was last asked, as text.
let known; // What has come back since, as drawPlay takes it.
let explained; // The guess whose branches were last asked for.
let longer, longerStatus; // The longer search for this position, if there is one, and its status when last shown.

export function draw() {
  const key = JSON.stringify([question(), state.unread, catalog.edition]);
  const job = watchJob("advice", question());
  if (job !== longer && longer?.status === "running") longer.cancel();
  longer = job;
  if (key !== asked) {
    asked = key;
    ask();
  } else if (known.advice && longer?.status !== longerStatus) take(known.advice);
  askBranches();
  drawPlay(known);
}

function retry() {
  asked = null;
  redraw();
}

function ask() {
  [known, explained] = [{}, null];
  ranking();
  explaining();
  document.querySelectorAll("#suggestion, .details > [aria-busy]").forEach(dim);
  byId("suggestion").querySelector(".waiting")?.remove();
  byId("suggestion").append(searching(state.unread ? "Reading…" : "Searching…"));
  if (state.unread) return read(state.unread);
  advising(
    async (signal) => {
      take(longer?.result ?? (await post("next", question(), signal)));
      redraw();
    },
    (error) => {
      const [, text, likely] = error.message.match(/^(?:Row \d+: )?(.*?)(?: Was it ([BYG]+)\?)?$/s);
      if (error.row === null)
        showProblem(error.message, button("Try again", retry), error.status === 422 && settingsButton());
      else showWrongRow(error.row, text, likely);
      known = { wrongRow: error.row };
      redraw();
    },
  );
}

const settingsButton = () => button("Settings", () => byId("open-settings").click());

/** Have the server spell out rows from a link or a paste, which may be written in any way. */
function read({ text, linked }) {
  const fail = ({ message }) =>
    showProblem(
      `The ${linked ? "link" : "paste"} was not read. ${message}`,
      button("Try again", retry),
      button("Correct it", () => openPaste(text, linked)),
      button("Dismiss", () => write("skipUnread")),
    );
  advising(async (signal) => {
    if (text.length > MOST_PASTED) throw new Error("It is too long for one game.");
    const found = await post("paste", { ...game(), text }, signal);
    const bare = found.rows.findIndex(([guess]) => guess === null);
    if (bare >= 0) throw new Error(`Row ${bare + 1} has colours but no word. Put each guess beside its colours.`);
    if (!found.rows.length) throw new Error("It holds no guesses.");
    const unused = found.answer ? [`The board has no use for the answer, ${shown(found.answer)}.`] : [];
    act("read", { ...found, notices: [...found.notices, ...unused] });
  }, fail);
}

function take(found) {
  const advice = longer?.result ?? found;
  const isNew = advice !== known.advice;
  [known.advice, longerStatus] = [advice, longer?.status];
  if (advice.guess === null) return end(advice);
  showAdvice({ ...advice, notices: [...advice.notices, advice.past_summary] }, offerLonger(advice));
  if (isNew) askAlternatives(advice.guess);
}

function end(advice) {
  const { history } = position();
  const answer = advice.status === "solved" && history.at(-1)[0];
  const onclick = () => act("review", spell(history).replaceAll(",", "\n"));
  showAdvice(
    { ...advice, notices: [...advice.notices, ...recordNotices(answer)] },
    h("button", { onclick, "aria-label": "Review this game" }, "Review", h("span.roomy", " this game")),
    answer && recordButton(answer, ({ message }) => showProblem(message, button("Dismiss", retry))),
  );
}

function offerLonger({ proven, source, status }) {
  if (longer?.status === "running")
    return [waiting("Searching for longer…"), h("button.more", { onclick: longer.cancel }, "Cancel")];
  if (proven || source !== "search" || status === "optimal" || longer?.result) return null;
  const search = () => {
    const query = question();
    startJob("advice", query, (signal) => postOnce("next", { ...query, time_limit: LONGER_SECONDS }, signal));
  };
  return [longer?.error && h("p.note", longer.error), h("button.more", { onclick: search }, "Search for longer")];
}

function askAlternatives(first) {
  const query = { ...position(), count: 15, first };
  showSearching("alternatives", "Alternatives");
  ranking(
    async (signal) => showAlternatives(await post("alternatives", query, signal)),
    (error) => showFailure("alternatives", "Alternatives", error, () => askAlternatives(first)),
  );
}

/** Explain the word in the row, or else the suggestion. This is also what catches a typo before it is played. */
function askBranches() {
  const suggested = known.advice?.guess;
  const guess = wordOf(boardOf(state)) ?? suggested;
  if (!suggested || guess === explained) return;
  [explained, known.explanation, known.objection] = [guess, null, null];
  showSearching("why", "Branches");
  explaining(
    async (signal) => {
      known.explanation = await post("explain", { ...question(), guess }, signal);
      showBranches(known.explanation, guess === suggested);
      redraw();
    },
    (error) => {
      showFailure("why", "Branches", error, () => {
        explained = null;
        redraw();
      });
      if (error.row !== null) known.objection = sentence(error.message.replace(/^Row \d+: /, ""));
      redraw();
    },
  );
}

// Browsers offer the clipboard only to pages from this machine or over HTTPS.
byId("copy-link").hidden = !navigator.clipboard;
byId("copy-link").onclick = async ({ target }) => {
  const outcome = await navigator.clipboard.writeText(location.href).then(
    () => "Copied",
    () => "Not allowed",
  );
  target.textContent = outcome;
  say(outcome);
  setTimeout(() => (target.textContent = "Copy link"), 1500);
};
