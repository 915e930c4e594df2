// The page's one state, and every action that changes it. An action gives a new state and leaves the old one alone.

import { catalog, listed, sameGame } from "./catalog.js";
import { normalise, split } from "./letters.js";
import * as changes from "./lines.js";
import { pick, plainLines, readLink, SETTINGS, spell, usual, VIEWS, writeLink } from "./link.js";

/** The part of the state that belongs to one list. */
const BOARD = {
  lines: [],
  unread: null, // {text, linked}: rows from a link or a paste that the server has still to spell out
  remarks: [], // What there is to say of the last paste
  opener: "",
};
// These lists share their letters and most of their words, so a game carries on from one to another.
const ENGLISH = ["original", "nyt-2022", "extended", "all", "daily"];

export function firstState() {
  const { rows, ...linked } = usual();
  return {
    ...BOARD,
    ...linked,
    chosen: {}, // The settings that were chosen in this tab, and not only linked
    shelf: {}, // The boards of the other lists
    ownMode: null, // The mode to go back to, while another game's mode is on loan
    missing: null, // The id of a list that is wanted, but that the server does not have
    refused: [], // The keys of the last link that could not be used
  };
}

export const boardOf = (state) => ({ lines: state.lines, length: listed(state.words).length, depth: state.max_depth });
export const rowsOf = ({ lines, unread }) => (unread?.linked ? unread.text : spell(changes.playedRows(lines)));
const shelfOf = (words) => (ENGLISH.includes(words) ? "english" : `list ${words}`);

/** While a list is missing, the link stays the one for that list's game. */
export function linkOf(state) {
  const wanted = state.missing ? withSettings(state, { words: state.missing }) : state;
  return writeLink({ ...wanted, rows: rowsOf(wanted) });
}

/** Each list keeps its own board, which comes back with it. */
function withSettings(state, settings) {
  const [from, to] = [shelfOf(state.words), shelfOf(settings.words ?? state.words)];
  const { [to]: board, ...shelf } = { ...state.shelf, [from]: pick(state, BOARD) };
  const next = { ...state, ...(board ?? BOARD), shelf, ...settings };
  if (listed(next.words)) next.opener = normalise(next.opener, listed(next.words));
  return sameGame(next, state) ? next : { ...next, path: "" };
}

function withRows(state, text) {
  if (text === rowsOf(state)) return state;
  const { lines, whole } = plainLines(text, state.words);
  return { ...state, lines, remarks: [], unread: whole ? null : { text, linked: true } };
}

/** Go to a link's game and view. */
function follow(state, query) {
  const { values, refused } = readLink(query);
  const { rows, ...places } = pick(values, Object.assign({}, ...Object.values(VIEWS)));
  const next = { ...withSettings(state, pick(values, SETTINGS)), ...places, view: values.view, refused };
  return { ...withRows(next, rows), ownMode: null, missing: null };
}

/** Back and Forward go to the link's view, and its place in that view. They never change the game. */
function retrace(state, query) {
  const { values } = readLink(query);
  const { rows, ...place } = pick({ ...values, path: sameGame(values, state) ? values.path : "" }, VIEWS[values.view]);
  return { ...state, ...place, view: values.view };
}

/** An opening belongs to its list, so the two are remembered together. */
function choose(state, settings) {
  const next = withSettings(state, settings);
  const pair = ("words" in settings || "opener" in settings) && { words: next.words, opener: next.opener };
  return {
    ...next,
    chosen: { ...state.chosen, ...settings, ...pair },
    ...("mode" in settings && { ownMode: null }),
    ...("words" in settings && { missing: null }),
  };
}

/** The mode of a reviewed or pasted game lasts until the board is cleared. */
const withLentMode = (state, mode) => ({
  ...withSettings(state, { mode }),
  ownMode: state.ownMode ?? (mode === state.mode ? null : state.mode),
});
const withOwnMode = (state) =>
  state.ownMode ? { ...withSettings(state, { mode: state.ownMode }), ownMode: null } : state;

/** An action from a change to the lines. Writing on the board gives up any text that could not be read. */
function writing(change) {
  return (state, ...details) => {
    const lines = change(boardOf(state), ...details);
    return JSON.stringify(lines) === JSON.stringify(state.lines)
      ? state
      : { ...state, lines, unread: null, remarks: [] };
  };
}

export const ACTIONS = {
  type: writing(changes.type),
  retype: writing(changes.retype),
  erase: writing(changes.erase),
  cancel: writing(changes.cancel),
  cycle: writing(changes.cycle),
  recolour: writing(changes.recolour),
  play: writing(changes.play),
  edit: writing(changes.edit),
  remove: writing(changes.remove),
  fill: (state, word, colours) => writing(changes.fill)(state, split(word, listed(state.words)), colours),
  restart: (state) => ({ ...withOwnMode(state), lines: [], unread: null, remarks: [] }),

  /** Hand text to the server to read. With `linked`, its rows are the whole board. */
  paste: (state, text, linked = false) => ({ ...state, unread: { text, linked } }),
  /** Take what the server found in that text. */
  read(state, { rows, mode, whole, notices = [] }) {
    const added = rows.map(([word, colours]) => changes.lineOf(split(word, listed(state.words)), colours));
    const lines =
      whole || state.unread?.linked ? state.lines.slice(changes.playedRows(state.lines).length) : state.lines;
    const isLent = mode && mode !== state.mode && state.mode === "normal";
    const remarks = [...notices, ...(isLent ? [`The paste is for ${mode} mode, and so is this game.`] : [])];
    return {
      ...(isLent ? withLentMode(state, mode) : state),
      lines: changes.append({ lines }, added),
      unread: null,
      remarks,
    };
  },
  skipUnread: (state) => ({ ...state, unread: null }),
  dismissBanner: (state) => ({ ...state, missing: null, refused: [] }),

  choose,
  show: (state, view) => ({ ...state, view }),
  walk: (state, path) => ({ ...state, path }),
  review: (state, game, answer = "") => ({ ...state, view: "review", game, answer }),
  lookUp: (state, word) => ({ ...state, view: "openers", word }),
  /** Put a position from another view on the board. */
  visit: (state, rows, mode = state.mode) => ({ ...withRows(withLentMode(state, mode), spell(rows)), view: "board" }),
  follow,
  retrace,
};

/** The state made to suit the catalog, which may have gained or lost a list since. */
export function settled(state) {
  if (listed(state.missing)) return settled({ ...withSettings(state, { words: state.missing }), missing: null });
  if (!listed(state.words))
    return settled({ ...withSettings(state, { words: catalog.start.words }), missing: state.words });
  const { length } = boardOf(state);
  if (state.lines.every(({ letters, played }) => (played ? letters.length === length : letters.length <= length)))
    return state;
  return { ...state, lines: [], unread: { text: spell(state.lines.map(changes.rowOf)), linked: true } };
}
