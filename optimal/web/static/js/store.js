// Holds the state, applies actions to it, and keeps the way back, the link and the browser's storage in step.

import { catalog, gameOf, listed, sameGame } from "./catalog.js";
import { historyOf } from "./lines.js";
import { pick, readLink, writeLink } from "./link.js";
import { ACTIONS, firstState, linkOf, rowsOf, settled } from "./state.js";
import { recall, remember } from "./storage.js";

const MOST_STEPS = 200;
/** Where the reader is. Back and Forward move among these, and undo leaves them alone. */
const PLACE = { view: 0, path: 0, game: 0, answer: 0, word: 0, refused: 0 };
/** A run of one of these actions, or of changes to one of these settings, is one step. */
const RUNS = ["type", "erase", "max_depth", "opener"];
const MOVES = ["show", "walk", "review", "lookUp", "visit"];

/** Read it freely, and change it only with `act`. */
export const state = {};
let [past, future] = [[], []];
let lastRun, unsaved, listener;

export const list = () => listed(state.words);
export const game = () => gameOf(state);
export const position = () => ({ ...game(), history: historyOf(state.lines) });
export const isCurrent = (other) => sameGame(other, state);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const redraw = () => listener?.();

// A server that was started for another game has its own memory.
export const keyFor = (name, start = catalog.start) =>
  `optimal-${name}-1 ${location.pathname} ${JSON.stringify(gameOf(start))}`;
const gameLink = (one) => linkOf({ ...one, view: "board" });
const work = (one) => JSON.stringify({ ...pick(one, state), ...PLACE });

/** Apply one of the ACTIONS. */
export function act(name, ...details) {
  const next = settled(ACTIONS[name]({ ...state }, ...details));
  const typed = name === "choose" && Object.keys(details[0]).join();
  const run = RUNS.find((each) => each === name || each === typed);
  if (work(next) !== work(state)) {
    // Reading finishes the step that the paste or the link began.
    if (name !== "read" && !(run && run === lastRun)) past = [...past, { ...state }].slice(-MOST_STEPS);
    [future, lastRun] = [[], run];
  }
  if (name !== "follow" && !(name === "read" && state.unread?.linked)) keep(next);
  commit(next, MOVES.includes(name));
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

function travel(from, to) {
  if (!from.length) return;
  to.push({ ...state });
  const next = { ...from.pop(), ...pick(state, PLACE) };
  lastRun = null;
  keep(next);
  commit(settled(sameGame(next, state) ? next : { ...next, path: "" }));
}

/** The settings chosen in this browser. Those from when the board began with `original` hold, but for that list. */
function chosen() {
  const earlier = catalog.start.words === "daily" && keyFor("game", { ...catalog.start, words: "original" });
  const { words, ...rest } = (earlier && recall("localStorage", earlier)) || {};
  return recall("localStorage", keyFor("game")) ?? { ...rest, ...(words !== "original" && words && { words }) };
}

/** Keep for the next visit what this step changes, and no more: another tab may have changed the rest. */
function keep(next) {
  const changed = Object.keys({ ...state.chosen, ...next.chosen }).filter(
    (key) => state.chosen[key] !== next.chosen[key],
  );
  const settings = Object.fromEntries(changed.map((key) => [key, next.chosen[key]]));
  if (changed.length) remember("localStorage", keyFor("game"), { ...chosen(), ...settings });
  if ((rowsOf(state) || rowsOf(next)) && gameLink(next) !== gameLink(state))
    remember("localStorage", keyFor("board"), gameLink(next), String);
}

/** Take a change to the catalog. */
export const refresh = () => commit(settled({ ...state }));

function commit(next, isMove = false) {
  Object.assign(state, next);
  if (!unsaved) queueMicrotask(save);
  unsaved = { isMove: isMove || unsaved?.isMove };
  listener();
}

/** Write the link and the tab's memory, once for all the actions that one event caused. */
function save() {
  const [query, write] = [linkOf(state), unsaved.isMove ? "pushState" : "replaceState"];
  unsaved = null;
  try {
    if (query !== location.search.slice(1)) history[write](null, "", query ? `?${query}` : location.pathname);
  } catch {} // Some browsers keep the address of a page from disk fixed, and some ration its changes.
  remember("sessionStorage", keyFor("tab"), { state, past, future, query: location.search });
}

/** Start from what this tab last showed, and from the link if that is new. */
export function begin(onChange) {
  const kept = recall("sessionStorage", keyFor("tab"));
  listener = onChange;
  const restore = (one) => ({ ...firstState(), chosen: chosen(), ...one });
  Object.assign(state, restore(kept?.state));
  [past, future] = [kept?.past, kept?.future].map((steps = []) => steps.map(restore));
  addEventListener("popstate", () => act("retrace", location.search));
  // A page that the browser kept whole for Back has missed what the tab did since.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  const isNew = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (kept?.query === location.search) return refresh();
  if (kept) return isNew ? act("follow", completed(location.search)) : act("retrace", location.search);
  // A board that came from a link has no steps, so undo takes its rows away one by one.
  const linked = settled(ACTIONS.follow(state, completed(location.search)));
  past = linked.lines.map((_, row) => ({ ...linked, lines: linked.lines.slice(0, row), unread: null }));
  commit(linked);
}

/** A link with no rows goes on with the last game played, unless it names another. Else the chosen settings apply. */
function completed(query) {
  const { values } = readLink(query);
  const last = readLink(recall("localStorage", keyFor("board"), (text) => text) ?? "").values;
  const isBare = [...new URLSearchParams(query).keys()].every((key) => key === "view" || !(key in values));
  const isUnderWay = last.rows && listed(last.words);
  if (isBare && isUnderWay) return writeLink({ ...last, view: values.view });
  const own = { ...values, ...chosen() };
  if (isBare) return listed(own.words) ? writeLink(own) : query;
  const goesOn = isUnderWay && !values.rows && sameGame(values, last);
  return goesOn ? `${query}&${new URLSearchParams({ rows: last.rows })}` : query;
}
