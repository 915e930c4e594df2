// A tree in the browser: its advice, in the form that the server gives. It looks up, and never searches.

import { split } from "./catalog.js";
import { isWin } from "./lines.js";

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Colour a guess: greens first, then yellows from the left while the answer has the letter to spare. */
function score(guess, answer) {
  const spare = answer.filter((letter, place) => letter !== guess[place]);
  const colour = (letter, place) =>
    letter === answer[place] ? "G" : spare.includes(letter) && spare.splice(spare.indexOf(letter), 1) ? "Y" : "B";
  return guess.map(colour).join("");
}

/** `data` is what the export wrote into the page. */
export function readStrategy(data) {
  const [answers, others, guesses] = [data.answers, data.others, data.guesses].map(
    (text) => text.match(/[^ ]+/g) ?? [],
  );
  const weights = new Map(answers.map((word, index) => [word, data.weights?.[index] ?? 1]));
  const weigh = (words) => sum(words.map((word) => weights.get(word)));
  const known = new Map();
  const tilesOf = (word) => known.get(word) ?? known.set(word, split(word, data.list)).get(word);
  const colouring = (guess, word) => score(tilesOf(guess), tilesOf(word));
  const fitting = (words, rows) =>
    words.filter((word) => rows.every(([guess, colours]) => colouring(guess, word) === colours));

  // Each position's words are sought among those of the one before, which was usually asked about last.
  const trail = [];
  function othersFitting(rows) {
    let words = others;
    for (const [turn, row] of rows.entries()) {
      if (trail[turn]?.row !== row.join())
        trail.splice(turn, Infinity, { row: row.join(), words: fitting(words, [row]) });
      words = trail[turn].words;
    }
    return words;
  }

  function groups(guess, words) {
    const found = new Map();
    for (const word of words) {
      const colours = colouring(guess, word);
      found.get(colours)?.push(word) ?? found.set(colours, [word]);
    }
    return [...found].sort(([one], [other]) => (one < other ? -1 : 1));
  }

  /** Parents come first among the guesses, and siblings in the order of their colours. */
  function grow(words, upcoming) {
    const guess = upcoming.next().value;
    const branches = groups(guess, words).filter(([colours]) => !isWin(colours));
    return { guess, words, children: new Map(branches.map(([colours, group]) => [colours, grow(group, upcoming)])) };
  }

  /** The weight won with this guess, with the one after it, and so on. */
  function wins({ guess, words, children }, turn = 0, found = []) {
    found[turn] = (found[turn] ?? 0) + (words.includes(guess) ? weights.get(guess) : 0);
    children.forEach((child) => wins(child, turn + 1, found));
    return found;
  }

  const root = grow(answers, guesses.values());
  const nodeAt = (rows) =>
    rows.reduce((node, [guess, colours]) => (node?.guess === guess ? node.children.get(colours) : undefined), root);

  /** What is known of any position. `node` is missing off the tree. */
  function position(rows) {
    const node = nodeAt(rows);
    const candidates = (node?.words ?? fitting(answers, rows)).toSorted((a, b) => weights.get(b) - weights.get(a));
    const mass = weigh(candidates);
    const finish = node ? wins(node).map((weight) => weight / mass) : [];
    const beyond = finish.slice(data.max_depth - rows.length);
    return {
      guess: node?.guess ?? null,
      turn: rows.length + 1,
      remaining: candidates.length,
      candidates,
      likelihoods: candidates.map((word) => weights.get(word) / mass),
      also_fit: othersFitting(rows),
      spellings: data.accented,
      finish,
      expected: sum(finish.map((chance, turn) => chance * (turn + 1))),
      worst: finish.length,
      win_chance: 1 - sum(beyond),
    };
  }

  /** The branches of any guess. Only the tree's own has follow-ups. */
  function explain(rows, guess) {
    const node = nodeAt(rows);
    const branches = groups(guess, node?.words ?? fitting(answers, rows)).map(([colours, group]) => ({
      colours,
      count: group.length,
      follow_up: nodeAt([...rows, [guess, colours]])?.guess,
    }));
    return { guess, branches, spellings: data.accented };
  }

  const fits = (rows) =>
    [answers, others, rows.filter(([, colours]) => isWin(colours)).map(([guess]) => guess)].some(
      (words) => fitting(words, rows).length,
    );
  const isWord = (word) => weights.has(word) || others.includes(word);
  return { position, explain, fits, isWord, guessAfter: (rows) => nodeAt(rows)?.guess };
}
