// @ts-check
// The one-file player's back end, as the page sees it: workers that answer in the server's place. A search cannot be
// interrupted, so each request has a worker to itself, and one that is abandoned takes its worker with it.

import { connect } from "../api.js";
import { failure, Refusal } from "../errors.js";
import { recall, remember } from "../storage.js";

const MOST_IDLE = 2;
const GRACE_MS = 150;
/** What the back end keeps in the browser. Every player from one address shares it. */
const KEYS = { past: "optimal-past-1", lists: "optimal-lists-1" };
const [exported, source] = ["exported", "worker"].map((id) => document.getElementById(id).textContent);
const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
/** @type {Worker[]} */
const idle = [];

function newWorker() {
  const worker = new Worker(script);
  worker.postMessage({ exported });
  return worker;
}

/** @returns {Promise<{result?: unknown, changes?: [string, unknown][], refusal?: Refusal}>} */
function ask(message, signal) {
  const worker = idle.pop() ?? newWorker();
  return new Promise((resolve, reject) => {
    let ending;
    const abandon = () => {
      ending = setTimeout(() => worker.terminate(), GRACE_MS);
      reject(signal.reason);
    };
    signal?.addEventListener("abort", abandon);
    worker.onmessage = ({ data }) => {
      clearTimeout(ending);
      signal?.removeEventListener("abort", abandon);
      if (idle.push(worker) > MOST_IDLE) idle.shift().terminate();
      resolve(data);
    };
    worker.onerror = () => {
      worker.terminate();
      reject(failure("The solver stopped unexpectedly. Try again."));
    };
    worker.postMessage(message);
  });
}

async function answer(path, fields, { file, signal }) {
  const [id] = path.match(/own-\w+/) ?? [];
  const stored = Object.entries(KEYS).map(([part, key]) => [part, recall("localStorage", key)]);
  const kept = Object.fromEntries(stored.filter(([, value]) => value));
  const request = { route: id ? path.replace(id, "ID") : path, query: { ...fields, id, bytes: file }, kept };
  const { result, changes, refusal } = await ask(request, signal);
  if (refusal) throw Object.assign(new Refusal(refusal.message), refusal);
  if (changes.every(([part, value]) => remember("localStorage", KEYS[part], value))) return result;
  throw failure("The browser's storage is full or switched off, so nothing was changed.");
}

document.documentElement.dataset.backEnd = "file";
connect(answer);
