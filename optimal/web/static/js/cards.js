// The board's first cards: the suggestion, its remarks and the likely answers.

import { describe } from "./catalog.js";
import { histogram } from "./charts.js";
import { badge, byId, firstFew, h, heading, notes, say, show, stats } from "./dom.js";
import { count, counted, fixed, percent, sentence, wholePercent } from "./format.js";
import { pick, write } from "./play.js";
import { game, list, position } from "./store.js";
import { shown, swatches, colourNames, tiles, withRows, wordButton } from "./words.js";

const MOST_NAMED = 20;
const [suggestion, remarks, answers] = ["suggestion", "remarks", "answers"].map(byId);
const alsoFit = (words) => `${counted(words.length, "other valid word fits", "other valid words fit")} too`;
const title = (text, aside) => h("div.heading", h("h2", text), h("span.muted.for", describe(game())), aside);

export function showCard(card, ...content) {
  show(card, content);
  card.ariaBusy = "false";
}

/** Dim what no longer applies. It stays in place, so that a quick answer does not make the page jump. */
export function dim(card) {
  card.ariaBusy = "true";
  card.querySelectorAll("button").forEach((button) => (button.disabled = true));
}

export function clearDetails() {
  document.querySelectorAll(".details > [aria-busy]").forEach((card) => showCard(card));
}

/** A problem takes the suggestion's place, with buttons for what can be done about it. */
export function showProblem(message, ...fixes) {
  clearDetails();
  showCard(suggestion, h("div.problem", { role: "alert" }, h("p", withRows(message)), h("div.buttons", fixes)));
}

/** A played row that cannot be right. `suspects` has each row that could be mistyped, with its likeliest colours. */
export function showWrongRow({ row, message, suspects }) {
  const fix = (action, label, ...content) =>
    h("button", { onclick: () => write(...action), "aria-label": label }, content);
  const change = ([at, colours], text) =>
    fix(["recolour", at, colours], `${text} ${colourNames(colours)}`, text, swatches(colours));
  if (suspects.length > 1) {
    const each = suspects.toSorted(([one], [other]) => one - other);
    const rows = new Intl.ListFormat("en", { type: "disjunction" }).format(each.map(([at]) => String(at + 1)));
    return showProblem(
      `No word fits. Row ${rows} is mistyped: check them against your game.`,
      each.map((suspect) => change(suspect, `Row ${suspect[0] + 1} to`)),
    );
  }
  showProblem(
    message.replace(/ Was it [BYG]+\?$/, ""),
    suspects.map((suspect) => change(suspect, "Change to")),
    fix(["edit", row], null, "Edit this row"),
    !suspects.length && fix(["remove", row], null, "Remove it"),
  );
}

/** `extras` go with the remarks, or beside "Play again" once the game is over. */
export function showAdvice(advice, ...extras) {
  if (advice.guess === null) return showEnd(advice, extras);
  const word = shown(advice.guess, advice.spellings);
  const { proven } = advice;
  const verdict = proven
    ? `Proven${advice.verdict.startsWith("optimal") ? "" : ":"} ${advice.verdict}`
    : sentence(advice.verdict);
  const label = list().past ? verdict.replace("Proven optimal", "Optimal for the model") : verdict;
  const button = {
    onclick: () => pick(advice.guess),
    "aria-label": `Fill the row with ${word}`,
    title: "Fill the row",
  };
  const doubt = advice.remaining === 1 && advice.also_fit.length > 0 && `Not certain: ${alsoFit(advice.also_fit)}.`;
  const hasBound = advice.status === "bounded" && advice.lower_bound !== null && advice.objective !== "wins";
  const bracket =
    hasBound &&
    `No strategy totals less than ${counted(advice.lower_bound, "guess", "guesses")}` +
      (advice.total === null ? "." : `; this one totals ${count(advice.total)}.`);
  showCard(
    suggestion,
    title(`Guess ${advice.turn}`, badge(label, proven)),
    h(
      list().length > 6 ? "div.summary.long" : "div.summary",
      h("button.pick", button, tiles(advice.guess, null, advice.spellings)),
      figures(advice),
      doubt
        ? h("p.doubt", doubt)
        : advice.finish.length > 0 &&
            histogram("guesses to win", advice.finish, wholePercent, game().max_depth - advice.turn + 1),
    ),
  );
  showCard(remarks, notes([...advice.notices, bracket, missing(advice)].filter(Boolean).map(withRows)), extras);
  say(`Suggestion: ${word}. ${label}. ${counted(advice.remaining, "answer")} left.`);
  showAnswers(advice);
}

function missing({ missed = [], spellings }) {
  const named = missed
    .slice(0, MOST_NAMED)
    .map((word) => shown(word, spellings))
    .join(", ");
  const more = missed.length > MOST_NAMED ? ` and ${count(missed.length - MOST_NAMED)} more` : "";
  return missed.length > 0 && `This play does not win in time on ${named}${more}.`;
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

function showEnd(advice, extras) {
  const won = advice.status === "solved";
  const text = won ? `Solved in ${advice.turn}` : "Out of guesses";
  const again = h("button.primary", { onclick: () => write("restart") }, "Play again");
  clearDetails();
  showCard(suggestion, title(text), h("div.buttons.ending", again, extras));
  say(text);
  showCard(remarks, notes(advice.notices.map(withRows)));
  if (!won) showAnswers(advice);
}

export function showAnswers({ candidates, likelihoods, also_fit, spellings }) {
  const even = likelihoods[0] === likelihoods.at(-1);
  const chip = (word, index) => wordButton(word, spellings, pick, !even && percent(likelihoods[index]));
  showCard(
    answers,
    heading(
      candidates.length ? "Likely answers" : "Words that fit",
      !even ? "likeliest first" : candidates.length > 1 && `${percent(likelihoods[0])} each`,
    ),
    firstFew(h("div.chips"), candidates, 14, chip),
    also_fit.length > 0 && position().history.length > 0 && unlisted(also_fit, spellings, candidates.length <= 2),
  );
}

/** The valid words that fit but are not listed. They are drawn only once they are opened. */
function unlisted(words, spellings, open) {
  const ontoggle = ({ target }) => {
    if (target.children.length === 1)
      target.append(...firstFew(h("div.chips"), words, 40, (word) => wordButton(word, spellings, pick)));
  };
  return h("details", { open, ontoggle }, h("summary", alsoFit(words)));
}
