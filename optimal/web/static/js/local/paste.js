// @ts-check
// Typed or pasted rows: words, their colours, a share, or a link to the board. It reads the usual forms as
// optimal/game/paste.py does, and refuses what only that would make sense of.

import { badRow, quote, Refusal } from "../errors.js";
import { endsInWin, isWin, MODES } from "../rules.js";

const MARKS = { B: "Bb0.-_xX⬛⬜◼◻◾◽⚫⚪", Y: "Yy1🟨🟦🟪🟡🔵", G: "Gg2🟩🟧🟢🟠" };
const COLOUR = new Map(Object.entries(MARKS).flatMap(([colour, marks]) => [...marks].map((mark) => [mark, colour])));
const SQUARES = [...COLOUR.keys()].filter((mark) => mark > "z").join("");
const HEADER =
  /^.*?(?:(?<=\p{L}\s+#?)(\d{1,3}(?:[,.'\s]\d{3})|\d{1,4})\s+(?:🎉\s*)?)?(?<![\w/=+-])(\d{1,2}|[Xx])\/\d{1,2}(\*)?(?![\w/=+*-]).*$/mu;
const LINK = /\S*[?&](?:rows|game)=\S*/;

const mismatch = (grid, guesses, fix) =>
  new Refusal(`The grid has ${grid.length} rows, but the number of guesses is ${guesses.length}. ${fix}`);

function coloursIn(text, length) {
  const marks = [...text];
  return marks.length === length && marks.every((mark) => COLOUR.has(mark))
    ? marks.map((mark) => COLOUR.get(mark)).join("")
    : null;
}

/**
 * What a text says of a game. In `rows`, a guess or its colours may be null. `puzzle` and `lost` are a share's.
 * @param {import("./game.js").Words} words
 * @param {string} pasted
 */
export function readPaste(words, pasted) {
  const link = pasted.match(LINK) && new URLSearchParams(pasted.match(LINK)[0].split("?").at(-1));
  const linked =
    link && (link.get(link.get("view") === "review" ? "game" : "rows") ?? link.get("game") ?? link.get("rows"));
  const text = (linked ?? pasted).replace(/[\u200b\u200e\u200f\u2060\ufeff]|\ufe0e|\ufe0f/g, "");
  const header = words.list.symbols.includes("/") ? null : text.match(HEADER);
  const [tokens, skipped] = scan(words, text.replace(header?.[0] ?? "", ""), Boolean(header));
  const answer = link?.get("answer");
  return {
    rows: paired(tokens),
    mode: MODES.find((mode) => mode === link?.get("mode")) ?? (header?.[3] ? "hard" : null),
    answer: answer ? words.requireWord(answer) : null,
    whole: Boolean(link),
    puzzle: header?.[1] ? Number(header[1].replace(/\D/g, "")) : null,
    lost: /x/i.test(header?.[2] ?? ""),
    notices: skipped.length ? [`Skipped ${skipped.slice(0, 8).map(quote).join(", ")}, as no guess or colours.`] : [],
  };
}

/** The words and the colours, and the lines of a share that are only chatter. Typed rows may have none. */
function scan(words, text, hasHeader) {
  const { length, symbols } = words.list;
  const gaps = [...",;|"].filter((mark) => !symbols.includes(mark)).join("");
  const word = `[^\\s${gaps}${SQUARES}]+`;
  const part = new RegExp(`${word}:[${SQUARES}]+|(?:[${SQUARES}] ?){1,${length}}|${word}`, "gu");
  const isShare = hasHeader || new RegExp(`(?<![:${SQUARES}])[${SQUARES}]{2}`, "u").test(text);
  const [tokens, skipped] = [[], []];
  for (const line of text.split(/[\r\n]+/)) {
    const parts = line.match(part) ?? [];
    const found = parts.map((each) => token(words, each.replaceAll(" ", "")));
    const unread = found.indexOf(null);
    const hasSquares = [...line].some((mark) => SQUARES.includes(mark));
    if (unread < 0) tokens.push(...found);
    else if (isShare && !hasSquares) skipped.push(line.trim());
    else {
      const row = [...tokens, ...found.slice(0, unread)].filter(([guess]) => guess).length;
      const example = `${words.guesses[0]}:${"BY".padEnd(length, "B")}`;
      const problem = `${quote(parts[unread])} is no word of ${length} letters, nor its colours.`;
      throw badRow(row, `${problem} Write each row as in ${example}.`);
    }
  }
  return [tokens, skipped];
}

/** A guess and its colours, either of which may be null; or null if the text is neither. */
function token(words, text) {
  const [first, second, ...rest] = text.split(":");
  const [guess, colours] = [words.asWord(first), coloursIn(second ?? first, words.list.length)];
  if (second !== undefined) return guess && colours && !rest.length ? [guess, colours] : null;
  if (colours && !words.has(guess)) return [null, colours];
  return guess ? [guess, null] : null;
}

/** Loose colours go to the loose words in order. A winning row may lack its word, and the last words their colours. */
function paired(tokens) {
  const grid = tokens.filter(([guess]) => !guess).map(([, colours]) => colours);
  const guesses = tokens.filter(([guess]) => guess);
  const lacking = guesses.filter(([, colours]) => !colours).length;
  const kinds = tokens.map(([guess, colours]) => (guess && colours ? "R" : guess ? "W" : "C")).join("");
  const fits = grid.length === lacking || (grid.length === lacking + 1 && isWin(grid.at(-1)));
  if (!fits && guesses.length && !/^(R|WC)*W*$|^[RW]*$/.test(kinds))
    throw mismatch(grid, guesses, "Give one guess for each row.");
  return [
    ...guesses.map(([guess, colours]) => [guess, colours ?? grid.shift() ?? null]),
    ...grid.map((colours) => [null, colours]),
  ];
}

/**
 * Rows that must each be whole, from texts such as "salet:BYBBB" or from pairs.
 * @returns {import("./game.js").Row[]}
 */
export function readHistory(words, items) {
  const lines = [items].flat().map((item) => [item].flat().join(":"));
  return readPaste(words, lines.join("\n")).rows.map(([guess, colours], row) => {
    if (guess && colours) return [guess, colours];
    const problem = guess ? `${quote(guess)} has no colours` : `the colours ${colours} have no guess`;
    throw badRow(row, `${problem}. Write GUESS:COLOURS.`);
  });
}

/** A played game's whole rows, and its answer. Missing colours come from the answer, which may be the last guess. */
export function readPlayed(words, paste, given) {
  const guesses = paste.rows.map(([guess]) => guess).filter(Boolean);
  const isBare = paste.rows.every(([, colours]) => !colours);
  if (!guesses.length) throw new Refusal("There are no guesses to review. Give the words that were played.");
  const told = given ? words.requireWord(given) : paste.answer;
  if (told && !words.has(told) && !words.newer.has(told) && (words.data.bundled || !guesses.includes(told)))
    throw new Refusal(`${words.capitals(told)} is not in the word list. Check the spelling of the answer.`);
  if (isBare && paste.lost && !told) throw new Refusal("The share says that the game was lost. Give its answer.");
  const answer = told ?? (isBare ? guesses.at(-1) : null);
  const rows = paste.rows.map(([word, colours], row) => {
    const guess = word ?? answer;
    if (!guess) throw mismatch(paste.rows, guesses, "Give the answer too.");
    if (!answer && !colours) throw badRow(row, `${guess} has no colours. Write ${guess}:COLOURS, or give the answer.`);
    const right = answer ? words.score(guess, answer) : colours;
    if (colours && colours !== right)
      throw badRow(row, `${guess} against ${answer} gives ${right}, not ${colours}. Check the colours and the answer.`);
    return [guess, right];
  });
  return { rows, answer: answer ?? (endsInWin(rows) ? rows.at(-1)[0] : null) };
}
