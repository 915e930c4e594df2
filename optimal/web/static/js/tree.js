// The tree explorer.

import { post, slot } from "./api.js";
import { dim } from "./cards.js";
import { catalog, describe, hasTree } from "./catalog.js";
import { branchList, histogram, treemap } from "./charts.js";
import { badge, byId, firstFew, h, heading, say, show, stats, waiting } from "./dom.js";
import { count, counted, fixed } from "./format.js";
import { isWin } from "./lines.js";
import { rowsIn, spell } from "./link.js";
import { drawPicker } from "./picker.js";
import { mountSolve } from "./solve.js";
import { act, game, isCurrent, list, redraw, state } from "./store.js";
import { shown, tiles, wordButton } from "./words.js";

const STATUS = { bounded: "Best found in the time", unproven: "Not proven" };
const [place, problem] = ["tree-node", "tree-error"].map(byId);
const [loading, finding] = [slot(), slot()];
const drawSolve = mountSolve(byId("tree-solve"));
const walk = (rows) => act("walk", spell(rows));
const winning = (guess) => [guess, "G".repeat(list().length)];
let asked; // What the server was last asked, as text.
let drawn; // The game of the node that is shown.

export function draw() {
  const isSolved = Boolean(hasTree(game()));
  const key = JSON.stringify([game(), state.path, catalog.edition]);
  drawPicker(byId("tree-choice"), catalog.trees, game(), !isSolved && "not solved");
  byId("tree-search").hidden = !isSolved;
  byId("tree-choice").parentNode.hidden = catalog.in_browser;
  drawSolve();
  if (key === asked) return;
  asked = key;
  finding();
  show(problem);
  if (isSolved) return load(rowsIn(state.path));
  loading();
  show(place);
}

/** Show the node after these rows. A last row that is all green stands for the node where that word wins. */
function load(rows) {
  const won = isWin(rows.at(-1)?.[1] ?? "");
  const history = (won ? rows.slice(0, -1) : rows).map((row) => row.join(":"));
  const hadFocus = place.contains(document.activeElement);
  if (drawn && isCurrent(drawn) && place.hasChildNodes()) place.querySelectorAll(".card").forEach(dim);
  else show(place, h("section.card.whole", waiting(`Loading the tree for ${describe(game())}…`)));
  loading(
    async (signal) => {
      const node = await post("tree", { ...game(), history }, signal);
      drawn = game();
      drawNode(node, won && rows.at(-1)[0] === node.guess);
      if (hadFocus) place.querySelector("[aria-current]").focus();
    },
    (error) => {
      const retry = () => {
        asked = null;
        redraw();
      };
      fail(error, retry, rows.length > 0 && h("button", { onclick: () => walk([]) }, "Go to the first guess"));
      show(place);
    },
  );
}

function find(answer) {
  finding(
    async (signal) => {
      const node = await post("tree", { ...game(), answer }, signal);
      show(problem);
      if (state.view === "tree") walk([...node.history, winning(node.guess)]);
    },
    (error) => fail(error, () => find(answer)),
  );
}

function fail({ message, status }, onRetry, other) {
  const buttons = [status !== 422 && h("button", { onclick: onRetry }, "Try again"), other].filter(Boolean);
  show(problem, message, buttons.length > 0 && h("div.buttons", buttons));
}

function drawNode(node, found) {
  const { history, guess, spellings, distribution, worst_words } = node;
  const isLeaf = node.branches.length === 1 && isWin(node.branches[0].colours);
  const won = found || isLeaf;
  const opening = state.opener.includes(",") ? "this opening" : shown(history[0]?.[0] ?? guess, spellings);
  const follow = ({ colours }) => isLeaf || walk([...history, [guess, colours]]);
  const chips = (words) =>
    firstFew(h("div.chips"), words, 16, (word) => wordButton(word, spellings, () => isLeaf || find(word)));
  const steps = history.map(([word, colours], turn) =>
    h(
      "li",
      h(
        "button",
        { onclick: () => walk(history.slice(0, turn)), title: "Go back to this guess" },
        tiles(word, colours, spellings),
      ),
    ),
  );
  const here = tiles(guess, won ? winning(guess)[1] : null, spellings);
  const path = h(
    "section.card",
    { "aria-label": "Path" },
    h(
      "div.heading",
      h("h2", `${won ? "Won on guess" : "Guess"} ${history.length + 1}`),
      badge(
        STATUS[node.status] ?? `${state.objective === "wins" ? "Most wins" : "Optimal"} from ${opening}`,
        node.status === "optimal",
      ),
    ),
    h("p.muted.lead", describe(game())),
    h("ol.path", steps, h("li", { "aria-current": "step", tabindex: -1 }, here)),
    stats(
      [node.remaining === 1 ? "answer" : "answers", count(node.remaining)],
      [node.total === 1 ? "guess in total" : "total guesses", count(node.total)],
      ["average", fixed(node.average, 4)],
    ),
    history.length > 0 && h("button.more", { onclick: () => act("visit", history) }, "Open on the board"),
  );
  const spread = h(
    "section.card",
    heading("Guesses needed"),
    histogram("answers won on guess", distribution, count, state.max_depth),
  );
  const worst = h(
    "section.card",
    { "aria-label": "Worst case" },
    heading("Worst case", `${counted(worst_words.length, "answer")} won on guess ${distribution.length}`),
    chips(worst_words),
  );
  const missed =
    node.missed?.length > 0 &&
    h(
      "section.card",
      { "aria-label": "Missed" },
      heading("Missed", `${counted(node.missed.length, "answer")} not won in ${state.max_depth}`),
      chips(node.missed),
    );
  const branches = h(
    "section.card",
    { "aria-label": "Branches" },
    heading(`Branches of ${shown(guess, spellings)}`, counted(node.branches.length, "colouring")),
    node.branches.length > 1 && [
      treemap(node, follow),
      h("p.muted.lead", "Area is the number of answers. A stronger shade takes more guesses."),
    ],
    branchList(node, 10, follow),
  );
  show(place, h("div.side", path, spread, missed || worst), branches);
  say(`Guess ${history.length + 1}: ${shown(guess, spellings)}. ${counted(node.remaining, "answer")}.`);
}

byId("tree-search").onsubmit = (event) => {
  event.preventDefault();
  find(byId("tree-answer").value);
};
