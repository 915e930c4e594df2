// @ts-check
// The rules of the game that the page, the one-file player's back end and its engine all use.

export const MODES = ["normal", "hard", "strict"];
export const OBJECTIVES = ["total", "wins"];
/** The highest depth limit, which also serves a game that goes on until it is won. */
export const MAX_DEPTH = 30;

export const isDepth = (value) => Number.isInteger(value) && value >= 1 && value <= MAX_DEPTH;
export const isWin = (colours) => /^G+$/.test(colours);
export const endsInWin = (history) => isWin(history.at(-1)?.[1] ?? "");

/**
 * The colours of a guess: greens first, then yellows from the left while the answer has the letter to spare.
 * @type {(guess: string[], answer: string[]) => string}
 */
export function score(guess, answer) {
  let [used, colours] = [0, ""];
  for (let place = 0; place < guess.length; place++) {
    let colour = guess[place] === answer[place] ? "G" : "B";
    for (let other = 0; colour === "B" && other < answer.length; other++) {
      if (answer[other] !== guess[place] || answer[other] === guess[other] || used & (1 << other)) continue;
      used |= 1 << other;
      colour = "Y";
    }
    colours += colour;
  }
  return colours;
}

/**
 * The answers that give the guess each colouring.
 * @type {(guess: string, answers: string[], tiles: (word: string) => string[]) => Map<string, string[]>}
 */
export function groupsOf(guess, answers, tiles) {
  const groups = new Map();
  for (const answer of answers) {
    const colours = score(tiles(guess), tiles(answer));
    if (groups.has(colours)) groups.get(colours).push(answer);
    else groups.set(colours, [answer]);
  }
  return groups;
}
