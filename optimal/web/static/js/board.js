// The board view: asks the back end about the position on the board, and shows what comes back.

import { showAdvice, showEnd, showProblem, showWaiting, showWrongRow } from "./cards.js";
import { button, byId, changed, copy, forget, h, notes, textButton, waiting } from "./dom.js";
import { sentence } from "./format.js";
import { drawAlternatives, drawBranches } from "./guesses.js";
import { drawHints, holdsBack } from "./hints.js";
import { LONGER_SECONDS, startJob, watchJob } from "./jobs.js";
import { wordOf } from "./lines.js";
import { spell } from "./link.js";
import { recordButton, recordNotice } from "./past.js";
import { openPaste } from "./pasting.js";
import { drawPlay, write } from "./play.js";
import { ask } from "./requests.js";
import { boardOf } from "./state.js";
import { act, game, position, redraw, state } from "./store.js";
import { shown } from "./words.js";

const MOST_PASTED = 10000;
const GLANCE_SECONDS = 0.1;
const card = byId("suggestion");
let longer; // The longer search for this position, if there is one.

export function draw() {
  const query = { ...position(), strategy: state.strategy, all_guesses: state.all_guesses };
  const isHeldBack = holdsBack(query);
  const { advice, isEarly, error } = (state.unread ? read(state.unread) : advise(query, isHeldBack)) ?? {};
  const suggested = !isEarly && !isHeldBack && advice?.guess;
  drawAlternatives(suggested && ask("alternatives", { ...position(), count: 15, first: suggested }));
  // The branches are those of the word in the row, if it is whole. That also catches a typo before it is played, even
  // with no time to search.
  const guess = advice?.guess && (wordOf(boardOf(state)) ?? suggested);
  const branches = guess && ask("explain", { ...query, guess, time_limit: isHeldBack ? 0.001 : undefined });
  drawBranches(!isHeldBack && branches, guess === advice?.guess);
  drawPlay({
    advice: isHeldBack && advice ? withoutSecrets(advice) : advice,
    wrongRow: error?.row,
    suspects: error?.suspects,
    explanation: !isHeldBack && branches?.result,
    objection: Number.isInteger(branches?.error?.row) && sentence(branches.error.message.replace(/^Row \d+: /, "")),
  });
}

/** The advice without whatever names its guess or an answer. */
function withoutSecrets({ turn, widened, notices, guess, candidates, spellings }) {
  const secrets = [guess, candidates[0]].filter(Boolean).map((word) => shown(word, spellings));
  return { turn, widened, notices: notices.filter((notice) => !secrets.some((word) => notice.includes(word))) };
}

/** Have the back end spell out rows from a link or a paste, which may be written in any way. */
function read(unread) {
  const { text, linked } = unread;
  const request = text.length <= MOST_PASTED && ask("paste", { ...game(), text });
  const { result, error } = request;
  if (!changed(card, unread, request, request.status)) return;
  const problem = request ? (error?.message ?? (result && whyUnfit(result))) : "It is too long for one game.";
  if (problem) {
    showProblem(
      `The ${linked ? "link" : "paste"} was not read. ${problem}`,
      error && button("Try again", request.retry),
      button("Correct it", () => openPaste(text, linked)),
      button("Dismiss", () => write("skipUnread")),
    );
  } else if (result) {
    const unused = result.answer ? [`The board has no use for the answer, ${shown(result.answer)}.`] : [];
    queueMicrotask(() => state.unread === unread && act("read", { ...result, notices: result.notices.concat(unused) }));
  } else showWaiting("Reading…");
}

function whyUnfit({ rows }) {
  const bare = rows.findIndex(([guess]) => guess === null);
  if (bare >= 0) return `Row ${bare + 1} has colours but no word. Put each guess beside its colours.`;
  return !rows.length && "It holds no guesses.";
}

/** Whether more time might change the advice. */
const isCutShort = ({ proven, source, status, finish }) =>
  source === "greedy" ? !finish.length : source === "search" && !proven && status !== "optimal";

/** Draw the suggestion. The best guess of a short search is shown `early`, while the full one runs. */
function advise(query, isHeldBack) {
  const job = watchJob("next", query);
  if (job !== longer) longer?.cancel();
  longer = job;
  const glance = !longer?.result && ask("next", { ...query, time_limit: GLANCE_SECONDS });
  const request = glance.result && isCutShort(glance.result) ? ask("next", query) : glance || longer;
  const isEarly = request.status === "running" && !isHeldBack && Boolean(glance.result);
  const { error, result: advice = isEarly ? { ...glance.result, notices: [] } : null } = request;
  if (isHeldBack && advice?.guess) drawHints(query, advice.turn);
  else if (changed(card, request, request.status, isEarly, longer, longer?.status, recordNotice(query.history))) {
    if (error) showError(error, request.retry);
    else if (!advice) showWaiting("Searching…");
    else if (isEarly) showEarly(advice);
    else if (advice.guess) showAdvice(advice, offerLonger(query, advice));
    else showEnding(query.history, advice);
  }
  return { advice, isEarly, error };
}

function showError(error, retry) {
  const settings = error.isBadInput && button("Settings", () => byId("open-settings").click());
  if (error.row === null) showProblem(error.message, button("Try again", retry), settings);
  else showWrongRow(error);
}

function showEarly(advice) {
  const verdict = advice.fixed ? advice.verdict : "best so far";
  showAdvice({ ...advice, verdict, lower_bound: null }, waiting("Searching…"));
}

function showEnding(history, advice) {
  const review = () => act("review", spell(history, "\n"));
  const dismiss = button("Dismiss", () => forget(card) && redraw());
  showEnd(
    { ...advice, notices: [...advice.notices, recordNotice(history)] },
    button(["Review", h("span.roomy", " this game")], review, { "aria-label": "Review this game" }),
    advice.status === "solved" && recordButton(history.at(-1)[0], ({ message }) => showProblem(message, dismiss)),
  );
}

function offerLonger(query, advice) {
  if (longer?.status === "running") return [waiting("Searching for longer…"), textButton("Cancel", longer.cancel)];
  if (advice.source !== "search" || !isCutShort(advice) || longer?.result) return null;
  const search = () => startJob("next", query, { time_limit: LONGER_SECONDS });
  return [notes(longer?.error?.message), textButton("Search for longer", search)];
}

byId("print").onclick = () => print();
// A link to a file on this device is of no use to anyone else.
byId("copy-link").hidden = !navigator.clipboard || location.protocol === "file:";
byId("copy-link").onclick = ({ target }) => copy(target, location.href);
