// Where one opener falls among all of them, in words and as a plot. `table` is what /api/opener-table gives.

import { h } from "./dom.js";
import { count, counted, fixed, percent } from "./format.js";
import { shown } from "./words.js";

export function standing(table, { opener, total, rank, average, ties }) {
  const [word, all] = [shown(opener), counted(table.count, "opener")];
  if (rank === null)
    return total === null
      ? `From ${word}, no strategy wins every game in time.`
      : `${word} takes ${fixed(average, 4)} guesses a game with best play. This game has no ranking of all openers.`;
  if (total === null)
    return `From ${word}, no strategy wins every game in time. That is so of ${count(ties + 1)} of the ${all}.`;
  const level = ties ? `, level with ${count(ties)} more` : "";
  if (rank === 1) return `${word} is the best of all ${all}${level}.`;
  const beaten = (table.count - rank - ties) / (table.count - 1);
  const ahead = beaten ? `${ties ? " and" : ","} ahead of ${percent(beaten)}` : "";
  const cost = `${fixed(average - table.best.average, 4)} more guesses a game than ${shown(table.best.opener)}`;
  return `${word} ranks ${count(rank)} of ${all}${level}${ahead}. It takes ${cost}.`;
}

/** A column for each band of averages, with a line at `place` if it has one. The better openers are coloured. */
export function spreadPlot({ spread: { start, step, counts }, without_tree }, place) {
  const [end, tallest] = [start + step * counts.length, Math.max(...counts)];
  const at = (average) => ({ "--at": (average - start) / (end - start) });
  const isMarked = Boolean(place?.average);
  const columns = counts.map((openers, band) => {
    const from = start + band * step;
    const isAhead = isMarked && from + step / 2 < place.average;
    return h(`i${openers ? ".some" : ""}${isAhead ? ".ahead" : ""}`, {
      style: { "--size": openers / tallest },
      title: `${fixed(from)} to ${fixed(from + step)}: ${counted(openers, "opener")}`,
    });
  });
  const mark = isMarked && h("span.mark", { style: at(place.average) }, h("b", shown(place.opener)));
  const label = `The openers' averages run from ${fixed(start, 2)} to ${fixed(end, 2)} guesses`;
  const tick = (average) => h("span", { style: at(average) }, fixed(average, end - start > 0.4 ? 1 : 2));
  const omitted = without_tree > 0 && ` The ${count(without_tree)} that cannot win every game are left out.`;
  return h(
    "figure.spread",
    h("div.plot", { role: "img", "aria-label": label }, columns, mark),
    h("div.ticks", { "aria-hidden": "true" }, ticks(start, end).map(tick)),
    h("figcaption", "Openers by their average number of guesses with best play. Left is better.", omitted),
  );
}

/** Round values between the two, few enough for a phone, and none so near an end that it would stick out. */
function ticks(start, end) {
  const step = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5].find((size) => (end - start) / size <= 7) ?? 1;
  const margin = (end - start) / 40;
  const [first, last] = [Math.ceil((start + margin) / step), Math.floor((end - margin) / step)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}
