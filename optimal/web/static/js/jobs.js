// Long work. It goes on whatever the page shows, outlives a reload, and the header tells of any that is out of sight.

import { describe, gameOf, listed } from "./catalog.js";
import { byId, h, keyed } from "./dom.js";
import { wholePercent } from "./format.js";
import { recall, remember } from "./storage.js";
import { act, isCurrent, keyFor, redraw, state } from "./store.js";

export const LONGER_SECONDS = 60;
const MOST_KEPT = 30;
const KINDS = {
  solve: { view: "tree", running: "Solving", ended: "Solve ended" },
  openers: { view: "openers", running: "Ranking", ended: "Ranking ended" },
  review: { view: "review", running: "Reviewing", ended: "Review ended" },
  advice: { view: "board", running: "Searching", ended: "Search ended" },
};
const jobs = new Map();
const inSight = new Set();
// Work on the daily game holds only for the past answers that it knew.
const keyOf = (kind, query) => JSON.stringify([kind, query, listed(query.words)?.past?.own]);

/** Say how a kind of job is done: by `task(query, {signal, report, seconds})`. */
export function defineJob(kind, task) {
  KINDS[kind].task = task;
}

/** A job that fails stays on record as running, since leaving the page is one way to fail. */
function keepJobs() {
  const kept = [...jobs].filter(([, job]) => job.status !== "cancelled");
  remember("sessionStorage", keyFor("jobs"), kept);
}

/** Take back the results that this tab had, and start again what was running. A solve goes on from its checkpoint. */
export function resumeJobs() {
  for (const [key, job] of recall("sessionStorage", keyFor("jobs")) ?? []) {
    if (job.status === "done") jobs.set(key, { ...job, cancel() {} });
    else if (key === keyOf(job.kind, job.query) && !job.seen) startJob(job.kind, job.query, job.seconds);
  }
}

/**
 * Start work on this query, in place of any earlier job for it. The job has a `status` (running, done, failed or
 * cancelled), the `progress` last reported, and then a `result` or an `error`.
 */
export function startJob(kind, query, seconds) {
  const [key, controller] = [keyOf(kind, query), new AbortController()];
  const job = { kind, query, seconds, status: "running", cancel };
  // Drawing waits its turn, because a view may start or cancel a job as it draws.
  function update(changes) {
    if (job.status !== "running") return;
    Object.assign(job, changes);
    if (!changes.progress && !changes.error) keepJobs();
    queueMicrotask(redraw);
  }
  function cancel() {
    update({ status: "cancelled", seen: true });
    controller.abort();
  }
  jobs.get(key)?.cancel();
  jobs.set(key, job);
  if (jobs.size > MOST_KEPT) jobs.delete([...jobs].find(([, other]) => other.status !== "running")?.[0]);
  update({});
  KINDS[kind].task(query, { signal: controller.signal, report: (progress) => update({ progress }), seconds }).then(
    (result) => update({ status: "done", result }),
    (error) => update({ status: "failed", error: error.message }),
  );
  return job;
}

/** The job for this query, if there is one. A view calls this as it draws, which tells that the job is in sight. */
export function watchJob(kind, query) {
  const job = jobs.get(keyOf(kind, query));
  if (job) inSight.add(job);
  if (job && job.status !== "running" && !job.seen) {
    job.seen = true;
    if (!job.error) keepJobs();
  }
  return job;
}

/** Stop and forget the jobs that pass the test. */
export function dropJobs(test) {
  for (const [key, job] of jobs) {
    if (!test(job)) continue;
    job.cancel();
    jobs.delete(key);
  }
  keepJobs();
}

/** Draw the header's button, after the views. It leads to the job that it names. */
export function drawJobs() {
  const unseen = [...jobs.values()].filter((job) => !job.seen && !inSight.has(job));
  const job = unseen.findLast(({ status }) => status !== "running") ?? unseen.at(-1);
  const button = byId("jobs");
  inSight.clear();
  button.hidden = !job;
  if (!job) return;
  const { view, running, ended } = KINDS[job.kind];
  const isRunning = job.status === "running";
  const fraction = isRunning && job.progress?.fraction;
  const text = [
    isRunning ? running : ended,
    fraction && wholePercent(fraction),
    unseen.length > 1 && `+${unseen.length - 1}`,
  ];
  keyed(button, isRunning, () => h(isRunning ? "span.waiting" : "span"));
  button.firstChild.textContent = text.filter(Boolean).join(" ");
  button.title = describe(job.query);
  button.onclick = () => {
    const { opener = view === "openers" ? state.opener : "", objective = "total", ...rest } = gameOf(job.query);
    if (!isCurrent({ ...rest, opener, objective })) act("choose", { ...rest, opener, objective });
    job.seen = !isRunning;
    act("show", view);
  };
}
