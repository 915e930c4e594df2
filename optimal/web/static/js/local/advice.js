// @ts-check
// The next guess, its branches, its rivals and hints at it, in the form that the server gives them.

import { Refusal } from "../errors.js";
import { counted } from "../format.js";
import { isWin } from "../rules.js";
import { alphabetically } from "./game.js";
import { bestPlan, bitsOf, informative, planAfter, tally } from "./plans.js";
import { checkGuess, entropy } from "./position.js";
import { canSearch, rank } from "./searches.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./plans.js").Budget} Budget */

const NO_ENGINE = "WebAssembly cannot run here, so only the stored tree is exact.";

/** The plan to advise: the least total, or where no win can be guaranteed, the most wins. */
export function advisedPlan(position, budget) {
  const safe = bestPlan(position, budget.share(0.9));
  const isGamble = safe.status === "infeasible";
  const plan = isGamble ? bestPlan(position, budget, "wins") : safe;
  // A whole tree is kept for the positions to come.
  if (!position.history.length && plan.status === "optimal")
    position.game.strategy ??= { ...plan, all_openers: plan.proven, objective: isGamble ? "wins" : "total" };
  return { ...plan, isGamble };
}

/** @type {(position: Position, budget: Budget) => Record<string, any>} */
export function advise(position, budget) {
  const { game, words, mass } = position;
  const [candidates, also_fit] = [position.likeliestFirst(position.answers), position.alsoFit()];
  const plan = position.over ? null : advisedPlan(position, budget);
  const guess = plan?.root.guess ?? null;
  const fixed = guess !== null && guess === position.forced;
  const { notices = [], ...verdict } = plan ? judged(position, plan) : ended(position);
  return {
    guess,
    proven: false,
    turn: position.history.length + Number(!position.over),
    remaining: candidates.length,
    bits: entropy(candidates.map((word) => game.units.get(word))),
    candidates,
    likelihoods: candidates.map((word) => game.units.get(word) / mass),
    also_fit,
    widened: position.widened,
    spellings: words.spellings([guess, ...candidates, ...also_fit]),
    notices: [...position.notices, ...openingNotices(position), ...notices, ...(canSearch() ? [] : [NO_ENGINE])],
    total: null,
    lower_bound: null,
    expected: null,
    worst: null,
    finish: [],
    win_chance: null,
    past_summary: game.pastSummary,
    opener: game.opening.join() || null,
    objective: game.objective,
    fixed,
    replaced: position.replaced,
    misses: null,
    missed: [],
    ...verdict,
    ...(fixed && { verdict: "fixed opening" }),
  };
}

/** @returns {Record<string, any>} */
function ended({ won }) {
  const ending = won
    ? { status: "solved", verdict: "solved", total: 0 }
    : { status: "lost", verdict: "out of guesses" };
  return { ...ending, source: "history", win_chance: Number(won) };
}

/** @returns {Record<string, any>} How sure the plan is, and the figures that come from playing every answer down it. */
function judged(position, { status, root, proven = false, source = "search", isGamble }) {
  const { game, mass, turnsLeft } = position;
  const { wins, total, missed, late } = tally(position, root);
  const odds = { status, proven, source, win_chance: (mass - late) / mass, misses: late * game.unit, missed };
  const figures = {
    total: total * game.unit,
    expected: total / mass,
    worst: wins.length,
    finish: wins.map((units) => units / mass),
  };
  const scope = proven ? "" : position.fixed.length ? " for this opening" : " for this opener";
  if (isGamble) {
    const turns = turnsLeft === 1 ? "the last guess" : `the ${turnsLeft} guesses left`;
    return {
      ...odds,
      ...(game.objective === "wins" ? figures : { status: "infeasible" }),
      verdict: status === "optimal" ? `wins most often${scope}` : "the most wins found so far",
      notices: [`A win cannot be guaranteed in ${turns}${position.fixed.length ? " with this opening" : ""}.`],
    };
  }
  if (status === "optimal") {
    const notices = proven || position.fixed.length ? [] : ["No other opener was searched, so a better one may exist."];
    return { ...odds, ...figures, verdict: `optimal${scope}`, lower_bound: proven ? figures.total : null, notices };
  }
  if (status === "unproven")
    return { ...odds, ...figures, verdict: source === "tree" ? "from the tree, not proven" : "greedy, not proven" };
  const notices = ["The search ran out of time, so this is the best guess so far. A longer search may beat it."];
  return { ...odds, ...figures, verdict: "best so far, not proven", notices };
}

/** @param {Position} position */
function openingNotices(position) {
  const { game, words, history, answers, departure, replaced, forced } = position;
  const hasLeft = !position.over && departure >= 0 && history.length <= game.opening.length;
  return [
    hasLeft &&
      `Guess ${departure + 1} was not ${words.capitals(game.opening[departure])}, so the opening is no longer followed.`,
    replaced &&
      `${words.capitals(replaced)} is not allowed: ${position.forbids(replaced)}. Another guess takes its turn.`,
    forced &&
      answers.length === 1 &&
      answers[0] !== forced &&
      `${words.capitals(answers[0])} is the one answer left: to win sooner, leave the opening.`,
  ].filter(Boolean);
}

