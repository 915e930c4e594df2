// @ts-check
// What `optimal export --format js` is made of. The export adds the data, and the line that exports `advise`.

import { Library } from "./library.js";
import { ROUTES } from "./routes.js";
import { startEngine } from "./searches.js";

/** The function that advises on the exported game. It prepares nothing until it is first called. */
export function adviser(data) {
  let ready;
  /**
   * @param {string | (string | [string, string])[]} history Rows such as "salet:BYBBB", or pairs.
   * @param {{mode?: string, max_depth?: number, opener?: string, objective?: string, time_limit?: number}} options
   */
  return async (history = [], options = {}) => {
    ready ??= startEngine(data.engine).then(() => new Library(data));
    return ROUTES.next(await ready, { ...data.start, ...options, history });
  };
}
