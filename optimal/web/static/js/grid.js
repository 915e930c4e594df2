// The tiles of the board. They are changed in place and never move, so a second tap lands where the first did.

import { byId, changed, h, icon } from "./dom.js";
import { activeRow, isOver } from "./lines.js";
import { list } from "./store.js";
import { capital, COLOUR_NAMES } from "./words.js";

const ROWS_IN_VIEW = 6;
const grid = byId("grid");
const tileAt = (row, place) => grid.children[row]?.querySelectorAll(".tile")[place];

function newRow(row, length, { onCycle, onEdit }) {
  const tiles = Array.from({ length }, (_, place) =>
    h("button.tile", { "data-row": row, "data-place": place, onclick: () => onCycle(row, place) }),
  );
  const edit = h("button.edit", { "aria-label": `Edit row ${row + 1}`, title: "Edit this row" }, icon("edit"));
  edit.onclick = () => onEdit(row);
  return h("div.row", h("div.line", { role: "group", "aria-label": `Row ${row + 1}` }, tiles), edit);
}

/** `offered` are the letters that an empty row shows faintly, and `wrong` has the rows to mark. */
export function drawGrid(board, offered, wrong, handlers) {
  const { lines, length, depth } = board;
  const active = isOver(board) ? -1 : activeRow(lines);
  const height = Math.max(Math.min(depth, ROWS_IN_VIEW), lines.length, active + 1);
  const hadFocus = grid.contains(document.activeElement);
  if (grid.firstChild?.firstChild.children.length !== length) grid.replaceChildren();
  while (grid.children.length > height) grid.lastChild.remove();
  while (grid.children.length < height) grid.append(newRow(grid.children.length, length, handlers));
  grid.style.setProperty("--length", length);
  grid.style.setProperty("--rows", Math.min(depth, ROWS_IN_VIEW));
  const entry = lines[active]?.letters.length || offered.length ? active : activeRow(lines) - 1;

  [...grid.children].forEach((element, row) => {
    const { letters = [], colours = [], played = false } = lines[row] ?? {};
    if (!changed(element, lines[row], row === active && offered.join(), row === entry, wrong.includes(row), list()))
      return;
    element.classList.toggle("active", row === active);
    element.classList.toggle("played", played);
    element.classList.toggle("wrong", wrong.includes(row));
    element.lastChild.disabled = !played;
    [...element.firstChild.children].forEach((tile, place) => {
      const letter = capital(letters[place] ?? "");
      const offer = row === active && !letters.length ? capital(offered[place] ?? "") : "";
      const content = letter ? `${letter}, ${COLOUR_NAMES[colours[place]]}` : offer ? `${offer}, suggested` : "empty";
      if (tile.textContent !== letter) tile.textContent = letter;
      tile.disabled = !letter && !offer;
      tile.tabIndex = row === entry && place === 0 ? 0 : -1;
      Object.assign(tile.dataset, { colour: colours[place] ?? "", offer });
      tile.classList.toggle("caret", row === active && place === letters.length);
      tile.setAttribute("aria-label", `Row ${row + 1}, letter ${place + 1}: ${content}`);
    });
  });
  const followed = height > ROWS_IN_VIEW && grid.children[active < 0 ? activeRow(lines) - 1 : active];
  if (changed(grid, followed) && followed) keepInView(followed);
  if (hadFocus && (document.activeElement.disabled || !grid.contains(document.activeElement))) focusGrid();
}

/** Bring a row into view within the grid, and leave the page where it is. */
function keepInView(row) {
  const [frame, target] = [grid, row].map((element) => element.getBoundingClientRect());
  grid.scrollTop += Math.max(0, target.bottom - frame.bottom) + Math.min(0, target.top - frame.top);
}

export function focusGrid() {
  if (document.activeElement !== grid) grid.focus({ preventScroll: true });
}

/** Move the focus among the written tiles, starting from the last row. Returns whether there were any. */
export function moveFocus(down, right) {
  const { row, place } = document.activeElement.dataset;
  const target = row ? tileAt(Number(row) + down, Number(place) + right) : grid.querySelector('[tabindex="0"]');
  target?.focus();
  return Boolean(row || target);
}

/** Refuse a key. The row blinks instead of shaking, as a finger may be on its way to it. */
export function blink(row) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  grid.children[row]?.firstChild.animate({ opacity: [1, 0.35, 1, 0.35, 1] }, 360);
}
