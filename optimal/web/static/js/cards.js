// The board's first cards: the suggestion, its remarks and the likely answers.

import { describe } from "./catalog.js";
import { histogram } from "./charts.js";
import { badge, button, byId, dim, h, heading, say, show, stats } from "./dom.js";
import { count, counted, fixed, percent, sentence, wholePercent } from "./format.js";
import { pick, write } from "./play.js";
import { waitIn } from "./requests.js";
import { game, list, position } from "./store.js";
import { chips, colourNames, notesWithRows, shown, swatches, tiles, withRows } from "./words.js";

const MOST_NAMED = 20;
const [suggestion, remarks, answers] = ["suggestion", "remarks", "answers"].map(byId);
const alsoFit = (words) => `${counted(words.length, "other valid word fits", "other valid words fit")} too`;
const title = (text, aside) => h("div.heading", h("h2", text), h("span.muted.for", describe(game())), aside);

export function clearDetails() {
  document.querySelectorAll(".details > .card").forEach((card) => show(card));
}

export function showWaiting(text) {
  waitIn(suggestion, text);
  [remarks, answers].forEach(dim);
}

/** A problem takes the suggestion's place, with buttons for what can be done about it. */
export function showProblem(message, ...fixes) {
  clearDetails();
  show(suggestion, h("div.problem", { role: "alert" }, h("p", withRows(message)), h("div.buttons", fixes)));
}

/** A played row that cannot be right. `suspects` has each row that could be mistyped, with its likeliest colours. */
export function showWrongRow({ row, message, suspects }) {
  const fixes = suspects
    .toSorted(([one], [other]) => one - other)
    .map(([at, colours]) => {
      const text = suspects.length > 1 ? `Row ${at + 1} to` : "Change to";
      const label = { "aria-label": `${text} ${colourNames(colours)}` };
      return button([text, swatches(colours)], () => write("recolour", at, colours), label);
    });
  if (suspects.length > 1) {
    const numbers = suspects.map(([at]) => at + 1).sort((one, other) => one - other);
    const rows = new Intl.ListFormat("en", { type: "disjunction" }).format(numbers.map(String));
    return showProblem(`No word fits. Row ${rows} is mistyped: check them against your game.`, fixes);
  }
  const edit = button("Edit this row", () => write("edit", row));
  const remove = !suspects.length && button("Remove it", () => write("remove", row));
  showProblem(message.replace(/ Was it [BYG]+\?$/, ""), fixes, edit, remove);
}

/** `extras` go with the remarks. */
export function showAdvice(advice, extras) {
  const { guess, proven, turn, remaining, also_fit, finish, spellings } = advice;
  const word = shown(guess, spellings);
  const verdict = proven
    ? `Proven${advice.verdict.startsWith("optimal") ? "" : ":"} ${advice.verdict}`
    : sentence(advice.verdict);
  const label = list().past ? verdict.replace("Proven optimal", "Optimal for the model") : verdict;
  const fill = { class: "pick", "aria-label": `Fill the row with ${word}`, title: "Fill the row" };
  const doubt = remaining === 1 && also_fit.length > 0 && h("p.doubt", `Not certain: ${alsoFit(also_fit)}.`);
  const chart = finish.length > 0 && histogram("guesses to win", finish, wholePercent, game().max_depth - turn + 1);
  const summary = [button(tiles(guess, null, spellings), () => pick(guess), fill), figures(advice), doubt || chart];
  const frame = list().length > 6 ? "div.summary.long" : "div.summary";
  show(suggestion, title(`Guess ${turn}`, badge(label, proven)), h(frame, summary));
  show(remarks, notesWithRows([...advice.notices, advice.past_summary, bracket(advice), missing(advice)]), extras);
  say(`Suggestion: ${word}. ${label}. ${counted(remaining, "answer")} left.`);
  showAnswers(advice);
}

function bracket({ status, lower_bound, total, objective }) {
  if (status !== "bounded" || lower_bound === null || objective === "wins") return null;
  const own = total === null ? "" : `; this one totals ${count(total)}`;
  return `No strategy totals less than ${counted(lower_bound, "guess")}${own}.`;
}

function missing({ missed, spellings }) {
  const named = missed.slice(0, MOST_NAMED).map((word) => shown(word, spellings));
  const more = missed.length > MOST_NAMED ? ` and ${count(missed.length - MOST_NAMED)} more` : "";
  return missed.length > 0 && `This play does not win in time on ${named.join(", ")}${more}.`;
}

function figures({ remaining, expected, win_chance, worst }) {
  const mayLose = win_chance !== null && win_chance < 1;
  const roomy = (text) => h("span.roomy", text);
  return stats(
    [remaining === 1 ? "answer left" : "answers left", count(remaining)],
    expected !== null && [["expected", roomy(" guesses")], fixed(expected)],
    mayLose ? [[roomy("chance "), "to win"], percent(win_chance)] : worst !== null && ["at most", worst],
  );
}

/** `extras` go beside "Play again". */
export function showEnd(advice, ...extras) {
  const won = advice.status === "solved";
  const text = won ? `Solved in ${advice.turn}` : "Out of guesses";
  const again = button("Play again", () => write("restart"), { class: "primary" });
  clearDetails();
  show(suggestion, title(text), h("div.buttons.ending", again, extras));
  say(text);
  show(remarks, notesWithRows(advice.notices));
  if (!won) showAnswers(advice);
}

function showAnswers({ candidates, likelihoods, also_fit, spellings }) {
  const even = likelihoods[0] === likelihoods.at(-1);
  const order = even ? candidates.length > 1 && `${percent(likelihoods[0])} each` : "likeliest first";
  // The valid words that fit but are not listed are drawn only once they are opened.
  const ontoggle = ({ target }) =>
    target.children.length === 1 && target.append(...chips(also_fit, 40, spellings, pick));
  const hasOthers = also_fit.length > 0 && position().history.length > 0;
  show(
    answers,
    heading(candidates.length ? "Likely answers" : "Words that fit", order),
    chips(candidates, 14, spellings, pick, (index) => !even && percent(likelihoods[index])),
    hasOthers && h("details", { open: candidates.length <= 2, ontoggle }, h("summary", alsoFit(also_fit))),
  );
}
