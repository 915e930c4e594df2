// Long work. It goes on whatever the page shows, outlives a reload, and the header tells of any that is out of sight.

import { call } from "./api.js";
import { describe, gameOf, listed } from "./catalog.js";
import { byId, changed, h, keyed } from "./dom.js";
import { wholePercent } from "./format.js";
import { change, track } from "./requests.js";
import { recall, remember } from "./storage.js";
import { act, isCurrent, keyFor, redraw, state } from "./store.js";

export const LONGER_SECONDS = 60;
const MOST_KEPT = 30;
const ROUTES = {
  solve: { view: "tree", running: "Solving", ended: "Solve ended" },
  alternatives: { view: "openers", running: "Ranking", ended: "Ranking ended" },
  review: { view: "review", running: "Reviewing", ended: "Review ended" },
  next: { view: "board", running: "Searching", ended: "Search ended" },
};
const [jobs, inSight] = [new Map(), new Set()];
const header = byId("jobs");
// Work on the daily game holds only for the past answers that it knew.
const keyOf = (route, query) => JSON.stringify([route, query, listed(query.words)?.past?.own]);

/** Start a request as `track` does, in place of any earlier job for this query. `limits` are further fields. */
export function startJob(route, query, limits) {
  const send = route === "solve" ? change : call;
  const job = track((options) => send(route, { ...query, ...limits }, options));
  jobs.get(keyOf(route, query))?.cancel();
  jobs.set(keyOf(route, query), Object.assign(job, { route, query, limits }));
  if (jobs.size > MOST_KEPT) jobs.delete([...jobs].find(([, other]) => other.status !== "running")?.[0]);
  queueMicrotask(redraw);
  return job;
}

/** The job for this query, if there is one. A view calls this as it draws, which tells that the job is in sight. */
export function watchJob(route, query) {
  const job = jobs.get(keyOf(route, query));
  inSight.add(job);
  if (job && job.status !== "running") job.seen = true;
  return job;
}

/** Stop and forget the jobs that pass the test. */
export function dropJobs(test) {
  for (const [key, job] of jobs) if (test(job) && jobs.delete(key)) job.cancel();
}

/** Take back the results that this tab had, and start again what was running. A solve goes on from its checkpoint. */
export function resumeJobs() {
  for (const [key, job] of recall("sessionStorage", keyFor("work")) ?? []) {
    if (job.result) jobs.set(key, { ...job, cancel() {} });
    else if (key === keyOf(job.route, job.query) && !job.seen) startJob(job.route, job.query, job.limits);
  }
}

/** Call this after the views have drawn. The header's button leads to the job that it names. */
export function drawJobs() {
  const live = [...jobs].filter(([, job]) => job.status !== "cancelled");
  const unseen = live.map(([, job]) => job).filter((job) => !job.seen && !inSight.has(job));
  const job = unseen.findLast(({ status }) => status !== "running") ?? unseen.at(-1);
  inSight.clear();
  // A failure leaves a job on record as running, since leaving the page is one way to fail.
  const stages = live.flatMap(([, each]) => [each, each.result, each.result && each.seen]);
  if (changed(jobs, ...stages)) remember("sessionStorage", keyFor("work"), live);
  const isRunning = job?.status === "running";
  keyed(header, [!job, isRunning], () => job && h(isRunning ? "span.waiting" : "span"));
  if (!job) return;
  const { view, running, ended } = ROUTES[job.route];
  const fraction = isRunning && job.progress?.fraction;
  const text = [isRunning ? running : ended, fraction && wholePercent(fraction), unseen[1] && `+${unseen.length - 1}`];
  header.firstChild.textContent = text.filter(Boolean).join(" ");
  header.title = describe(job.query);
  header.onclick = () => {
    const game = { opener: view === "openers" ? state.opener : "", objective: "total", ...gameOf(job.query) };
    if (!isCurrent(game)) act("choose", game);
    job.seen = !isRunning;
    act("show", view);
  };
}
