// @ts-check
// Review a game: what each guess cost, and what its colours gave or took. The twin of optimal/coach/review.py, whose
// heading and that of values.py define the figures.

import { count, percent } from "../format.js";
import { isWin, MAX_DEPTH } from "../rules.js";
import { advisedPlan } from "./advice.js";
import { sum } from "./game.js";
import { bestPlan, planAfter, tally } from "./plans.js";
import { locate } from "./position.js";

const SQUARES = { B: "⬛", Y: "🟨", G: "🟩" };

const skillOf = (loss) => (loss <= 0 ? 100 : Math.max(0, Math.min(99, Math.floor(100.5 - 100 * loss))));

function luckWords(luck) {
  if (Math.abs(luck) < 0.15) return "as expected";
  return `${Math.abs(luck) >= 0.5 - 1e-9 ? "very " : ""}${luck < 0 ? "lucky" : "unlucky"}`;
}

/**
 * The total that a guess reaches with best play, or with null the advised guess. Where no win can be guaranteed it is
 * `overtime`: the total is then that of a game which goes on, and `wins` the most that can be won in time.
 */
function value(position, guess, budget) {
  const plan = (from, objective, first = guess) =>
    first ? planAfter(from, first, budget.share(0.7), objective) : bestPlan(from, budget.share(0.7), objective);
  const safe = position.turnsLeft > 0 ? plan(position, "total") : null;
  const overtime = !safe?.root;
  const gamble = overtime && position.turnsLeft > 0 && plan(position, "wins");
  const unlimited = position.under({ depth: MAX_DEPTH, strategy: null });
  const { root, status, proven } = overtime ? plan(unlimited, "total", gamble ? gamble.root.guess : guess) : safe;
  const { total, late } = tally(position, root);
  const wins = position.mass - (gamble ? tally(position, gamble.root).late : late);
  const exact = status === "optimal" && (!gamble || gamble.status === "optimal");
  return { guess: root.guess, total, wins, overtime, exact, proven };
}

/** A guess beside the best one. The loss is in units, summed over the answers. */
function judge(position, guess, colours, budget) {
  let best = value(position, position.forced === guess ? guess : null, budget.share(0.6));
  // A word that the lists said could not win is never held against the player who won with it.
  const isFree = guess === best.guess || (isWin(colours) && !position.answers.includes(guess));
  const played = isFree ? best : value(position, guess, budget);
  const isBetter = !played.overtime && played.total < best.total && !position.forced;
  if (isBetter && !best.proven && position.words.has(guess)) best = { ...played, exact: best.exact && played.exact };
  const exact = best.exact && played.exact;
  let loss = played.total - best.total;
  if (played.overtime) loss = best.overtime ? best.wins - played.wins : Math.max(loss, position.mass - played.wins);
  return { best, played, exact, loss: exact ? loss : Math.max(0, loss) };
}

/** `answer` is the one to the game, if it is known. The opening is taken as given, as far as it was played. */
export function review(asked, rows, answer, budget) {
  const { departure } = locate(asked, rows, answer);
  const opening = departure < 0 ? asked.opening : asked.opening.slice(0, departure);
  const strategy = departure < 0 && asked.strategy?.status === "optimal" ? asked.strategy : null;
  const game = { ...asked, opening, strategy };
  const end = locate(game, rows, answer);
  const left = end.won ? { total: 0, exact: true } : value(end, null, budget.share(0.3));
  const score = rows.length + left.total / end.mass;
  // Last move first: late moves are cheap, so they are exact before a poor opener can use up the time.
  const moves = [];
  let [ahead, after, isProven] = [left.total / end.mass, end, false];
  for (const [turn, [guess, colours]] of [...rows.entries()].reverse()) {
    const position = locate(game, rows.slice(0, turn));
    const verdict = judge(position, guess, colours, budget.share(turn ? 0.5 : 0.9));
    const before = verdict.best.total / position.mass;
    moves.unshift(describeMove(position, after, verdict, 1 + ahead - before));
    [ahead, after, isProven] = [before, position, verdict.best.proven];
  }
  const outcome = end.won ? "won" : end.over ? "lost" : "unfinished";
  const blamed = outcome === "lost" && !end.widened ? blame(moves) : null;
  for (const move of moves) Object.assign(move, { skill: skillOf(move.loss), luck_words: luckWords(move.luck) });
  const [loss, exact] = [sum(moves.map((move) => move.loss)), left.exact && moves.every((move) => move.exact)];
  const secret = end.won ? rows.at(-1)[0] : answer;
  const playthrough = secret && playThrough(game, moves[0].best, secret, budget);
  const found = {
    moves,
    outcome,
    answer: secret,
    playthrough: playthrough?.guesses ?? null,
    score,
    par: ahead,
    loss,
    luck: score - ahead - loss,
    skill: skillOf(sum(moves.map((move) => Math.max(0, move.loss))) / moves.length),
    luck_words: luckWords(score - ahead - loss),
    exact,
    blamed,
    mode: game.mode,
    max_depth: game.depth,
    spellings: game.words.spellings([playthrough?.guesses, moves.map((move) => [move.guess, move.best])].flat(2)),
  };
  const doubt = playthrough?.exact === false && "The playthrough is the best play found, and is not proven.";
  return { ...found, share: shareText(found), notices: [...end.notices, ...notices(game, found, isProven), doubt] };
}