/** @type {(position: Position, root: import("./game.js").Node) => Record<string, any>[]} Likeliest first. */
export function branchesOf(position, { guess, children }) {
  const later = position.after(guess);
  const branches = [...position.words.groups(guess, position.answers)].map(([colours, group]) => ({
    colours,
    count: group.length,
    probability: position.weigh(group) / position.mass,
    follow_up: children.get(colours)?.guess ?? null,
    expected: isWin(colours) ? 0 : tally(later.get(colours), children.get(colours)).total / position.weigh(group),
    answers: position.likeliestFirst(group),
  }));
  return branches.sort(
    (one, other) => other.probability - one.probability || alphabetically(one.colours, other.colours),
  );
}

/** The branches of any legal guess, followed up by best play. */
export function explain(position, guess, budget) {
  checkGuess(position.game, position.history, guess);
  const plan = planAfter(position, guess, budget);
  const branches = branchesOf(position, plan.root ?? planAfter(position, guess, budget, "wins").root);
  const shown = [guess, ...position.answers, ...branches.map((branch) => branch.follow_up)];
  return { guess, status: plan.status, branches, spellings: position.words.spellings(shown) };
}

/** The `count` best guesses, each followed by best play. Among ties `first` leads. */
export function alternatives(asked, count, first, budget) {
  const position = asked.under({ opening: [], strategy: null });
  const { game, words, mass } = position;
  const { pairs, notices = [] } = ranking(position, count, budget.share(0.8));
  const costs = pairs.map(([guess, total, missed = 0]) => ({ guess, total, missed }));
  const merit = ({ missed, total }) => (missed ? [missed, 0] : [0, total]);
  const behind = (one, other) => merit(one)[0] - merit(other)[0] || merit(one)[1] - merit(other)[1];
  const isFirst = ({ guess }) => Number(guess === first);
  costs.sort((one, other) => behind(one, other) || isFirst(other) - isFirst(one) || one.total - other.total);
  const guesses = costs.slice(0, count).map((cost) => {
    const { guess, total, missed } = cost;
    const sizes = [...words.groups(guess, position.answers).values()].map((group) => group.length);
    const isRanked = total !== null;
    const plan =
      isRanked && position.history.length > 0 && planAfter(position, guess, budget, missed ? "wins" : "total");
    return {
      guess,
      rank: isRanked ? costs.findIndex((other) => !behind(other, cost)) + 1 : null,
      tied: isRanked && costs.some((other) => other !== cost && !behind(other, cost)),
      total: isRanked ? total * game.unit : null,
      expected: isRanked ? total / mass : null,
      worst: plan && plan.status === "optimal" ? tally(position, plan.root).wins.length : null,
      bits: bitsOf(position, guess),
      largest_group: Math.max(...sizes),
      can_win: position.answers.includes(guess),
      misses: isRanked ? missed * game.unit : null,
      win_chance: isRanked ? (mass - missed) / mass : null,
    };
  });
  const more_tied = costs.slice(count).filter((cost) => cost.total !== null && !behind(cost, costs[count - 1])).length;
  if (asked.fixed.length) notices.push("The ranking is free of the opening: each guess is followed by best play.");
  return { guesses, more_tied, spellings: words.spellings(guesses.map(({ guess }) => guess)), notices };
}

/** @returns {{pairs: any[][], notices?: string[]}} Each guess with its total and its misses. */
function ranking(position, count, budget) {
  const { game, answers, mass } = position;
  if (!position.history.length && game.ranking) return { pairs: game.ranking };
  if (answers.length <= Math.min(2, position.turnsLeft))
    return { pairs: answers.map((word) => [word, 2 * mass - game.units.get(word)]) };
  // To rank the openers of a long list takes minutes, which would only drain a battery.
  let found = position.history.length || answers.length < 500 ? rank(position, budget, "total", count) : null;
  if (found?.complete && !found.guesses.length) found = rank(position, budget, "wins", count);
  if (!found?.guesses.length) {
    const notices = ["These are informative answers, unranked: none was solved."];
    return { pairs: informative(position).map((word) => [word, null]), notices };
  }
  const doubt =
    "The ranking ran out of time: these guesses are in their true order, but better guesses may be missing.";
  return { pairs: found.guesses, notices: found.complete ? [] : [doubt] };
}

/** Help that stops short of the word. Each level adds to the one before. */
export function hint(position, level, budget) {
  if (position.over) throw new Refusal("The game is over, so there is nothing to hint at.");
  const { words, answers } = position;
  const tiles = level > 1 ? words.tiles(advisedPlan(position, budget).root.guess) : null;
  const letter = tiles && worthTrying(position, tiles);
  const letters = level > 2 ? tiles.toSorted(alphabetically) : null;
  const text = [
    `${counted(answers.length, "answer is", "answers are")} left.`,
    letter && `Try a word with ${words.capitals(letter)}.`,
    letters && `The letters to play, in alphabetical order: ${letters.map((each) => words.capitals(each)).join(" ")}.`,
  ];
  return { letter, letters, text: text.filter(Boolean).join(" "), notices: position.notices };
}

/** A letter that has not been played, or else has not been green; of those, the likeliest to be in the answer. */
function worthTrying(position, letters) {
  const { words, history, answers } = position;
  const clues = history.flatMap(([guess, colours]) =>
    words.tiles(guess).map((letter, place) => [letter, colours[place]]),
  );
  const staleness = (letter) =>
    Math.max(0, ...clues.filter(([each]) => each === letter).map(([, colour]) => (colour === "G" ? 2 : 1)));
  const chance = (letter) => position.weigh(answers.filter((word) => words.tiles(word).includes(letter)));
  return letters.toSorted((a, b) => staleness(a) - staleness(b) || chance(b) - chance(a) || alphabetically(a, b))[0];
}
