// @ts-check
// A worker of the one-file player. Its first message is the export's data, and each later one is a request.

import { Refusal } from "./errors.js";
import { Library } from "./library.js";
import { ROUTES } from "./routes.js";
import { startEngine } from "./searches.js";

/** @type {Library} */
let library;
let started;

self.onmessage = async ({ data: { exported, route, query, kept } }) => {
  if (exported) {
    const data = JSON.parse(exported);
    started = startEngine(data.engine);
    library = new Library(data);
    return;
  }
  await started;
  const before = { ...library.kept, ...kept };
  library.kept = before;
  try {
    const answer = ROUTES[route](library, query);
    const changed = Object.entries(library.kept).filter(([name, value]) => value !== before[name]);
    postMessage({ status: 200, body: JSON.stringify(answer), changed });
  } catch (error) {
    const problem =
      error instanceof Refusal
        ? { error: error.message, row: error.row, suspects: error.suspects }
        : { error: `The page failed: ${error.message}.` };
    postMessage({ status: error instanceof Refusal ? 422 : 500, body: JSON.stringify(problem), changed: [] });
  }
};
