// Numbers and dates as people read them.

const PLAIN = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });
const SMALL = new Intl.NumberFormat("en", { maximumSignificantDigits: 5 });
const EXTREME = new Intl.NumberFormat("en", { maximumSignificantDigits: 5, notation: "scientific" });

/** A count or a weighted total, which keeps its significant digits however small the weights are. */
export const count = (value) =>
  (value && (value < 1e-6 || value >= 1e15) ? EXTREME : value < 10 ? SMALL : PLAIN).format(value);
export const counted = (value, noun, plural = noun + (noun.endsWith("s") ? "es" : "s")) =>
  `${count(value)} ${value === 1 ? noun : plural}`;
export const answersIn = (list) => counted(list.answers, list.weighted ? "weighted answer" : "answer");
export const ranked = (rank, isTied) => (rank === null ? "–" : `${isTied ? "=" : ""}${count(rank)}`);
export const fixed = (value, digits = 3) => (value === null ? "–" : value.toFixed(digits));
export const sentence = (text) => text[0].toUpperCase() + text.slice(1);
/** The player's own day, which may not be the server's. */
export const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 10);

export function signed(value, digits = 3) {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`;
}

export function wholePercent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance >= 0.995 && chance < 1 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/** Only what is impossible reads 0%, and only what is certain 100%. */
export function percent(chance) {
  if (chance === null) return "–";
  const value = chance * 100;
  if (value > 0 && value < 0.1) return "<0.1%";
  if (value > 99.9 && value < 100 - 1e-9) return ">99.9%";
  return `${Number(value.toFixed(value < 10 || value > 99 ? 1 : 0))}%`;
}
