// @ts-check
// The rows that could be mistyped, in a history that no word fits. The twin of optimal/coach/typos.py.

import { badRow, Refusal } from "../errors.js";
import { sum } from "./game.js";

const UNLISTED_PRIOR = 0.005;
const TYPO = 0.02; // Each further tile that must be wrong makes an explanation this much less likely.

/** The error that names every suspect row. */
export function noFit(game, history) {
  const { words } = game;
  const rows = history.map(([guess, colours]) => `${words.display(guess)}:${colours}`);
  const found = suspects(game, history);
  if (!found.length) {
    const row = history.findIndex((_, turn) => !words.fitting(words.guesses, history.slice(0, turn + 1)).length);
    return badRow(row, `no word fits ${rows[row]}, and more than one row is wrong. Check them all.`);
  }
  const [row, colours] = found[0];
  const likeliest = `no word fits these colours, and ${rows[row]} is most likely mistyped. Was it ${colours}?`;
  if (found.length === 1) return badRow(row, likeliest, found);
  const each = found
    .toSorted(([one], [other]) => one - other)
    .map(([at, meant]) => `Row ${at + 1}, ${rows[at]}, may be ${meant}.`);
  const problem = ["No word fits these colours. Any one of these rows could be mistyped:", ...each].join("\n");
  return new Refusal(problem, row, found);
}

/** @returns {[number, string][]} Each row that would let a word fit, with its likeliest colours. The likeliest is first. */
function suspects({ words, units }, history) {
  for (const [row, [guess, typed]] of history.entries()) {
    const meant = yellowsFirst(words.tiles(guess), typed);
    if (meant !== typed && words.fitting(words.guesses, [[guess, meant]]).length) return [[row, meant]];
  }
  const found = history.flatMap(([guess, typed], row) => {
    const groups = words.groups(guess, words.fitting(words.guesses, history.toSpliced(row, 1)));
    const evidence = [...groups].map(([colours, group]) => {
      const wrong = [...colours].filter((colour, place) => colour !== typed[place]).length;
      return { colours, chance: sum(group.map((word) => (units.has(word) ? 1 : UNLISTED_PRIOR) * TYPO ** wrong)) };
    });
    const [likeliest] = evidence.toSorted((one, other) => other.chance - one.chance);
    return likeliest ? [{ row, colours: likeliest.colours, chance: sum(evidence.map(({ chance }) => chance)) }] : [];
  });
  return found
    .sort((one, other) => other.chance - one.chance || other.row - one.row)
    .map(({ row, colours }) => [row, colours]);
}

/** The colours with each letter's yellows on its first copies that are not green, where the game puts them. */
function yellowsFirst(letters, colours) {
  const spare = letters.filter((_, place) => colours[place] === "Y");
  const colour = (letter, place) => {
    if (colours[place] === "G") return "G";
    return spare.includes(letter) && spare.splice(spare.indexOf(letter), 1) ? "Y" : "B";
  };
  return letters.map(colour).join("");
}
