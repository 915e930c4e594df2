// Calls to the back end: the server, or in the one-file player its stand-in. Aborting a call's signal stops its search.

import { setCatalog } from "./catalog.js";
import { waiting } from "./dom.js";

const CACHED = 60;
const cache = new Map();

/** `row` is the row of the history that caused it, or null. */
export class ApiError extends Error {
  constructor({ error, row = null, suspects = [] }, status = null) {
    super(error);
    Object.assign(this, { row, suspects, status });
  }
}

export const UNREACHABLE = "The server does not answer. Check that `optimal serve` is running.";

let backEnd = (path, options) => fetch(`api/${path}`, options);

/** Have this function answer in the server's place. It is called as `fetch` is. */
export function connect(answer) {
  backEnd = answer;
}

async function send(path, options) {
  let response;
  try {
    response = await backEnd(path, options);
  } catch (error) {
    throw options.signal?.aborted ? error : new ApiError({ error: UNREACHABLE });
  }
  if (response.ok) return response;
  const fallback = { error: `The server failed (${response.status}). Its terminal says why.` };
  throw new ApiError(await response.json().catch(() => fallback), response.status);
}

const asJson = (body, signal) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
  signal,
});

export async function get(path, query = {}, signal = undefined) {
  return (await send(`${path}?${new URLSearchParams(query)}`, { signal })).json();
}

export const postOnce = async (path, body, signal) => (await send(path, asJson(body, signal))).json();

/** Recent answers are remembered, so that undoing a move repeats no search. */
export async function post(path, body, signal) {
  const key = path + JSON.stringify(body);
  const answer = cache.get(key) ?? (await postOnce(path, body, signal));
  signal?.throwIfAborted();
  cache.set(key, answer);
  if (cache.size > CACHED) cache.delete(cache.keys().next().value);
  return answer;
}

export const remove = (path) => send(path, { method: "DELETE" });
export const order = (path, body = {}) => send(path, asJson(body));

/** Learn what the server has now. Its earlier answers may no longer hold. */
export async function loadCatalog() {
  if (setCatalog(await get("catalog"))) cache.clear();
}

export async function upload(body, query) {
  return (await send(`lists?${new URLSearchParams(query)}`, { method: "POST", body })).json();
}

/** The objects of a response that has one on each line. */
export async function* stream(path, body, signal) {
  const reader = (await send(path, asJson(body, signal))).body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  const next = () => reader.read().catch(() => Promise.reject(new ApiError({ error: UNREACHABLE })));
  for (let part = await next(); !part.done; part = await next()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** A place for one task at a time: starting another, or calling it with none, abandons the last. */
export function slot() {
  let controller;
  return async (task, onError) => {
    controller?.abort();
    const { signal } = (controller = new AbortController());
    try {
      await task?.(signal);
    } catch (error) {
      if (!signal.aborted) onError(error instanceof ApiError ? error : new ApiError({ error: error.message }));
    }
  };
}

/** A "please wait" line, which gives the reason if the wait is for the compiler. */
export function searching(text) {
  const line = waiting(text);
  async function check() {
    if (!line.isConnected) return;
    const { ready } = await get("status").catch(() => ({ ready: true }));
    line.textContent = ready ? text : "Compiling the solver. This happens once, and takes about half a minute.";
    if (!ready) setTimeout(check, 1000);
  }
  setTimeout(check, 1500);
  return line;
}
