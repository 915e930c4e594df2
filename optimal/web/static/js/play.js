// The grid, the hint and the keyboard: turns keys, taps and pastes into actions.

import { byId, h, icon, keyed, say } from "./dom.js";
import { counted } from "./format.js";
import { blink, drawGrid, focusGrid, moveFocus } from "./grid.js";
import { drawKeyboard } from "./keyboard.js";
import { split } from "./letters.js";
import { activeRow, draftOf, isOver, wordOf } from "./lines.js";
import { isWin } from "./rules.js";
import { boardOf } from "./state.js";
import { act, canRedo, canUndo, list, redo, state, undo } from "./store.js";
import { alphabet, capital, COLOUR_NAMES, lettersFor, shown, withRows } from "./words.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const DOUBLE_TAP_MS = 350;
const hint = h("p", { id: "hint" });
const step = (name, onclick) =>
  h("button.quiet", { id: name.toLowerCase(), "aria-label": name, title: name, onclick }, icon(name.toLowerCase()));
const [undoButton, redoButton] = [step("Undo", undo), step("Redo", redo)];
byId("grid").after(h("div.steps", undoButton, hint, redoButton));

let known = {};

/**
 * Draw the board, with what is known of its position. All of it may be missing.
 * `advice` is for the played rows, and `wrongRow` is one of them that cannot be right, unless it is
 * another of the `suspects`.
 * `explanation` has the branches of the word being typed, and `objection` says why it cannot be played.
 */
export function drawPlay({ advice, wrongRow = null, suspects = [], explanation, objection }) {
  known = { advice, wrongRow, explanation, objection };
  const offered = advice?.guess ? split(advice.guess, list()) : [];
  const handlers = { onCycle: cycle, onEdit: (row) => write("edit", row) };
  const wrong = [wrongRow ?? (objection && activeRow(state.lines)), ...suspects.map(([row]) => row)];
  drawGrid(boardOf(state), offered, wrong, handlers);
  drawKeyboard(state.lines, press);
  [undoButton.disabled, redoButton.disabled] = [!canUndo(), !canRedo()];
  byId("restart").disabled = !state.lines.length && !state.unread;
  const text = objection || hintText();
  hint.role = objection ? "alert" : null;
  keyed(hint, [text], () => h("span", withRows(text)));
}

function hintText() {
  const { advice, wrongRow, explanation } = known;
  const [board, draft] = [boardOf(state), draftOf(state.lines)];
  const colours = draft.colours.join("");
  const isTouch = matchMedia("(hover: none)").matches;
  if (wrongRow !== null) return "Change a colour, edit the row, or undo.";
  if (state.remarks.length) return state.remarks.join(" ");
  if (isOver(board)) return "The game is over. Any tile can still be changed.";
  if (draft.was) return `Editing row ${activeRow(state.lines) + 1}. Enter plays it again.`;
  if (!colours && advice?.replaced)
    return `The clues forbid ${shown(advice.replaced)}, so another word takes its turn.`;
  if (!colours && advice?.widened) return "No listed answer fits. Check the colours above.";
  if (!colours && advice?.turn > 1 && advice.notices.length) return advice.notices[0];
  if (!colours)
    return advice?.guess ? `${isTouch ? "Tap" : "Click"} tiles to colour, or type a word.` : "Type a guess.";
  if (!wordOf(board)) return "Finish the word.";
  if (/[YG]/.test(colours) && explanation?.guess === wordOf(board))
    return `${preview(explanation, colours)} Enter plays the row.`;
  return `${isTouch ? "Tap tiles" : `Click tiles or press 1–${Math.min(board.length, 9)}`} to colour them, then Enter.`;
}

/** What the colours in the row would lead to, before it is played. */
function preview({ branches, spellings }, colours) {
  const branch = branches.find((entry) => entry.colours === colours);
  if (isWin(colours)) return "A win!";
  if (!branch) return "No listed answer fits.";
  return `${counted(branch.count, "answer")}${branch.follow_up ? `, then ${shown(branch.follow_up, spellings)}` : ""}.`;
}

/** Act on the board, which then has the keys. */
export function write(...action) {
  act(...action);
  focusGrid();
}

/** Fill the row, as a click on any word does. */
export function pick(word, colours) {
  write("fill", word, colours);
  reveal();
}

/** Bring the suggestion and the grid into view. */
function reveal() {
  const top = (id) => byId(id).getBoundingClientRect().top;
  const isSticky = getComputedStyle(byId("grid").parentNode).position === "sticky";
  if (top("grid") >= 0 && (isSticky || top("suggestion") >= 0)) return;
  byId("suggestion").scrollIntoView();
  scrollBy(0, Math.min(0, byId("keyboard").getBoundingClientRect().bottom + 4 - innerHeight));
  dropSecondTap();
}

