// @ts-check
// A worker of the one-file player. Its first message is the export's data, and each later one is a request.

import { failure, Refusal } from "../errors.js";
import { NOTHING_KEPT, openLibrary } from "./library.js";
import { ROUTES } from "./routes.js";

let opening;

self.onmessage = async ({ data: { exported, route, query, kept } }) => {
  opening ??= openLibrary(JSON.parse(exported));
  if (exported) return;
  try {
    const library = await opening;
    // Only what the browser did keep counts, whatever this worker changed for an earlier request.
    const before = { ...NOTHING_KEPT, ...kept };
    library.kept = before;
    const result = ROUTES[route](library, query);
    postMessage({ result, changes: Object.entries(library.kept).filter(([part, value]) => value !== before[part]) });
  } catch (error) {
    const { message, row, suspects, isBadInput } =
      error instanceof Refusal ? error : failure(`The page failed: ${error.message}.`);
    postMessage({ refusal: { message, row, suspects, isBadInput } });
  }
};
