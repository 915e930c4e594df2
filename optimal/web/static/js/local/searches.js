// @ts-check
// The way into the engine, where WebAssembly can run. Without it, every search gives null.

import { loadEngine } from "../engine/search.js";
import { MAX_DEPTH } from "../rules.js";
import { alphabetically } from "./game.js";

/** @typedef {import("./position.js").Position} Position */

/** About how many pairs of an answer and a guess a phone colours in a second, before any search can begin. */
const PAIRS_A_SECOND = 4e7;

let engine;
/** The position that was searched last, whose table and memo serve the next question about it. */
let last;

export const canSearch = () => Boolean(engine);

/** `packed` is the WebAssembly module, gzipped and in base 64. */
export async function startEngine(packed) {
  try {
    // Not by way of a Blob, which WebKit does not let a worker read in a page from disk.
    const { body } = new Response(Uint8Array.from(atob(packed), (mark) => mark.charCodeAt(0)));
    engine = await loadEngine(await new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  } catch {}
}

/**
 * The engine's view of a position, in which `guess` is legal even if no list has it. Null if the time is too short.
 * @type {(position: Position, seconds: number, guess?: string | null) => any}
 */
function analysis(position, seconds, guess = null) {
  const { game, words, history, answers } = position;
  const unlisted = guess && !words.has(guess) ? [guess] : [];
  const key = JSON.stringify([history, game.mode, game.depth, unlisted]);
  if (last?.key === key && last.units === game.units) return last.found;
  if (answers.length * words.guesses.length > seconds * PAIRS_A_SECOND) return null;
  const known = new Set([...words.guesses, ...answers, ...unlisted]);
  const order = (word) =>
    2000 * Number(words.offensive.has(word)) + 1000 * Number(!game.units.has(word)) + words.figure("familiarity", word);
  const ranked = [...known].filter((word) => !position.forbids(word)).map((word) => ({ word, rank: order(word) }));
  ranked.sort((one, other) => one.rank - other.rank || alphabetically(one.word, other.word));
  last = null;
  const found = engine.analyse({
    answers,
    weights: answers.map((word) => game.units.get(word)),
    guesses: ranked.map(({ word }) => word),
    offensive: words.offensive,
    tiles: (word) => words.tiles(word),
    mode: game.mode,
    turns: position.turnsLeft,
    overtime: MAX_DEPTH - history.length,
  });
  last = { key, units: game.units, found };
  return found;
}

/** This guess, or with null the best one, and best play from there on. Out of time, its `root` may be null. */
export function search(position, { seconds }, objective, guess) {
  if (!engine) return null;
  return analysis(position, seconds, guess)?.after(guess, { objective, seconds }) ?? { status: "bounded", root: null };
}

/** The `count` best guesses as [guess, total, missed], and whether none was left untried. */
export const rank = (position, { seconds }, objective, count) =>
  engine && analysis(position, seconds)?.top(count, { objective, seconds });
