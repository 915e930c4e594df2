// @ts-check
// Strategies from a position: the stored tree's, the engine's, or where neither has one in time, a greedy one.

import { nodeAt, sum } from "./game.js";
import { entropy } from "./position.js";
import { search } from "./searches.js";

/** @typedef {import("./game.js").Node} Node */
/** @typedef {import("./position.js").Position} Position */
/**
 * @typedef {object} Plan
 * @property {string} status optimal, bounded (the time ran out), unproven (nothing was searched) or infeasible.
 * @property {Node | null} root Null only if it is infeasible: no win can be guaranteed.
 * @property {boolean} [proven] Whether no other guess is better, and not only no other play after this one.
 * @property {string} [source] tree, search or greedy.
 */

/** @type {Plan} */
const INFEASIBLE = { status: "infeasible", root: null };
const GREEDY_TRIES = 60;

/** The time that a request may take. */
export class Budget {
  constructor(seconds) {
    this.end = performance.now() + 1000 * seconds;
  }

  get seconds() {
    return Math.max(0, (this.end - performance.now()) / 1000);
  }

  share(fraction) {
    return new Budget(this.seconds * fraction);
  }
}

/**
 * What a tree makes of a position's answers: those won on each turn, their weights, the total of guesses and the
 * weight that is not won in time.
 * @param {Position} position
 * @param {Node} root
 */
export function tally(position, root) {
  /** @type {string[][]} */
  const won = [];
  function visit({ guess, children }, answers, turn) {
    won[turn] ??= [];
    for (const [colours, group] of position.words.groups(guess, answers)) {
      if (group[0] === guess) won[turn].push(guess);
      else visit(children.get(colours), group, turn + 1);
    }
  }
  visit(root, position.answers, 0);
  const wins = won.map((words) => position.weigh(words));
  const missed = won.slice(Math.max(0, position.turnsLeft)).flat().sort();
  return { won, wins, total: sum(wins.map((units, turn) => units * (turn + 1))), missed, late: position.weigh(missed) };
}

/**
 * Every part of an optimal tree is optimal for its own position, but its opening may have been given.
 * @type {(position: Position, objective: string) => Plan | null}
 */
function storedPlan(position, objective) {
  const { strategy } = position.game;
  const root = nodeAt(strategy?.root, position.history);
  if (!root) return null;
  if (strategy.status !== "optimal") return { status: "unproven", root, source: "tree" };
  if (objective === "total" && strategy.objective === "wins" && tally(position, root).late) return INFEASIBLE;
  const proven = strategy.all_openers || (position.history.length > 0 && !position.fixed.length);
  return { status: "optimal", root, proven, source: "tree" };
}

/**
 * The best guess and its tree, as far as the opening leaves a choice. At the start, only the best known opener is
 * searched, unless it cannot win.
 * @type {(position: Position, budget: Budget, objective?: string) => Plan}
 */
export function bestPlan(position, budget, objective = "total") {
  const stored = storedPlan(position, objective);
  if (stored) return stored;
  if (position.forced) return planAfter(position, position.forced, budget, objective);
  const opener = position.history.length === 0 && position.game.opener;
  const usual = opener && planAfter(position, opener, budget, objective);
  if (usual && usual.status !== "infeasible") return usual;
  const plan = orGreedy(position, null, search(position, budget, objective, null));
  if (!position.fixed.length || !plan.root) return { ...plan, proven: plan.status === "optimal" };
  // The clues forbid this turn's word, but a later one binds. The free choice may not be the best under that.
  const kept = planAfter(position, plan.root.guess, budget, objective);
  return kept.status === "optimal" ? { ...kept, status: "bounded" } : kept;
}

/**
 * This guess, what is left of the opening, and then best play.
 * @type {(position: Position, guess: string, budget: Budget, objective?: string) => Plan}
 */
export function planAfter(position, guess, budget, objective = "total") {
  const isStored = nodeAt(position.game.strategy?.root, position.history)?.guess === guess;
  const stored = isStored && storedPlan(position, objective);
  if (stored) return stored;
  const leavesOpening = position.forced && position.forced !== guess;
  if (position.fixed.length < 2 || leavesOpening)
    return orGreedy(position, guess, search(position, budget, objective, guess));
  const plans = [...position.after(guess)].map(([colours, next]) => ({
    colours,
    ...bestPlan(next, budget, objective),
  }));
  if (plans.some(({ root }) => !root) || (objective === "total" && position.turnsLeft < 1)) return INFEASIBLE;
  const { status, source } = plans.find((plan) => plan.status !== "optimal") ?? { status: "optimal", source: "search" };
  return { status, source, root: { guess, children: new Map(plans.map(({ colours, root }) => [colours, root])) } };
}

/** @type {(position: Position, guess: string | null, found: Plan | null) => Plan} */
function orGreedy(position, guess, found) {
  if (found?.root || found?.status === "infeasible") return { ...found, source: "search" };
  const root = greedyTree(position, guess);
  if (found) return { ...found, root, source: "search" };
  const isGuided = nodeAt(position.game.guide, position.history)?.guess === root.guess;
  return { status: "unproven", root, source: isGuided ? "tree" : "greedy" };
}

/**
 * A tree that takes no search, and may pass the depth limit: the opening's word, the exported tree's, or else the
 * most informative of the likeliest answers.
 * @type {(position: Position, first?: string | null) => Node}
 */
function greedyTree(position, first = null) {
  const guided = position.answers.length > 2 && nodeAt(position.game.guide, position.history)?.guess;
  const guess = first ?? position.forced ?? (guided && !position.forbids(guided) ? guided : informative(position)[0]);
  return { guess, children: new Map([...position.after(guess)].map(([colours, next]) => [colours, greedyTree(next)])) };
}

/** The information that a guess's colours give. */
export const bitsOf = (position, guess) =>
  entropy([...position.words.groups(guess, position.answers).values()].map((group) => position.weigh(group)));

/** Some of the answers left, the most informative first. Those with no letter twice are tried before the others. */
export function informative(position) {
  const answers = position.likeliestFirst(position.answers);
  if (answers.length <= 2) return answers;
  const variety = (word) => new Set(position.words.tiles(word)).size;
  const tried =
    answers.length > GREEDY_TRIES ? answers.toSorted((one, other) => variety(other) - variety(one)) : answers;
  const bits = new Map(tried.slice(0, GREEDY_TRIES).map((word) => [word, bitsOf(position, word)]));
  return [...bits.keys()].sort((one, other) => bits.get(other) - bits.get(one));
}
