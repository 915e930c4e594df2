// The cards that weigh up guesses: the alternatives, and the branches of one guess.

import { searching } from "./api.js";
import { dim, showCard } from "./cards.js";
import { branchList } from "./charts.js";
import { byId, h, heading, notes, show, table } from "./dom.js";
import { count, counted, fixed, percent } from "./format.js";
import { pick } from "./play.js";
import { shown, wordButton } from "./words.js";

export function showSearching(id, title) {
  const card = byId(id);
  // Leave the old content for a moment: most answers come before anyone could read this.
  const old = card.firstChild;
  dim(card);
  setTimeout(() => {
    if (card.firstChild === old && card.ariaBusy === "true") show(card, heading(title), searching("Searching…"));
  }, 300);
}

/** An error about a row is shown with that row instead. */
export function showFailure(id, title, error, onRetry) {
  const retry = h("button.more", { onclick: onRetry }, "Try again");
  showCard(byId(id), error.row === null && [heading(title), h("p.note", error.message), retry]);
}

export function showAlternatives({ guesses, more_tied, spellings, notices }) {
  const mayLose = guesses.some((entry) => entry.misses);
  const columns = [
    [
      "#",
      "Guesses that are as good share a rank",
      (entry) => (entry.rank === null ? "–" : `${entry.tied ? "=" : ""}${entry.rank}`),
    ],
    [
      "Guess",
      null,
      (entry) => [
        wordButton(entry.guess, spellings, pick),
        entry.can_win && h("span.star", { role: "img", "aria-label": "can win" }, "★"),
      ],
    ],
    mayLose && [
      "Wins",
      "The chance of winning in time, with best play",
      (entry) => (entry.win_chance === null ? "–" : percent(entry.win_chance)),
    ],
    ["Expected", "Guesses from here on, with best play", (entry) => fixed(entry.expected)],
    !mayLose &&
      guesses.filter((entry) => entry.worst).length > Math.min(1, guesses.length - 1) && [
        "Worst",
        "The most guesses from here on",
        (entry) => entry.worst ?? "–",
      ],
    ["Bits", "The information that its colours give", (entry) => fixed(entry.bits, 2)],
    ["Largest", "The most answers that it can leave", (entry) => count(entry.largest_group)],
  ].filter(Boolean);
  showCard(
    byId("alternatives"),
    heading("Alternatives", guesses.some((entry) => entry.can_win) && "★ could be the answer"),
    table(columns, guesses, 5, (entry) => columns.map((column) => column[2](entry))),
    more_tied > 0 &&
      h("p.note.afterwards", `${counted(more_tied, "more guess ties", "more guesses tie")} with the last.`),
    notes(notices),
  );
}

const CAVEATS = {
  infeasible: "No win can be guaranteed after this guess.",
  bounded: "The time ran out, so the follow-ups are not proven.",
};

export function showBranches(explanation, suggested) {
  const { guess, branches, spellings, status } = explanation;
  const word = shown(guess, spellings);
  const largest = Math.max(...branches.map((branch) => branch.count));
  const isComplete = branches.every((branch) => branch.expected !== null);
  const expected = branches.reduce((sum, branch) => sum + branch.probability * branch.expected, 1);
  const split = `It splits the answers into ${counted(branches.length, "group")}, the largest of ${count(largest)}.`;
  showCard(
    byId("why"),
    heading(suggested ? `Why ${word}` : `If you play ${word}`, isComplete && `${fixed(expected)} expected guesses`),
    h("p.muted.lead", `${split} Choose the colours that you got.`),
    branchList(explanation, 6, (branch) => pick(guess, branch.colours)),
    status in CAVEATS && notes([CAVEATS[status]]),
  );
}
