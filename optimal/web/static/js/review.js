// The review view: each move's skill and luck, best play on the same answer, and a text to share.

import { get, postOnce, searching } from "./api.js";
import { describe } from "./catalog.js";
import { badge, byId, copy, h, heading, keyed, notes, say, show, stats } from "./dom.js";
import { count, fixed, sentence, signed } from "./format.js";
import { defineJob, dropJobs, LONGER_SECONDS, startJob, watchJob } from "./jobs.js";
import { score, split } from "./letters.js";
import { playedRows } from "./lines.js";
import { spreadPlot, standing } from "./spread.js";
import { act, game, list, state } from "./store.js";
import { shown, tiles, withRows } from "./words.js";

const [text, answer, result, reuse] = ["review-text", "review-answer", "review-result", "review-reuse"].map(byId);
const boardText = () =>
  playedRows(state.lines)
    .map((row) => row.join(":"))
    .join("\n");
const isReview = (job) => job.kind === "review";
const start = (query, seconds) => startJob("review", query, seconds);
let filled; // What the form was last filled with. Until that changes, whatever is typed over it stays.
let spent; // The answer of the review that is shown. It is not meant for the next game.

/** A mode that is on loan to the board holds only for the board's own game. */
function question() {
  const mode = state.game === boardText() ? state.mode : (state.ownMode ?? state.mode);
  return { ...game(), mode, text: state.game, answer: state.answer || null };
}

defineJob("review", async (query, { signal, seconds }) => {
  const review = await postOnce("review", { ...query, time_limit: seconds }, signal);
  const played = { words: query.words, mode: review.mode, max_depth: query.max_depth };
  return { ...review, table: review.opener_place && (await get("opener-table", played, signal)) };
});

export function draw() {
  const [linked, query] = [JSON.stringify([state.game, state.answer]), question()];
  if (linked !== filled) [text.value, answer.value, reuse.hidden] = [state.game, state.answer, true];
  filled = linked;
  byId("review-board").disabled = !playedRows(state.lines).length;
  if (state.game.trim() && !watchJob("review", query)) {
    dropJobs(isReview);
    start(query);
  }
  const job = watchJob("review", query);
  show(byId("review-error"), job?.error && withRows(job.error));
  keyed(result, [query, job?.status], () => {
    spent = job?.result && state.answer;
    if (job?.status === "running") return [heading("Review", describe(query)), searching("Searching each position…")];
    return job?.result ? report(job.result, query) : introduction();
  });
}

const introduction = () => [
  heading("Skill or luck?"),
  h("p.lead", "A review splits your score into par, loss and luck, each in guesses."),
  h(
    "dl.terms",
    h("dt", "Par"),
    h("dd", "What best play expects before the first guess."),
    h("dt", "Loss"),
    h("dd", "What each guess cost against the best one. Any tie for best costs nothing."),
    h("dt", "Skill"),
    h("dd", "100, less a point for each hundredth of a guess that was lost."),
    h("dt", "Luck"),
    h("dd", "What its colours added or took away. Below zero is lucky."),
  ),
];

function report(review, query) {
  const { moves, spellings, outcome, mode, table, opener_place } = review;
  const title = `${{ won: "Won in", lost: "Lost after", unfinished: "Unfinished after" }[outcome]} ${moves.length}`;
  const scale = Math.max(0.5, ...moves.flatMap((move) => [move.loss, Math.abs(move.luck)]));
  const about = review.exact ? "" : ", about";
  const secret = review.answer ?? query.answer;
  const open = (turn) =>
    act(
      "visit",
      moves.slice(0, turn).map((move) => [move.guess, move.colours]),
      mode,
    );
  const verdict = `Skill ${review.skill}, ${review.luck_words}`;
  say(`${title}. ${verdict}.`);
  queueMicrotask(() => result.offsetTop > text.form.offsetTop && result.scrollIntoView({ block: "nearest" }));
  return [
    h("div.heading", h("h2", title), badge(review.exact ? "Exact" : "Partly estimated", review.exact)),
    h("p.muted.lead", describe({ ...query, mode }), secret && ` · answer ${shown(secret, spellings)}`),
    h("p.verdict", verdict),
    h(
      "div.equation",
      stats(
        [`par${about}`, fixed(review.par)],
        [`loss${about}`, signed(review.loss)],
        [`luck${about}`, signed(review.luck)],
        [outcome === "won" ? "score" : "expected score", `= ${outcome === "won" ? review.score : fixed(review.score)}`],
      ),
    ),
    h("div.move.axis", { "aria-hidden": "true" }, h("span"), h("span.ends", h("span", "← saved"), h("span", "cost →"))),
    h(
      "ol.moves",
      moves.map((move, turn) => drawMove(move, spellings, scale, () => open(turn))),
    ),
    review.playthrough && playthrough(review),
    sharing(review.share),
    table && h("div.standing", h("p", standing(table, opener_place)), spreadPlot(table, opener_place)),
    notes(review.notices.map(withRows)),
    !review.exact && h("button.more", { onclick: () => start(query, LONGER_SECONDS) }, "Search for longer"),
  ];
}

function playthrough({ playthrough: guesses, answer: secret, spellings }) {
  const row = (guess) => h("li", tiles(guess, score(split(guess, list()), split(secret, list())), spellings));
  const title = guesses.at(-1) === secret ? `Best play wins in ${guesses.length}` : "Best play loses this one";
  return h("div.standing", heading(title), h("ol.path", { "aria-label": "Best play" }, guesses.map(row)));
}

function sharing(shared) {
  const onclick = ({ target }) => copy(target, shared);
  return h(
    "div.standing",
    heading("Share it", "It gives away no word"),
    h("pre.shared", shared),
    navigator.clipboard && h("button", { onclick }, "Copy the text"),
  );
}

function drawMove(move, spellings, scale, onOpen) {
  const swing = (name, value) =>
    h(
      `div.swing.${name}`,
      h("span.muted", name),
      h("span.track", h(value < 0 ? "i.left" : "i", { style: { "--size": Math.abs(value) / scale } })),
      h("span.number", (move.exact ? "" : "≈ ") + signed(value)),
    );
  const remarks = [
    `${count(move.remaining)} → ${count(move.remaining_after)} left`,
    move.consistent ? "could have won" : "could not have won",
    move.as_good ? (move.exact ? "a best guess" : "the best found") : `best was ${shown(move.best, spellings)}`,
    ...move.notes.filter((note) => note !== "as good"),
  ];
  return h(
    "li.move",
    h(
      "div",
      h(
        "button",
        { onclick: onOpen, title: "Open the position before this guess" },
        tiles(move.guess, move.colours, spellings),
      ),
      h("p.muted", remarks.filter(Boolean).join(" · ")),
    ),
    h(
      "div",
      h("p.grade", `Skill ${move.exact ? "" : "≈ "}${move.skill} · ${sentence(move.luck_words)}`),
      swing("loss", move.loss),
      swing("luck", move.luck),
    ),
  );
}

function submit(...typed) {
  filled = null;
  dropJobs(isReview);
  act("review", ...typed);
}

text.form.onsubmit = (event) => {
  event.preventDefault();
  submit(text.value, answer.value.trim());
};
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
