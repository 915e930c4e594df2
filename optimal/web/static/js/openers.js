// The table of best openers: the shipped one, or else one that is searched for on request.

import { catalog, describe, gameOf, hasOpenerTable } from "./catalog.js";
import { bar } from "./charts.js";
import { button, byId, h, heading, keyed, notes, table, warning } from "./dom.js";
import { answersIn, count, counted, fixed, ranked, signed } from "./format.js";
import { LONGER_SECONDS, startJob, watchJob } from "./jobs.js";
import { drawLookup } from "./lookup.js";
import { drawPicker } from "./picker.js";
import { dropSecondTap, pick } from "./play.js";
import { ask, searching } from "./requests.js";
import { act, list, state } from "./store.js";
import { wordButton } from "./words.js";

const [SEARCHED, STORED] = [20, 100];
const card = byId("openers");

export function draw() {
  drawLookup(play);
  const query = gameOf({ ...state, opener: "" });
  const isStored = hasOpenerTable(query);
  const request = isStored ? ask("GET opener-table", { ...query, top: STORED }) : watchJob("alternatives", query);
  const hadFocus = card.contains(document.activeElement);
  drawPicker(byId("openers-choice"), catalog.opener_tables, query, "not ranked");
  keyed(card, [describe(query), request, request?.status], () => [
    heading("Best openers", describe(query)),
    isStored ? stored(request) : searched(request ?? {}, query),
  ]);
  if (hadFocus && !card.contains(document.activeElement)) card.querySelector("button")?.focus();
}

function stored({ result, error, retry }) {
  if (error) return [warning(error.message), button("Try again", retry)];
  if (!result) return searching("Loading…");
  const entries = result.openers.map((entry) => ({ ...entry, guess: entry.opener, expected: entry.average }));
  return ranking(
    entries.filter((entry) => entry.total !== null),
    result,
  );
}

function searched({ status, result, error, cancel }, query) {
  const start = () => startJob("alternatives", query, { count: SEARCHED, time_limit: LONGER_SECONDS });
  if (result)
    return ranking(
      result.guesses.filter((entry) => entry.rank !== null),
      result,
    );
  if (error) return [warning(error.message), button("Try again", start)];
  if (status === "running") return [searching("Ranking the openers…"), button("Cancel", cancel)];
  const lead = "No ranking is stored for this game. A short list is ranked in moments; for a long one, ";
  const seconds = counted(Math.min(LONGER_SECONDS, catalog.time_limit), "second");
  return [
    h("p.lead", lead, h("code", "optimal rank"), " has no time limit."),
    button(`Search for up to ${seconds}`, start, { class: "primary" }),
  ];
}

function play(word) {
  act("visit", []);
  pick(word);
  dropSecondTap();
}

function ranking(entries, { spellings, notices, more_tied }) {
  if (!entries.length) return notes(notices.map((notice) => notice.replace(/;.*/, ".")));
  const behind = (entry) => entry.expected - entries[0].expected;
  const gap = (size) => h("span.gap", bar(size / (behind(entries.at(-1)) || 1)), h("span", signed(size, 4)));
  const mayLose = entries.some((entry) => entry.misses);
  const lead = mayLose
    ? `Each figure is exact: what best play fails to win in time, out of ${answersIn(list())}.`
    : `Each total is exact: the guesses that best play needs, summed over ${answersIn(list())}.`;
  const columns = [
    ["#", (entry) => ranked(entry.rank, entry.tied || entry.ties)],
    ["Opener", (entry) => wordButton(entry.guess, spellings, play)],
    mayLose ? ["Missed", (entry) => count(entry.misses)] : ["Total", (entry) => count(entry.total)],
    mayLose && ["Wins", (entry) => `${fixed(100 * entry.win_chance, 2)}%`],
    !mayLose && ["Average", (entry) => fixed(entry.expected, 4)],
    !mayLose && ["Behind", (entry) => gap(behind(entry))],
  ];
  return [
    h("p.muted.lead", `${lead} Choose a word to play it.`),
    notes(notices),
    table(columns, entries, 25),
    notes(more_tied > 0 && `${counted(more_tied, "more opener ties", "more openers tie")} with the last.`),
  ];
}
