// The tree explorer.

import { catalog, describe, hasTree } from "./catalog.js";
import { branchList, histogram, treemap } from "./charts.js";
import { badge, button, byId, changed, dim, h, heading, keyed, say, show, stats, textButton, waiting } from "./dom.js";
import { count, counted, fixed } from "./format.js";
import { rowsIn, spell } from "./link.js";
import { drawPicker } from "./picker.js";
import { ask } from "./requests.js";
import { endsInWin, isWin } from "./rules.js";
import { mountSolve } from "./solve.js";
import { act, game, list, redraw, state } from "./store.js";
import { chips, shown, tiles } from "./words.js";

const STATUS = { bounded: "Best found in the time", unproven: "Not proven" };
const [place, form] = ["tree-node", "tree-search"].map(byId);
const drawSolve = mountSolve(byId("tree-solve"));
const walk = (rows) => act("walk", spell(rows));
const allGreen = () => "G".repeat(list().length);
const card = (name, ...content) => h("section.card", { "aria-label": name }, content);
let sought; // The answer whose path is being looked for.
let hadFocus; // Whether the focus was in the node that was left.

export function draw() {
  const isSolved = hasTree(game());
  drawPicker(byId("tree-choice"), catalog.trees, game(), !isSolved && "not solved");
  form.hidden = !isSolved;
  drawSolve();
  // A last row that is all green stands for the node where that word wins.
  const rows = rowsIn(state.path);
  const winner = endsInWin(rows) && rows.pop()[0];
  const request = isSolved && ask("tree", { ...game(), history: rows.map((row) => row.join(":")) });
  if (changed(form, request, winner)) [sought, hadFocus] = [null, place.contains(document.activeElement)];
  const search = sought && ask("tree", { ...game(), answer: sought });
  if (search?.result) {
    sought = null;
    queueMicrotask(() => walk([...search.result.history, [search.result.guess, allGreen()]]));
  }
  const failed = [search, request].find((each) => each?.error);
  keyed(byId("tree-error"), [failed], () => failed && problem(failed, failed === request && state.path));
  if (!changed(place, request, request.status, winner)) return;
  const isNewGame = changed(byId("view-tree"), describe(game()));
  if (!request || request.error) show(place);
  else if (request.result) showNode(request.result, winner === request.result.guess);
  else if (!isNewGame && place.hasChildNodes()) place.querySelectorAll(".card").forEach(dim);
  else show(place, h("section.card.whole", waiting(`Loading the tree for ${describe(game())}…`)));
}

function find(answer) {
  sought = answer;
  redraw();
}

function problem({ error, retry }, hasPath) {
  const fixes = [
    !error.isBadInput && button("Try again", retry),
    hasPath && button("Go to the first guess", () => walk([])),
  ];
  return [error.message, fixes.some(Boolean) && h("div.buttons", fixes)];
}

function showNode(node, isWinner) {
  const { history, guess, spellings, distribution, worst_words, missed, branches } = node;
  const isLeaf = branches.length === 1 && isWin(branches[0].colours);
  const follow = ({ colours }) => isLeaf || walk([...history, [guess, colours]]);
  const [title, words, fate] = missed.length
    ? ["Missed", missed, `not won in ${state.max_depth}`]
    : ["Worst case", worst_words, `won on guess ${distribution.length}`];
  const hardest = chips(words, 16, spellings, (word) => isLeaf || find(word));
  const side = [
    card("Path", path(node, isWinner || isLeaf)),
    card(null, heading("Guesses needed"), histogram("answers won on guess", distribution, count, state.max_depth)),
    card(title, heading(title, `${counted(words.length, "answer")} ${fate}`), hardest),
  ];
  const legend = h("p.muted.lead", "Area is the number of answers. A stronger shade takes more guesses.");
  const map = branches.length > 1 && [treemap(node, follow), legend];
  const top = heading(`Branches of ${shown(guess, spellings)}`, counted(branches.length, "colouring"));
  show(place, h("div.side", side), card("Branches", top, map, branchList(node, 10, follow)));
  say(`Guess ${history.length + 1}: ${shown(guess, spellings)}. ${counted(node.remaining, "answer")}.`);
  if (hadFocus) place.querySelector("[aria-current]").focus();
}

function path({ history, guess, spellings, status, missed, remaining, total, average }, isWon) {
  const opening = state.opener.includes(",") ? "this opening" : shown(history[0]?.[0] ?? guess, spellings);
  const claim =
    STATUS[status] ?? `${state.objective === "wins" || missed.length ? "Most wins" : "Optimal"} from ${opening}`;
  const back = (turn) => () => walk(history.slice(0, turn));
  const steps = history.map((row, turn) =>
    h("li", button(tiles(...row, spellings), back(turn), { title: "Go back to this guess" })),
  );
  const here = h("li", { "aria-current": "step", tabindex: -1 }, tiles(guess, isWon ? allGreen() : null, spellings));
  return [
    heading(`${isWon ? "Won on guess" : "Guess"} ${history.length + 1}`, badge(claim, status === "optimal")),
    h("p.muted.lead", describe(game())),
    h("ol.path", steps, here),
    stats(
      [remaining === 1 ? "answer" : "answers", count(remaining)],
      [total === 1 ? "guess in total" : "total guesses", count(total)],
      ["average", fixed(average, 4)],
    ),
    history.length > 0 && textButton("Open on the board", () => act("visit", history)),
  ];
}

form.onsubmit = () => find(byId("tree-answer").value);
