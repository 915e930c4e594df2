// @ts-check
// What `optimal export --format js` is made of. The export adds the data, and the line that exports `advise`.

import { quote, Refusal } from "../errors.js";
import { isDepth, MAX_DEPTH, MODES, OBJECTIVES } from "../rules.js";
import { openLibrary } from "./library.js";
import { ROUTES } from "./routes.js";

/** Each option's test, and what passes it. */
const OPTIONS = {
  mode: [(value) => MODES.includes(value), `one of ${MODES.join(", ")}`],
  max_depth: [isDepth, `a whole number from 1 to ${MAX_DEPTH}`],
  opener: [(value) => value === null || typeof value === "string", "text such as 'parse,clint'"],
  objective: [(value) => OBJECTIVES.includes(value), OBJECTIVES.join(" or ")],
  time_limit: [(value) => value === null || (typeof value === "number" && value >= 0), "a number of seconds"],
};

/** The function that advises on the exported game. It prepares nothing until it is first called. */
export function adviser(data) {
  let opening;
  /** @param {string | (string | [string, string])[]} history Rows such as "salet:BYBBB", or pairs. */
  return async (history = [], options = {}) => {
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    for (const [name, value] of given) {
      if (!Object.hasOwn(OPTIONS, name))
        throw new Refusal(`There is no option ${quote(name)}. Choose from ${Object.keys(OPTIONS).join(", ")}.`);
      const [isValid, wanted] = OPTIONS[name];
      if (!isValid(value)) throw new Refusal(`${name} is ${quote(String(value))}, but must be ${wanted}.`);
    }
    opening ??= openLibrary(data);
    return ROUTES.next(await opening, { ...data.start, ...Object.fromEntries(given), history });
  };
}
