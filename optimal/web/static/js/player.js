// The one-file player: the board, with a tree in place of the server.

import { clearDetails, showAdvice, showAnswers, showCard, showProblem, showWrongRow } from "./cards.js";
import { describe, setCatalog } from "./catalog.js";
import { byId, h, heading, notes, say } from "./dom.js";
import { counted } from "./format.js";
import { historyOf, isOver, isWin, wordOf } from "./lines.js";
import { plainLines } from "./link.js";
import { mountLook } from "./look.js";
import { drawPlay, write } from "./play.js";
import { boardOf } from "./state.js";
import { act, begin, game, state } from "./store.js";
import { readStrategy } from "./strategy.js";
import { shown, wordButton } from "./words.js";

const data = JSON.parse(byId("tree").textContent);
const strategy = readStrategy(data);
let drawn, known;

function draw() {
  const rows = historyOf(state.lines);
  const key = JSON.stringify([rows, state.unread]);
  if (state.unread && readPlainly(state.unread.text)) return;
  if (key !== drawn) known = state.unread ? refuse() : advise(rows);
  drawn = key;
  const word = wordOf(boardOf(state));
  drawPlay({ ...known, explanation: word && strategy.explain(rows, word) });
}

/** With no server to read other spellings, the rows must be as the page writes them. */
function readPlainly(text) {
  const { lines, whole } = plainLines(
    text
      .trim()
      .replace(/\s+/g, ",")
      .replace(/[^,:]+(?=:)/g, (word) => word.toLowerCase()),
    state.words,
  );
  if (whole) act("read", { rows: historyOf(lines) });
  return whole;
}

function refuse() {
  const dismiss = h("button", { onclick: () => write("skipUnread") }, "Dismiss");
  showProblem(
    `This page reads only rows such as ${strategy.guessAfter([])}:${"BY".padEnd(data.list.length, "B")}, and not “${state.unread.text.slice(0, 200)}”.`,
    dismiss,
  );
  return {};
}

function advise(rows) {
  const fault = firstFault(rows);
  if (fault) {
    showWrongRow(...fault);
    return { wrongRow: fault[0] };
  }
  const found = { ...strategy.position(rows), notices: [data.list.past?.summary].filter(Boolean) };
  if (isOver(boardOf(state))) {
    showAdvice({ ...found, guess: null, turn: rows.length, status: isWin(rows.at(-1)[1]) ? "solved" : "lost" });
    return {};
  }
  if (found.guess === null) return leave(rows, found);
  const advice = { ...found, status: data.status, lower_bound: null, ...claim(rows, found.guess) };
  showAdvice(advice);
  return { advice };
}

/** Every part of an optimal tree is optimal for its own position, but its opening may have been given. */
function claim(rows, guess) {
  if (guess === data.opening[rows.length]) return { proven: false, verdict: "fixed opening" };
  if (data.status !== "optimal") return { proven: false, verdict: "from the tree, not proven" };
  const proven = data.all_openers || rows.length >= Math.max(1, data.opening.length);
  const scope = proven ? "" : data.opening.length ? " for this opening" : " for this opener";
  return { proven, verdict: (data.objective === "wins" ? "wins most often" : "optimal") + scope };
}

/** The first row that cannot be right and the reason, if there is one. */
function firstFault(rows) {
  for (const row of rows.keys()) {
    if (row > 0 && isWin(rows[row - 1][1])) return [row, `the game was already won in row ${row}.`];
    if (row >= data.max_depth) return [row, `the game allows ${counted(data.max_depth, "guess", "guesses")}.`];
    const played = rows.slice(0, row + 1);
    if (!strategy.guessAfter(played) && !strategy.fits(played))
      return [row, `no word fits these colours${row ? " and those above" : ""}. Check them.`];
  }
}

/** Off the tree there is no advice, only the words that fit. */
function leave(rows, found) {
  const row = rows.findIndex((_, index) => !strategy.guessAfter(rows.slice(0, index + 1)));
  const planned = strategy.guessAfter(rows.slice(0, row));
  const words = found.remaining ? found.candidates : found.also_fit;
  const cause =
    planned === rows[row][0]
      ? `No listed answer gives row ${row + 1} its colours.`
      : `The tree plays ${shown(planned, found.spellings)} in row ${row + 1}.`;
  const left = `${counted(words.length, ...(found.remaining ? ["answer fits", "answers fit"] : ["other word fits", "other words fit"]))}.`;
  const unknown = rows.filter(([word]) => !strategy.isWord(word));
  clearDetails();
  showCard(
    byId("suggestion"),
    heading("Off the tree", left),
    h(
      "div.fitting",
      h("p.muted", cause),
      h(
        "div.chips",
        words.slice(0, 3).map((word) => wordButton(word, found.spellings, (chosen) => write("fill", chosen))),
        words.length > 3 && h("span.muted", "more below"),
      ),
    ),
  );
  showCard(
    byId("remarks"),
    notes(unknown.map(([word]) => `${shown(word)} is not in the word list; it was taken as typed.`)),
  );
  showAnswers(found);
  say(`Off the tree. ${cause} ${left}`);
  return {};
}

setCatalog({
  lists: [data.list],
  start: {
    words: data.list.id,
    mode: data.mode,
    max_depth: data.max_depth,
    opener: data.opening.join(),
    objective: data.objective,
  },
  strategies: [],
});
mountLook(byId("look-form"));
byId("print").onclick = () => print();
byId("player").hidden = false;
begin(draw, (query) => query.split(/[?&]/).find((part) => part.startsWith("rows=")) ?? "");
byId("game-summary").textContent = describe(game());
