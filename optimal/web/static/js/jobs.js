// Long work. It goes on whatever the page shows, and the header tells of any that is out of sight.

import { describe, gameOf } from "./catalog.js";
import { byId, h, keyed } from "./dom.js";
import { wholePercent } from "./format.js";
import { act, isCurrent, redraw, state } from "./store.js";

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
const keyOf = (kind, query) => JSON.stringify([kind, query]);

/**
 * Run `task(signal, report)` for this query, in place of any earlier job for it. The job has a `status` (running,
 * done, failed or cancelled), the `progress` last reported, and then a `result` or an `error`.
 */
export function startJob(kind, query, task) {
  const [key, controller] = [keyOf(kind, query), new AbortController()];
  const job = { kind, query, status: "running", cancel };
  // Drawing waits its turn, because a view may start or cancel a job as it draws.
  const update = (changes) => job.status === "running" && Object.assign(job, changes) && queueMicrotask(redraw);
  function cancel() {
    update({ status: "cancelled", seen: true });
    controller.abort();
  }
  jobs.get(key)?.cancel();
  jobs.set(key, job);
  if (jobs.size > MOST_KEPT) jobs.delete([...jobs].find(([, other]) => other.status !== "running")?.[0]);
  update({});
  task(controller.signal, (progress) => update({ progress })).then(
    (result) => update({ status: "done", result }),
    (error) => update({ status: "failed", error: error.message }),
  );
  return job;
}

/** The job for this query, if there is one. A view calls this as it draws, which tells that the job is in sight. */
export function watchJob(kind, query) {
  const job = jobs.get(keyOf(kind, query));
  if (job) inSight.add(job);
  if (job && job.status !== "running") job.seen = true;
  return job;
}

/** Stop and forget the jobs whose query passes the test. */
export function dropJobs(test) {
  for (const [key, job] of jobs) {
    if (!test(job.query)) continue;
    job.cancel();
    jobs.delete(key);
  }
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
