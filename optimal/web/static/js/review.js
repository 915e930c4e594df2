// The review view: each move's skill and luck, best play on the same answer, and a text to share.

import { describe } from "./catalog.js";
import { badge, button, byId, changed, copy, forget, h, heading, keyed, say, show, stats, textButton } from "./dom.js";
import { count, fixed, sentence, signed } from "./format.js";
import { dropJobs, LONGER_SECONDS, startJob, watchJob } from "./jobs.js";
import { split } from "./letters.js";
import { playedRows } from "./lines.js";
import { spell } from "./link.js";
import { ask, searching } from "./requests.js";
import { score } from "./rules.js";
import { spreadPlot, standing } from "./spread.js";
import { act, game, list, state } from "./store.js";
import { notesWithRows, shown, tiles, withRows } from "./words.js";

const OUTCOMES = { won: "Won in", lost: "Lost after", unfinished: "Unfinished after" };
const [text, answer, result, reuse] = ["review-text", "review-answer", "review-result", "review-reuse"].map(byId);
const introduction = [...result.children];
const openerPart = h("div.standing"); // Its table comes after the review.
const boardText = () => spell(playedRows(state.lines), "\n");
const isReview = (job) => job.route === "review";
let spent; // The answer of the review that is shown. It is not meant for the next game.

export function draw() {
  // A mode that is on loan to the board holds only for the board's own game.
  const mode = state.game === boardText() ? state.mode : (state.ownMode ?? state.mode);
  const query = { ...game(), mode, text: state.game, answer: state.answer || null };
  if (changed(text, state.game, state.answer))
    [text.value, answer.value, reuse.hidden] = [state.game, state.answer, true];
  byId("review-board").disabled = !playedRows(state.lines).length;
  if (state.game.trim() && !watchJob("review", query)) {
    dropJobs(isReview);
    startJob("review", query);
  }
  const { status, result: review, error } = watchJob("review", query) ?? {};
  keyed(byId("review-error"), [error], () => error && withRows(error.message));
  const place = review?.opener_place;
  const table =
    place && ask("GET opener-table", { words: query.words, mode: review.mode, max_depth: query.max_depth }).result;
  keyed(openerPart, [table, place], () => table && [h("p", standing(table, place)), spreadPlot(table, place)]);
  keyed(result, [describe(query), status, review], () => {
    spent = review && state.answer;
    if (status === "running") return [heading("Review", describe(query)), searching("Searching each position…")];
    return review ? report(review, query) : introduction;
  });
}

function report(review, query) {
  const { moves, spellings, outcome, mode, exact } = review;
  const title = `${OUTCOMES[outcome]} ${moves.length}`;
  const verdict = `Skill ${review.skill}, ${review.luck_words}`;
  const scale = Math.max(0.5, ...moves.flatMap((move) => [move.loss, Math.abs(move.luck)]));
  const about = exact ? "" : ", about";
  const secret = review.answer ?? query.answer;
  const rows = moves.map((move) => [move.guess, move.colours]);
  const items = moves.map((move, turn) =>
    drawMove(move, spellings, scale, () => act("visit", rows.slice(0, turn), mode)),
  );
  const equation = stats(
    [`par${about}`, fixed(review.par)],
    [`loss${about}`, signed(review.loss)],
    [`luck${about}`, signed(review.luck)],
    outcome === "won" ? ["score", `= ${review.score}`] : ["expected score", `= ${fixed(review.score)}`],
  );
  const share = navigator.clipboard && button("Copy the text", ({ target }) => copy(target, review.share));
  say(`${title}. ${verdict}.`);
  queueMicrotask(() => result.offsetTop > text.form.offsetTop && result.scrollIntoView({ block: "nearest" }));
  return [
    heading(title, badge(exact ? "Exact" : "Partly estimated", exact)),
    h("p.muted.lead", describe({ ...query, mode }), secret && ` · answer ${shown(secret, spellings)}`),
    h("p.verdict", verdict),
    h("div.equation", equation),
    h("div.move.axis", { "aria-hidden": "true" }, h("span"), h("span.ends", h("span", "← saved"), h("span", "cost →"))),
    h("ol.moves", items),
    review.playthrough && playthrough(review),
    h("div.standing", heading("Share it", "It gives away no word"), h("pre.shared", review.share), share),
    openerPart,
    notesWithRows(review.notices),
    !exact && textButton("Search for longer", () => startJob("review", query, { time_limit: LONGER_SECONDS })),
  ];
}

function playthrough({ playthrough: guesses, answer: secret, spellings }) {
  const row = (guess) => h("li", tiles(guess, score(split(guess, list()), split(secret, list())), spellings));
  const title = guesses.at(-1) === secret ? `Best play wins in ${guesses.length}` : "Best play loses this one";
  return h("div.standing", heading(title), h("ol.path", { "aria-label": "Best play" }, guesses.map(row)));
}

function drawMove(move, spellings, scale, onOpen) {
  const about = move.exact ? "" : "≈ ";
  const swing = (name) => {
    const track = h(
      "span.track",
      h(move[name] < 0 ? "i.left" : "i", { style: { "--size": Math.abs(move[name]) / scale } }),
    );
    return h(`div.swing.${name}`, h("span.muted", name), track, h("span.number", about + signed(move[name])));
  };
  const remarks = [
    `${count(move.remaining)} → ${count(move.remaining_after)} left`,
    move.consistent ? "could have won" : "could not have won",
    move.as_good ? (move.exact ? "a best guess" : "the best found") : `best was ${shown(move.best, spellings)}`,
    ...move.notes.filter((note) => note !== "as good"),
  ];
  const row = button(tiles(move.guess, move.colours, spellings), onOpen, {
    title: "Open the position before this guess",
  });
  const grade = h("p.grade", `Skill ${about}${move.skill} · ${sentence(move.luck_words)}`);
  return h("li.move", h("div", row, h("p.muted", remarks.join(" · "))), h("div", grade, swing("loss"), swing("luck")));
}

function submit(...typed) {
  forget(text);
  dropJobs(isReview);
  act("review", ...typed);
}

text.form.onsubmit = () => submit(text.value, answer.value.trim());
byId("review-board").onclick = () => submit(boardText());
text.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) text.form.requestSubmit();
};
// A changed game may be another game, so its answer is taken out, and offered back.
text.oninput = () => {
  const old = spent;
  spent = null;
  if (!old || answer.value.trim() !== old) return;
  answer.value = "";
  show(reuse, `Use ${shown(old)} again`);
  reuse.onclick = () => ([answer.value, reuse.hidden] = [old, true]);
};
