// The table of best openers: the shipped one, or else one that is searched for on request.

import { get, postOnce, searching } from "./api.js";
import { catalog, describe, gameOf, sameGame } from "./catalog.js";
import { bar } from "./charts.js";
import { byId, h, heading, keyed, notes, table } from "./dom.js";
import { count, counted, fixed, signed } from "./format.js";
import { defineJob, LONGER_SECONDS, startJob, watchJob } from "./jobs.js";
import { drawLookup } from "./lookup.js";
import { drawPicker } from "./picker.js";
import { dropSecondTap, pick } from "./play.js";
import { act, list, state } from "./store.js";
import { wordButton } from "./words.js";

const [SEARCHED, STORED] = [20, 100];
const card = byId("openers");
const seconds = () => Math.min(LONGER_SECONDS, catalog.time_limit);
const hasTable = (query) => catalog.opener_tables.some((entry) => sameGame(entry, query));

defineJob("openers", (query, { signal }) => (hasTable(query) ? stored : search)(query, signal));

export function draw() {
  drawLookup(play);
  const query = gameOf({ ...state, opener: "" });
  const isStored = hasTable(query);
  const start = () => startJob("openers", query);
  if (isStored && !watchJob("openers", query)) start();
  const job = watchJob("openers", query);
  const hadFocus = card.contains(document.activeElement);
  drawPicker(byId("openers-choice"), catalog.opener_tables, query, "not ranked");
  keyed(card, [query, job?.status, job?.error], () => [
    heading("Best openers", describe(query)),
    content(job, isStored, ({ detail }) => detail < 2 && start()),
  ]);
  if (hadFocus && !card.contains(document.activeElement)) card.querySelector("button")?.focus();
}

async function stored(query, signal) {
  const { openers, notices } = await get("opener-table", { ...query, top: STORED }, signal);
  return { openers: openers.filter((entry) => entry.total !== null), notices };
}

async function search(query, signal) {
  const found = await postOnce("alternatives", { ...query, count: SEARCHED, time_limit: LONGER_SECONDS }, signal);
  const ranked = found.guesses.filter((entry) => entry.rank !== null);
  const openers = ranked.map((entry) => ({ ...entry, opener: entry.guess, average: entry.expected }));
  return {
    ...found,
    openers,
    notices: found.notices.map((notice) => (ranked.length ? notice : notice.replace(/;.*/, "."))),
  };
}

function content(job, isStored, start) {
  if (job?.result) return job.result.openers.length ? ranking(job.result) : notes(job.result.notices);
  if (job?.error) return [h("p.alert", { role: "alert" }, job.error), h("button", { onclick: start }, "Try again")];
  if (isStored) return searching("Loading…");
  if (job?.status === "running")
    return [
      searching("Ranking the openers…"),
      h("button", { onclick: ({ detail }) => detail < 2 && job.cancel() }, "Cancel"),
    ];
  return [
    h(
      "p.lead",
      "No ranking is stored for this game. A short list is ranked in moments; for a long one, ",
      h("code", "optimal rank"),
      " has no time limit.",
    ),
    h("button.primary", { onclick: start }, `Search for up to ${counted(seconds(), "second")}`),
  ];
}

function play(word) {
  act("visit", []);
  pick(word);
  dropSecondTap();
}

function ranking({ openers, spellings, notices, more_tied = 0 }) {
  const behind = (entry) => entry.average - openers[0].average;
  const widest = behind(openers.at(-1)) || 1;
  const isTied = (entry) =>
    entry.tied || entry.ties > 0 || openers.some((other) => other !== entry && other.rank === entry.rank);
  const answers = counted(list().answers, list().weighted ? "weighted answer" : "answer");
  const [lead, headings, figures] = openers.some((entry) => entry.misses)
    ? [
        `Each figure is exact: what best play fails to win in time, out of ${answers}.`,
        ["Missed", "Wins"],
        (entry) => [count(entry.misses), `${fixed(100 * entry.win_chance, 2)}%`],
      ]
    : [
        `Each total is exact: the guesses that best play needs, summed over ${answers}.`,
        ["Total", "Average", "Behind"],
        (entry) => [
          count(entry.total),
          fixed(entry.average, 4),
          h("span.gap", bar(behind(entry) / widest), h("span", signed(behind(entry), 4))),
        ],
      ];
  return [
    h("p.muted.lead", `${lead} Choose a word to play it.`),
    notes(notices),
    table(
      ["#", "Opener", ...headings].map((name) => [name]),
      openers,
      25,
      (entry) => [
        `${isTied(entry) ? "=" : ""}${entry.rank}`,
        wordButton(entry.opener, spellings, play),
        ...figures(entry),
      ],
    ),
    more_tied > 0 && notes([`${counted(more_tied, "more opener ties", "more openers tie")} with the last.`]),
  ];
}
