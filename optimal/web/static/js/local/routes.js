// @ts-check
// The server's routes, answered in the browser. Each takes the library and the request's fields.

import { badRow, quote, Refusal } from "../errors.js";
import { advise, advisedPlan, alternatives, branchesOf, explain, hint } from "./advice.js";
import { DAY, daysBetween } from "./daily.js";
import { nodeAt } from "./game.js";
import { readList } from "./lists.js";
import { readHistory, readPaste, readPlayed } from "./paste.js";
import { Budget, tally } from "./plans.js";
import { locate, Position } from "./position.js";
import { review } from "./review.js";

const [ADVICE_SECONDS, REVIEW_SECONDS] = [10, 30];
const REMOVED_DAYS = 30;
const budgetOf = ({ time_limit }, usual = ADVICE_SECONDS) => new Budget(time_limit ?? usual);

function positionOf(library, query) {
  const game = library.game(query);
  return locate(game, readHistory(game.words, query.history ?? []));
}

function catalog(library) {
  const { data, daily, kept } = library;
  const history = daily?.history(library.own());
  const today = daily && {
    answers: daily.weigh(history).size,
    past: { summary: daily.summary(history), own: library.own() },
  };
  const added = Object.values(kept.lists);
  return {
    in_browser: true,
    views: ["board", "tree", "review"],
    start: data.start,
    lists: [{ ...data.list, ...today }, ...added.filter(({ removed }) => !removed).map(({ list }) => list)],
    removed_lists: Object.fromEntries(added.filter(({ removed }) => removed).map(({ list }) => [list.id, list.label])),
    trees: [],
    strategies: ["optimal"],
    max_list_bytes: 2 ** 20,
  };
}

function treeNode(library, query) {
  const game = library.game(query);
  const { words } = game;
  const { root, status } = game.strategy ?? advisedPlan(locate(game, []), budgetOf(query, REVIEW_SECONDS));
  const history = query.answer ? pathTo(game, root, query.answer) : readHistory(words, query.history ?? []);
  const node = nodeAt(root, history);
  if (!node) throw new Refusal("These rows leave the tree. Start again from its first guess.");
  const position = new Position(game, history, words.fitting([...game.units.keys()], history));
  const { won, total, missed } = tally(position, node);
  const [whole, branches] = [total + history.length * position.mass, branchesOf(position, node)];
  const played = [node.guess, ...history.map(([guess]) => guess), ...branches.map((branch) => branch.follow_up)];
  return {
    status,
    history,
    guess: node.guess,
    remaining: position.answers.length,
    total: whole * game.unit,
    average: whole / position.mass,
    distribution: [...history.map(() => 0), ...won.map((answers) => answers.length)],
    worst_words: won.at(-1).toSorted(),
    missed,
    branches,
    spellings: words.spellings([...played, ...position.answers]),
  };
}

function pathTo({ words, units }, root, text) {
  const [answer, history] = [words.requireWord(text), []];
  if (!units.has(answer)) throw new Refusal(`${quote(answer)} is not one of this tree's answers. Try another word.`);
  for (let node = root; node.guess !== answer; node = node.children.get(history.at(-1)[1]))
    history.push([node.guess, words.score(node.guess, answer)]);
  return history;
}

function reviewGame(library, query) {
  const { words } = library.game(query);
  const paste = readPaste(words, query.text);
  const { rows, answer } = readPlayed(words, paste, query.answer);
  const isLent = paste.mode && paste.mode !== "normal" && query.mode === "normal";
  const why = paste.whole ? `The link has mode=${paste.mode}` : "The grid is marked *";
  const past =
    words === library.exported && library.daily ? pastBefore(library, paste.puzzle, answer) : { notices: [] };
  const game = library.game({ ...query, mode: isLent ? paste.mode : query.mode }, past.history);
  const found = review(game, rows, answer, budgetOf(query, REVIEW_SECONDS));
  const lent = isLent && `${why}, so the game is reviewed in ${game.mode} mode.`;
  const notices = [paste.notices, lent, past.notices, game.pastSummary, found.notices];
  return { ...found, notices: notices.flat().filter(Boolean) };
}

/** The past as the player of this game knew it: up to the day of its share, or else without its own record. */
function pastBefore(library, puzzle, answer) {
  const [daily, own] = [library.daily, library.own()];
  const day = puzzle === null ? null : daily.dayOf(puzzle);
  const history = daily.history(own, day);
  const entry = history.findLast((each) => each.word === answer && own.includes(each));
  const isRecent = entry && !(daysBetween(entry.date, day ?? history.findLast(({ date }) => date).date) > 365);
  return {
    history: isRecent ? history.filter((each) => each !== entry) : history,
    notices: [
      day && `The share's number makes this the game of ${day}.`,
      isRecent && `${answer.toUpperCase()} is taken to be this game, so it does not count as past.`,
    ],
  };
}

function changePast(library, how, { word, date }) {
  const { daily, exported, kept } = library;
  const answer = { date, word: exported.requireWord(word) };
  if (!exported.has(answer.word))
    throw new Refusal(`${quote(word)} is not a word that the daily game accepts. Check the spelling.`);
  const { edits, ...change } = daily[how](kept.past, answer);
  library.kept = { ...kept, past: edits };
  return change;
}

function addList(library, { bytes, name, guesses }) {
  const { data, notices } = readList(bytes, name, guesses ? library.words(guesses).guesses : [], library.data.headers);
  const content = JSON.stringify([data.answers, data.units, data.unit, data.guesses]);
  const id = `own-${[...content].reduce((hash, mark) => (hash * 8191 + mark.codePointAt(0)) % (2 ** 39 - 7), 0).toString(16)}`;
  const others = catalog(library).lists.filter((list) => list.id !== id);
  let label = name;
  for (let number = 2; others.some((list) => list.label === label); number++) label = `${name} ${number}`;
  putList(library, id, { ...data, list: { ...data.list, id, label } });
  return { id, notices };
}

function putList(library, id, data) {
  const lists = Object.entries({ ...library.kept.lists, [id]: data });
  const isKept = ([, { removed }]) => !removed || Date.now() - removed < REMOVED_DAYS * DAY;
  library.kept = { ...library.kept, lists: Object.fromEntries(lists.filter(isKept)) };
  return null;
}

function explainGuess(library, query) {
  const position = positionOf(library, query);
  const guess = position.words.asWord(query.guess);
  if (!guess) throw badRow(position.history.length, `${quote(query.guess)} is not a word. Check it.`);
  return explain(position, guess, budgetOf(query));
}

/** @type {Record<string, (library: import("./library.js").Library, query: any) => any>} */
export const ROUTES = {
  catalog,
  next: (library, query) => advise(positionOf(library, query), budgetOf(query)),
  explain: explainGuess,
  alternatives: (library, query) =>
    alternatives(positionOf(library, query), query.count ?? 10, query.first, budgetOf(query, 5)),
  hint: (library, query) => hint(positionOf(library, query), query.level, budgetOf(query)),
  review: reviewGame,
  tree: treeNode,
  paste: (library, query) => readPaste(library.words(query.words), query.text),
  opening: (library, query) => ({ ...query, opener: library.game(query).opening.join() }),
  past: (library, query) => changePast(library, "add", query),
  "past/remove": (library, query) => changePast(library, "remove", query),
  lists: addList,
  "lists/ID": (library, { id }) => putList(library, id, { ...library.kept.lists[id], removed: Date.now() }),
  "lists/ID/restore": (library, { id }) => putList(library, id, { ...library.kept.lists[id], removed: undefined }),
};