/** The second half of a double tap must not land on what has just arrived. */
export function dropSecondTap() {
  document.body.classList.add("scrolled");
  setTimeout(() => document.body.classList.remove("scrolled"), DOUBLE_TAP_MS);
}

/** The first tap on a suggested letter writes the suggestion in. */
function cycle(row, place) {
  const isOffered = row === activeRow(state.lines) && !draftOf(state.lines).letters.length;
  if (isOffered && known.advice?.guess && place < list().length) act("fill", known.advice.guess);
  act("cycle", row, place);
  const { letters, colours } = state.lines[row] ?? {};
  if (letters?.[place]) say(`${capital(letters[place])}, ${COLOUR_NAMES[colours[place]]}`);
}

function submit() {
  const { advice, wrongRow, objection } = known;
  focusGrid();
  if (wrongRow !== null) blink(wrongRow);
  else if (wordOf(boardOf(state)) && !objection) act("play");
  else if (draftOf(state.lines).letters.length) blink(activeRow(state.lines));
  else if (advice?.guess) act("fill", advice.guess);
  if (byId("suggestion").getBoundingClientRect().top < 0 && !draftOf(state.lines).letters.length) reveal();
}

/** A key of the on-screen keyboard. */
function press(key) {
  if (key === "Enter") submit();
  else if (key === "Backspace") write("erase");
  else type(key);
}

/** A letter joins the one before it where the two make one tile, as i and j may. */
function type(letter) {
  const joined = draftOf(state.lines).letters.at(-1) + letter;
  if (alphabet().has(joined)) write("retype", joined);
  else write("type", letter);
}

/** The row that the number keys colour: the one being typed or suggested, unless a played one is all there is. */
function rowToColour() {
  const row = activeRow(state.lines);
  if (draftOf(state.lines).letters.length) return row;
  return known.wrongRow ?? (isOver(boardOf(state)) ? row - 1 : row);
}

/** A key of a real keyboard. Returns whether it meant anything. */
function strike({ key, repeat }) {
  const [board, { letters }] = [boardOf(state), draftOf(state.lines)];
  const hasDigits = [...alphabet().keys()].some((letter) => /\d/.test(letter));
  const joins = letters.length && list().tile_rule !== "code-points" && /^\p{M}$/u.test(key);
  const [cluster] = (joins && lettersFor(letters.at(-1) + key)) || [];
  if (key === "Enter") repeat || submit();
  // A held Backspace stops at the start of the row.
  else if (key === "Backspace") (repeat && !letters.length) || write("erase");
  else if (key === "Escape") write("cancel");
  else if (/^\d$/.test(key) && (wordOf(board) || isOver(board) || !hasDigits))
    cycle(rowToColour(), (Number(key) + 9) % 10);
  else if (cluster) write("retype", cluster);
  else if ([...key].length === 1 && lettersFor(key)) lettersFor(key).forEach(type);
  else return false;
  return true;
}

/** Part of a word is typed in, and the page's own link is followed. All else is for the server to read. */
export function paste(text) {
  const letters = split(text.trim().normalize("NFC"), list()).flatMap(lettersFor);
  const [address, query] = text.trim().split("?");
  if (address === location.href.split("?")[0] && !/\s/.test(query)) write("follow", query ?? "");
  else if (letters.length + draftOf(state.lines).letters.length <= list().length && letters.every(Boolean))
    letters.forEach(type);
  else write("paste", text);
}

const isListening = () => state.view === "board" && !document.querySelector("dialog[open]");

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!isListening() || event.isComposing || target.matches("input:not([type=checkbox]), select, textarea")) return;
  const inGrid = byId("grid").contains(target);
  if ((event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph")) {
    const travel = { z: event.shiftKey ? redo : undo, y: event.ctrlKey && redo }[key.toLowerCase()];
    if (!travel) return;
    travel();
    focusGrid();
  } else if (key in ARROWS) {
    const scrolls = !inGrid && (target !== document.body || ARROWS[key][0]);
    if (scrolls || !moveFocus(...ARROWS[key])) return;
  } else if (key === "Enter" && !event.repeat && target.closest("button:not(.tile), a, summary")) return;
  else if ((event.altKey && /^\w$/.test(key)) || !strike(event)) return;
  event.preventDefault();
});

// A control that was clicked does not keep Enter: only one that was reached by keyboard does.
document.addEventListener("click", ({ detail, target }) => {
  if (detail && isListening() && !target.closest(".tile, label")) focusGrid();
});

document.addEventListener("paste", (event) => {
  if (isListening()) paste(event.clipboardData.getData("text"));
});

byId("restart").onclick = () => {
  write("restart");
  reveal();
};
