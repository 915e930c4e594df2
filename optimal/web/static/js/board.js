// The board view: asks the back end about the position on the board, and shows what comes back.

import { post, postOnce, searching, slot } from "./api.js";
import { dim, showAdvice, showProblem, showWrongRow } from "./cards.js";
import { catalog } from "./catalog.js";
import { byId, copy, h, waiting } from "./dom.js";
import { sentence } from "./format.js";
import { showAlternatives, showBranches, showFailure, showSearching } from "./guesses.js";
import { dropHint, showHints } from "./hints.js";
import { defineJob, LONGER_SECONDS, startJob, watchJob } from "./jobs.js";
import { wordOf } from "./lines.js";
import { spell } from "./link.js";
import { openPaste } from "./pasting.js";
import { recordButton, recordNotices } from "./past.js";
import { drawPlay, write } from "./play.js";
import { boardOf } from "./state.js";
import { act, game, position, redraw, state } from "./store.js";
import { shown } from "./words.js";

const MOST_PASTED = 10000;
const GLANCE_SECONDS = 0.1;
const [advising, ranking, explaining] = [slot(), slot(), slot()];
const strategy = () => ({ strategy: state.strategy, all_guesses: state.all_guesses });
const question = () => ({ ...position(), ...strategy() });
const button = (text, onclick) => h("button", { onclick }, text);

let asked; // What the server was last asked, as text.
let known; // What has come back since, as drawPlay takes it.
let explained; // The guess whose branches were last asked for.
let revealed; // What had been asked when the player last chose to see a guess that was held back.
let longer, longerStatus; // The longer search for this position, if there is one, and its status when last shown.

defineJob("advice", (query, { signal }) => postOnce("next", { ...query, time_limit: LONGER_SECONDS }, signal));

export function draw() {
  const key = JSON.stringify([question(), state.unread, state.hints, catalog.edition]);
  const job = watchJob("advice", question());
  if (job !== longer && longer?.status === "running") longer.cancel();
  longer = job;
  if (key !== asked) {
    asked = key;
    ask();
  } else if (known.advice && !known.early && longer?.status !== longerStatus) take(known.advice);
  askBranches();
  byId("hints-only").ariaPressed = String(state.hints);
  drawPlay(isHeldBack() ? { ...known, advice: known.advice && heldBack(known.advice), explanation: null } : known);
}

const isHeldBack = () => state.hints && revealed !== asked;

/** The advice without whatever names its guess or an answer. */
function heldBack({ turn, widened, notices, guess, candidates, spellings }) {
  const secrets = [guess, candidates[0]].filter(Boolean).map((word) => shown(word, spellings));
  return { turn, widened, notices: notices.filter((notice) => !secrets.some((word) => notice.includes(word))) };
}

function reveal() {
  revealed = asked;
  ask();
  redraw();
}

function retry() {
  asked = null;
  redraw();
}

function ask() {
  [known, explained] = [{}, null];
  ranking();
  explaining();
  dropHint();
  document.querySelectorAll("#suggestion, .details > [aria-busy]").forEach(dim);
  byId("suggestion").querySelector(".waiting")?.remove();
  byId("suggestion").append(searching(state.unread ? "Reading…" : "Searching…"));
  if (state.unread) return read(state.unread);
  advising(
    async (signal) => {
      const query = question();
      const first = longer?.result ?? (await post("next", { ...query, time_limit: GLANCE_SECONDS }, signal));
      if (!longer?.result && isCutShort(first)) {
        if (!isHeldBack()) takeEarly(first);
        take(await post("next", query, signal));
      } else take(first);
      redraw();
    },
    (error) => {
      if (error.row === null)
        showProblem(error.message, button("Try again", retry), error.status === 422 && settingsButton());
      else showWrongRow(error);
      known = { wrongRow: error.row, suspects: error.suspects };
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

/** Whether more time might change the advice. */
const isCutShort = ({ proven, source, status, finish }) =>
  source === "greedy" ? !finish.length : source === "search" && !proven && status !== "optimal";

/** Show the best guess of a short search, while the full one runs. */
function takeEarly(advice) {
  known = { advice: { ...advice, notices: [] }, early: true };
  const notices = [advice.past_summary];
  showAdvice(
    { ...advice, verdict: advice.fixed ? advice.verdict : "best so far", notices, lower_bound: null },
    waiting("Searching…"),
  );
  redraw();
}

function take(found) {
  known.early = false;
  const advice = longer?.result ?? found;
  const isNew = advice !== known.advice;
  [known.advice, longerStatus] = [advice, longer?.status];
  if (advice.guess === null) return end(advice);
  if (isHeldBack()) return showHints(question(), advice.turn, reveal);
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

function offerLonger(advice) {
  if (longer?.status === "running")
    return [waiting("Searching for longer…"), h("button.more", { onclick: longer.cancel }, "Cancel")];
  if (advice.source !== "search" || !isCutShort(advice) || longer?.result) return null;
  const search = () => startJob("advice", question());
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
  const guess = wordOf(boardOf(state)) ?? (!known.early && !isHeldBack() && suggested);
  if (!suggested || !guess || guess === explained) return;
  [explained, known.explanation, known.objection] = [guess, null, null];
  if (!isHeldBack()) showSearching("why", "Branches");
  explaining(
    async (signal) => {
      // With no time to search, the answer is still a check of the word.
      if (isHeldBack()) return post("explain", { ...question(), guess, time_limit: 0.001 }, signal);
      known.explanation = await post("explain", { ...question(), guess }, signal);
      showBranches(known.explanation, guess === suggested);
      redraw();
    },
    (error) => {
      const again = () => {
        explained = null;
        redraw();
      };
      if (!isHeldBack()) showFailure("why", "Branches", error, again);
      if (error.row !== null) known.objection = sentence(error.message.replace(/^Row \d+: /, ""));
      redraw();
    },
  );
}

byId("hints-only").onclick = () => act("choose", { hints: !state.hints });
byId("print").onclick = () => print();
// A link to a file on this device is of no use to anyone else.
byId("copy-link").hidden = !navigator.clipboard || location.protocol === "file:";
byId("copy-link").onclick = ({ target }) => copy(target, location.href);
