// Charts made of plain elements, so that they follow the theme and read aloud.

import { firstFew, h } from "./dom.js";
import { count, counted, percent } from "./format.js";
import { isWin } from "./rules.js";
import { colourNames, shown, swatches, tiles } from "./words.js";

/** A column for each number of guesses, from 1. Those past `allowed` are lost games. */
export function histogram(title, values, format, allowed) {
  const tallest = Math.max(...values);
  const columns = values.map((value, index) => {
    const about = {
      "aria-label": `${counted(index + 1, "guess")}: ${format(value)}`,
      style: { "--size": value / tallest },
    };
    const figure = h(value < tallest / 100 ? "span.value.slight" : "span.value", format(value));
    return h(index < allowed ? "li" : "li.late", about, figure, h("span.column"), h("span.turn", index + 1));
  });
  return h("figure.histogram", h("ol", columns), h("figcaption", title));
}

export const bar = (size) => h("span.bar", { style: { "--size": size } }, h("i"));

const followUp = ({ colours, follow_up }, spellings) =>
  isWin(colours) ? "wins" : follow_up ? shown(follow_up, spellings) : "–";

/** A guess's branches as buttons, each with a bar as long as its chance. */
export function branchList({ guess, branches, spellings }, few, onPick) {
  return firstFew(h("div.branches"), branches, few, (branch) =>
    h(
      "button.branch",
      { onclick: () => onPick(branch) },
      tiles(guess, branch.colours, spellings),
      bar(branch.probability / branches[0].probability),
      h("span.number", count(branch.count), h("span.unseen", branch.count === 1 ? " answer" : " answers")),
      h("span.number.muted.chance", percent(branch.probability)),
      h("span.next", followUp(branch, spellings)),
    ),
  );
}

/** The same branches as areas. It repeats the list for the pointer, so it is left out of the tab order. */
export function treemap({ branches, spellings }, onPick) {
  const WIDTH = 1.7; // Of a map whose height is 1.
  const cost = (branch) => branch.expected ?? 0;
  const dearest = Math.max(1, ...branches.map(cost));
  const sorted = branches.toSorted((a, b) => b.count - a.count);
  const sizes = sorted.map((branch) => branch.count);
  const boxes = squarify(sizes, WIDTH, 1);
  const cells = sorted.map((branch, index) => {
    const [x, y, width, height] = boxes[index];
    const style = {
      left: `${(100 * x) / WIDTH}%`,
      top: `${100 * y}%`,
      width: `${(100 * width) / WIDTH}%`,
      height: `${100 * height}%`,
      "--heat": (cost(branch) / dearest) ** 3,
    };
    const next = followUp(branch, spellings);
    const outcome = isWin(branch.colours) ? "the win" : `then ${next}`;
    const title = `${colourNames(branch.colours)}: ${counted(branch.count, "answer")}, ${outcome}`;
    const content = h("span.cell", swatches(branch.colours), h("b", next), h("small", count(branch.count)));
    return h("div", { style, title, onclick: () => onPick(branch) }, content);
  });
  return h("div.treemap", { "aria-hidden": "true" }, cells);
}

/** [x, y, width, height] for each size, largest first: strips along the shorter side, kept near square. */
function squarify(sizes, width, height) {
  const scale = (width * height) / sizes.reduce((sum, size) => sum + size);
  const areas = sizes.map((size) => size * scale);
  const boxes = [];
  let [x, y] = [0, 0];
  while (boxes.length < areas.length) {
    const start = boxes.length;
    const upright = width - x >= height - y;
    const side = upright ? height - y : width - x;
    const worst = (sum, last) => Math.max((areas[start] * side ** 2) / sum ** 2, sum ** 2 / (areas[last] * side ** 2));
    let [end, sum] = [start + 1, areas[start]];
    while (end < areas.length && worst(sum + areas[end], end) <= worst(sum, end - 1)) sum += areas[end++];
    const depth = sum / side;
    let along = 0;
    for (const area of areas.slice(start, end)) {
      boxes.push(upright ? [x, y + along, depth, area / depth] : [x + along, y, area / depth, depth]);
      along += area / depth;
    }
    if (upright) x += depth;
    else y += depth;
  }
  return boxes;
}
