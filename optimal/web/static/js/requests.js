// @ts-check
// How views talk to the back end. As it draws, a view asks for all that it shows, and it is drawn again when an answer
// comes. A request that no view asks for any more is abandoned.

import { call } from "./api.js";
import { catalog, setCatalog } from "./catalog.js";
import { dim, waiting } from "./dom.js";
import { redraw, refresh } from "./store.js";

const MOST_KEPT = 60;
const COMPILING = "Compiling the solver, which can take 20 seconds or more. This happens once.";
const [requests, wanted] = [new Map(), new Set()];

/**
 * Begin a task, which takes the options of `call`. What comes back has a `status` (running, done, failed or
 * cancelled), the `progress` last reported, and then a `result` or an `error`.
 */
export function track(task) {
  const controller = new AbortController();
  const request = { status: "running", cancel };
  function update(changes) {
    if (request.status !== "running") return;
    Object.assign(request, changes);
    queueMicrotask(redraw); // It waits its turn, because a view may cancel a request as it draws.
  }
  function cancel() {
    update({ status: "cancelled" });
    controller.abort();
  }
  task({ signal: controller.signal, onProgress: (progress) => update({ progress }) }).then(
    (result) => update({ status: "done", result }),
    (error) => update({ status: "failed", error }),
  );
  return request;
}

/** The request for these fields as it stands, which also has `retry`. */
export function ask(route, fields) {
  const key = JSON.stringify([route, fields, catalog.edition]);
  const request = requests.get(key) ?? track((options) => call(route, fields, options));
  request.retry ??= () => requests.delete(key) && redraw();
  requests.set(key, request);
  wanted.add(key);
  return request;
}

/** Call this after the views have drawn. Recent answers are kept, so that undoing a move repeats no search. */
export function dropUnwanted() {
  for (const [key, request] of requests) {
    if (wanted.has(key) || (request.result && requests.size <= MOST_KEPT)) continue;
    request.cancel();
    requests.delete(key);
  }
  wanted.clear();
}

/** Learn what lists, trees and past answers the back end has now. With `isNew`, no earlier answer is trusted. */
export async function catchUp(isNew = false) {
  setCatalog(await call("GET catalog"), isNew);
  refresh();
}

/** Make a call that changes any of those. A solve may improve a tree, and leave the catalog as it was. */
export async function change(route, fields, options) {
  const answer = await call(route, fields, options);
  await catchUp(true);
  return answer;
}

/** A "please wait" line, which gives the reason if the wait is for the compiler. */
export function searching(text) {
  const line = waiting(text);
  async function check() {
    if (!line.isConnected || catalog.in_browser) return;
    const { ready } = await call("GET status").catch(() => ({ ready: true }));
    line.textContent = ready ? text : COMPILING;
    if (!ready) setTimeout(check, 1000);
  }
  setTimeout(check, 1500);
  return line;
}

/** Dim a card, and say on it what it waits for. */
export function waitIn(card, text) {
  dim(card);
  card.querySelector(".waiting")?.remove();
  card.append(searching(text));
  card.hidden = false;
}