function describeMove(position, after, { best, played, exact, loss }, change) {
  const { mass, game } = position;
  const [guess, colours] = after.history.at(-1);
  const move = {
    guess,
    colours,
    remaining: position.answers.length,
    consistent: isWin(colours) || position.answers.includes(guess),
    remaining_after: after.answers.length,
    best: best.guess,
    as_good: guess === best.guess || (exact && loss <= 0),
    total: played.total * game.unit,
    loss: loss / mass,
    luck: change - loss / mass,
    exact,
    forfeits: played.overtime && !best.overtime,
    guaranteed: !best.overtime,
    fixed: guess === position.forced,
  };
  const odds = move.as_good ? "" : ` (wins ${percent(played.wins / mass)}, not ${percent(best.wins / mass)})`;
  const notes = [
    move.fixed && "fixed opening",
    position.replaced && `in place of ${position.replaced}, which the clues forbade`,
    isWin(colours) && !position.answers.includes(guess) && "won with an unlisted answer",
    loss < 0 && "beats every listed guess",
    move.forfeits && `gave up a guaranteed win${odds}`,
    !move.guaranteed && `no win was guaranteed${odds}`,
    position.widened && "wider list",
  ];
  return { ...move, notes: notes.filter(Boolean) };
}

/** Charge the bad luck that ended a lost game to the guess that left it to luck, and give that guess's number. */
function blame(moves) {
  const turn = moves.findLastIndex((move) => move.forfeits);
  if (turn < 0) return null;
  const charge = sum(moves.slice(turn).map((move) => move.luck));
  if (charge > 0) {
    for (const move of moves.slice(turn)) move.luck = 0;
    moves[turn].loss += charge;
  }
  return turn + 1;
}

/** Follow the advice until it wins or runs out of guesses. */
function playThrough(game, opener, answer, budget) {
  const [rows, plans] = [[], []];
  for (let guess = opener; ; guess = plans.at(-1).root.guess) {
    rows.push([guess, game.words.score(guess, answer)]);
    const position = locate(game, [...rows], answer);
    if (position.over)
      return { guesses: rows.map(([word]) => word), exact: plans.every(({ status }) => status === "optimal") };
    plans.push(advisedPlan(position, budget.share(0.5)));
  }
}

function notices({ words, opening }, { moves, blamed, exact }, isProven) {
  const forfeit = ({ guess, best }, turn) =>
    `Guess ${turn}, ${words.capitals(guess)}, gave up the win that ${words.capitals(best)} guaranteed` +
    (turn === blamed ? ", so what followed counts as its loss." : ".");
  return [
    opening.length > 0 &&
      `The opening ${opening.map((word) => words.capitals(word))} is taken as given: it has no loss, and par includes it.`,
    ...moves.map((move, turn) => move.forfeits && forfeit(move, turn + 1)),
    moves.some((move) => !move.guaranteed) &&
      "Where no win can be guaranteed, the loss is the chance of winning that a guess gave up.",
    !isProven &&
      !opening.length &&
      `Par is that of ${words.capitals(moves[0].best)}, the best opener known for this game.`,
    !exact && "Not every search was exhaustive, so some figures are estimates.",
  ];
}

/** A text that gives away no more of the answer than the game's own grid. */
function shareText({ moves, outcome, max_depth, mode, skill, luck_words }) {
  const turns = { won: moves.length, lost: "X" }[outcome] ?? "?";
  const line = (move) =>
    `${[...move.colours].map((colour) => SQUARES[colour]).join("")} skill ${move.skill}, ${move.luck_words}` +
    (isWin(move.colours) ? "" : `, ${count(move.remaining_after)} left`);
  const title = `Review ${turns}/${max_depth}${mode === "normal" ? "" : "*"}: skill ${skill}, ${luck_words}`;
  return [title, ...moves.map(line)].join("\n");
}
