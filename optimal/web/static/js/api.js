// Calls to the back end: the server, or in the one-file player its stand-in.

import { failure, Refusal } from "./errors.js";

const UNREACHABLE = "The server does not answer. Check that `optimal serve` is running.";
let backEnd = askServer;

/** Have this function answer in the server's place. */
export function connect(answer) {
  backEnd = answer;
}

/**
 * The answer of a route, as in "next" or "GET catalog", or a Refusal. Among the options, aborting `signal` stops the
 * search, `file` is a list to upload, and `onProgress` hears how a solve is going.
 */
export function call(route, fields = {}, options = {}) {
  const [path, method = "POST"] = route.split(" ").reverse();
  return backEnd(path, fields, { ...options, method }).catch((error) => {
    throw error instanceof Refusal ? error : failure(UNREACHABLE);
  });
}

async function askServer(path, fields, { method, signal, file, onProgress }) {
  const json = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) };
  const response = await (method === "POST" && !file
    ? fetch(`api/${path}`, { method, signal, ...json })
    : fetch(`api/${path}?${new URLSearchParams(fields)}`, { method, signal, body: file }));
  if (response.status === 204) return null;
  if (response.ok) return path === "solve" ? lastEvent(response, onProgress) : response.json();
  const fallback = { error: `The server failed (${response.status}). Its terminal says why.` };
  const { error, row, suspects } = await response.json().catch(() => fallback);
  throw new Refusal(error, row, suspects, response.status === 422);
}

/** A solve's response has an event on each line, and all but the last are `running`. */
async function lastEvent({ body }, onProgress) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      if (event.status === "error") throw failure(event.error);
      if (event.status !== "running") return event;
      onProgress(event);
    }
  }
  throw failure(UNREACHABLE);
}
