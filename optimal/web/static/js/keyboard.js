// The on-screen keyboard, laid out for the game's alphabet.

import { byId, changed, h, icon } from "./dom.js";
import { alphabet, capital, COLOUR_NAMES } from "./words.js";

const QWERTY = ["qwertyuiop", "asdfghjkl", "zxcvbnm"].map((row) => [...row]);
const MOST_KEYS = 400;
const ROWS_IN_VIEW = 4;
const keyboard = byId("keyboard");

/** Rows of letters. The last has room for Enter and Backspace. */
function layout() {
  const letters = [...alphabet().keys()];
  const others = letters.filter((letter) => !/^[a-z]$/.test(letter)).slice(0, MOST_KEYS);
  const isLatin = letters.some((letter) => /^[a-z]$/.test(letter));
  const digits = others.filter((letter) => /^\d$/.test(letter));
  const rest = others.filter((letter) => !digits.includes(letter));
  const last = isLatin ? QWERTY : [rest.splice(-7)];
  const width = Math.ceil(rest.length / Math.ceil(rest.length / 10));
  const rows = digits.length ? [digits] : [];
  while (rest.length) rows.push(rest.splice(0, width));
  return [...rows, ...last];
}

function build(onKey) {
  // A real keyboard types these directly, so they stay out of the tab order and never take the focus.
  const key = (name, content, wide) =>
    h(wide ? "button.key.wide" : "button.key", { "data-key": name, "aria-label": name, tabindex: -1 }, content);
  const letterKey = (letter) => key(letter, capital(letter));
  const rows = layout().map((row) => h("div.keys", row.map(letterKey)));
  rows.at(-1).prepend(key("Enter", "Enter", true));
  rows.at(-1).append(key("Backspace", icon("erase"), true));
  keyboard.replaceChildren(h("div.upper", { tabindex: -1 }, rows.slice(0, -1)), rows.at(-1));
  keyboard.parentNode.style.setProperty("--key-rows", Math.min(rows.length, ROWS_IN_VIEW));
  keyboard.onmousedown = (event) => event.preventDefault();
  keyboard.onclick = ({ target }) => target.closest(".key") && onKey(target.closest(".key").dataset.key);
}

/** Each key takes the best colour that its letter has had. */
export function drawKeyboard(lines, onKey) {
  if (changed(keyboard, alphabet())) build(onKey);
  const played = lines.filter((line) => line.played);
  for (const button of keyboard.querySelectorAll(".key:not(.wide)")) {
    const letter = button.dataset.key;
    const had = played.flatMap(({ letters, colours }) => colours.filter((_, place) => letters[place] === letter));
    const best = ["G", "Y", "B"].find((colour) => had.includes(colour));
    if (button.dataset.colour === (best ?? "")) continue;
    button.dataset.colour = best ?? "";
    button.setAttribute("aria-label", best ? `${capital(letter)}, ${COLOUR_NAMES[best]}` : capital(letter));
  }
}
