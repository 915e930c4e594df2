// What is written on the board, and the changes that can be made to it. Nothing here changes its arguments.
//
// A line is {letters, colours, played}. The first line that is not played is the one being typed, and any after it
// wait their turn. A played row that is being edited also has `was`, the line as it was played.
// A change takes a board, {lines, length, depth}, and gives its new lines.

import { endsInWin } from "./rules.js";

const NEXT_COLOUR = { B: "Y", Y: "G", G: "B" };
const BLANK = { letters: [], colours: [], played: false };

export const rowOf = ({ letters, colours }) => [letters.join(""), colours.join("")];
export const lineOf = (letters, colours, played = Boolean(colours)) => ({
  letters,
  colours: colours ? [...colours] : letters.map(() => "B"),
  played,
});

/** The number of the row being typed, from 0. */
export const activeRow = (lines) => [...lines, BLANK].findIndex((line) => !line.played);
export const draftOf = (lines) => lines[activeRow(lines)] ?? BLANK;
/** The rows above the one being typed: the position that advice is for. */
export const historyOf = (lines) => lines.slice(0, activeRow(lines)).map(rowOf);
/** Every row that was played, as a link holds them. */
export const playedRows = (lines) =>
  lines.filter((line) => line.played || line.was).map((line) => rowOf(line.was ?? line));
export const isOver = ({ lines, depth }) => activeRow(lines) >= depth || endsInWin(historyOf(lines));
/** The word being typed, once it is whole. */
export const wordOf = ({ lines, length }) =>
  draftOf(lines).letters.length === length ? rowOf(draftOf(lines))[0] : null;

function withDraft(lines, changes) {
  const draft = { ...draftOf(lines), ...changes };
  return lines.toSpliced(activeRow(lines), 1, ...(draft.letters.length || draft.was ? [draft] : []));
}

export function type(board, letter) {
  const { letters, colours } = draftOf(board.lines);
  if (isOver(board) || wordOf(board)) return board.lines;
  return withDraft(board.lines, { letters: [...letters, letter], colours: [...colours, "B"] });
}

/** Put another letter in place of the last, as when an accent is typed after it. */
export function retype({ lines }, letter) {
  const { letters } = draftOf(lines);
  return letters.length ? withDraft(lines, { letters: letters.with(-1, letter) }) : lines;
}

/** Delete a letter, going back a row if none is being typed. The last row goes once it has no letter left. */
export function erase(board) {
  const { lines } = board;
  if (lines.at(-1)?.played && activeRow(lines) === lines.length) return erase({ lines: edit(board, lines.length - 1) });
  const { letters, colours, was } = draftOf(lines);
  if (was && !letters.length && activeRow(lines) === lines.length - 1) return lines.slice(0, -1);
  return withDraft(lines, { letters: letters.slice(0, -1), colours: colours.slice(0, -1) });
}

/** Clear the row being typed, or give up the edit of a played one. */
export function cancel({ lines }) {
  const { was } = draftOf(lines);
  return was ? lines.with(activeRow(lines), was) : withDraft(lines, BLANK);
}

/** Write a word in the row. If it is there already, it keeps its colours unless others are given. */
export function fill(board, letters, colours) {
  const isThere = wordOf(board) === letters.join("");
  return isOver(board) || (isThere && !colours) ? board.lines : withDraft(board.lines, lineOf(letters, colours, false));
}

export function cycle(board, row, place) {
  const colours = board.lines[row]?.colours;
  return colours?.[place] ? recolour(board, row, colours.with(place, NEXT_COLOUR[colours[place]])) : board.lines;
}

export const recolour = ({ lines }, row, colours) => lines.with(row, { ...lines[row], colours: [...colours] });

export function play(board) {
  const { letters, colours } = draftOf(board.lines);
  return wordOf(board) && !isOver(board)
    ? board.lines.with(activeRow(board.lines), lineOf(letters, colours))
    : board.lines;
}

/** Make a played row the one being typed. The rows below it stay. */
export function edit({ lines }, row) {
  if (!lines[row]?.played) return lines;
  return lines.with(row, { ...lines[row], played: false, was: lines[row] });
}

export const remove = ({ lines }, row) => lines.toSpliced(row, 1);

/** Add lines below the played ones. From the first without colours on, they wait to be played, as does the draft. */
export function append({ lines }, added) {
  const end = playedRows(lines).length;
  const isRepeated = (line) => added.some((other) => rowOf(other)[0] === rowOf(line)[0]);
  const pasted = added.map((line, index) => ({ ...line, played: index < activeRow(added) }));
  const waiting = lines.slice(end).filter((line) => !isRepeated(line) || /[YG]/.test(rowOf(line)[1]));
  return [...lines.slice(0, end), ...pasted, ...waiting];
}
