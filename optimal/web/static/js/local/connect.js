// @ts-check
// The one-file player's back end, as the page sees it: workers that answer in the server's place. A search cannot be
// interrupted, so each request has a worker to itself, and one that is abandoned takes its worker with it.

import { connect } from "../api.js";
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

/** @returns {Promise<{status: number, body: string, changed: [string, unknown][]}>} */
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
      resolve({
        status: 500,
        body: JSON.stringify({ error: "The solver stopped unexpectedly. Try again." }),
        changed: [],
      });
    };
    worker.postMessage(message);
  });
}

/** @type {(path: string, options: RequestInit) => Promise<Response>} */
async function answer(path, { body, signal }) {
  const [name, fields] = path.split("?");
  if (name === "status") return Response.json({ ready: true });
  const [id] = name.match(/own-\w+/) ?? [];
  const content = typeof body === "string" ? JSON.parse(body) : { bytes: body };
  const query = { ...Object.fromEntries(new URLSearchParams(fields)), ...content, id };
  const stored = Object.entries(KEYS).map(([part, key]) => [part, recall("localStorage", key)]);
  const kept = Object.fromEntries(stored.filter(([, value]) => value));
  const reply = await ask({ route: id ? name.replace(id, "ID") : name, query, kept }, signal);
  if (reply.changed.every(([part, value]) => remember("localStorage", KEYS[part], value)))
    return new Response(reply.body, { status: reply.status });
  return Response.json(
    { error: "The browser's storage is full or switched off, so nothing was changed." },
    { status: 507 },
  );
}

document.documentElement.dataset.backEnd = "file";
connect(answer);
