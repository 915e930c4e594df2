// The cards that weigh up guesses: the alternatives, and the branches of one guess.

import { branchList } from "./charts.js";
import { byId, changed, dim, h, heading, notes, show, table, textButton } from "./dom.js";
import { count, counted, fixed, percent, ranked } from "./format.js";
import { pick } from "./play.js";
import { searching } from "./requests.js";
import { shown, wordButton } from "./words.js";

const CAVEATS = {
  infeasible: "No win can be guaranteed after this guess.",
  bounded: "The time ran out, so the follow-ups are not proven.",
};

export const drawAlternatives = (request) => drawCard(byId("alternatives"), "Alternatives", alternatives, request);
export const drawBranches = (request, isSuggested) => drawCard(byId("why"), "Branches", branches, request, isSuggested);

/** Show what `content` makes of a request's result. Until there is one, what the card showed before is dimmed. */
function drawCard(card, title, content, request, detail) {
  const { status, result, error, retry } = request || {};
  if (!changed(card, request, status, detail)) return;
  if (result) return show(card, content(result, detail));
  // An error about a row is shown with that row instead.
  if (error)
    return show(card, error.row === null && [heading(title), notes(error.message), textButton("Try again", retry)]);
  dim(card);
  // Leave the old content for a moment: most answers come before anyone could read this.
  setTimeout(() => {
    if (request?.status !== "running") return;
    show(card, heading(title), searching("Searching…"));
    dim(card);
  }, 300);
}

function alternatives({ guesses, more_tied, spellings, notices }) {
  const mayLose = guesses.some((entry) => entry.misses);
  const hasWorst = !mayLose && guesses.filter((entry) => entry.worst).length > Math.min(1, guesses.length - 1);
  const star = () => h("span.star", { role: "img", "aria-label": "can win" }, "★");
  const columns = [
    ["#", (entry) => ranked(entry.rank, entry.tied), "Guesses that are as good share a rank"],
    ["Guess", (entry) => [wordButton(entry.guess, spellings, pick), entry.can_win && star()]],
    mayLose && ["Wins", (entry) => percent(entry.win_chance), "The chance of winning in time, with best play"],
    ["Expected", (entry) => fixed(entry.expected), "Guesses from here on, with best play"],
    hasWorst && ["Worst", (entry) => entry.worst ?? "–", "The most guesses from here on"],
    ["Bits", (entry) => fixed(entry.bits, 2), "The information that its colours give"],
    ["Largest", (entry) => count(entry.largest_group), "The most answers that it can leave"],
  ];
  const tied = `${counted(more_tied, "more guess ties", "more guesses tie")} with the last.`;
  return [
    heading("Alternatives", guesses.some((entry) => entry.can_win) && "★ could be the answer"),
    table(columns, guesses, 5),
    more_tied > 0 && h("p.note.afterwards", tied),
    notes(notices),
  ];
}

function branches(explanation, isSuggested) {
  const { guess, branches: groups, spellings, status } = explanation;
  const word = shown(guess, spellings);
  const largest = Math.max(...groups.map((branch) => branch.count));
  const isComplete = groups.every((branch) => branch.expected !== null);
  const expected = groups.reduce((sum, branch) => sum + branch.probability * branch.expected, 1);
  const split = `It splits the answers into ${counted(groups.length, "group")}, the largest of ${count(largest)}.`;
  return [
    heading(isSuggested ? `Why ${word}` : `If you play ${word}`, isComplete && `${fixed(expected)} expected guesses`),
    h("p.muted.lead", `${split} Choose the colours that you got.`),
    branchList(explanation, 6, (branch) => pick(guess, branch.colours)),
    notes(CAVEATS[status]),
  ];
}
