// Solving the current game, with progress and a way to cancel. The settings and the tree view each have a panel.

import { catalog, describe, hasTree } from "./catalog.js";
import { h, keyed, textButton } from "./dom.js";
import { count, counted, fixed } from "./format.js";
import { dropJobs, startJob, watchJob } from "./jobs.js";
import { change } from "./requests.js";
import { game, isCurrent, list } from "./store.js";
import { shown } from "./words.js";

const spaced = (opening) => shown(opening).replaceAll(",", " ");

export const solve = () => startJob("solve", game());

/** What can be done with the game's tree: download it, remove it, or undo that. */
function treeActions(onError) {
  const link = (format, name, text) =>
    h("a.more", { href: `api/trees/file?${new URLSearchParams({ ...game(), format })}`, download: name }, text);
  const button = (route, text) =>
    textButton(text, () => {
      dropJobs((job) => job.route === "solve" && isCurrent(job.query));
      change(route, game()).catch(onError);
    });
  if (!hasTree(game()))
    return catalog.removed_trees.some(isCurrent) && button("trees/restore", "Restore the removed tree");
  return [
    link("parquet", "tree.parquet", "Download the tree"),
    link("html", "wordle.html", "Download a player"),
    catalog.solved.some(isCurrent) && button("trees/remove", "Remove the tree"),
  ];
}

/** Fill a panel, and return the function that draws it. Its button is never replaced, so no click is lost. */
export function mountSolve(panel, mayStart = () => true) {
  const [text, name, progress] = [h("p"), h("p.muted"), h("progress", { "aria-label": "Progress" })];
  const button = h("button", { type: "button" });
  const actions = h("div.links");
  panel.append(h("div", name, text, progress), button, actions);
  return () => {
    if (catalog.in_browser) return;
    const job = watchJob("solve", game());
    const isRunning = job?.status === "running";
    const isCutShort = catalog.unfinished.some(isCurrent);
    const isSettled = job?.result?.status === "infeasible" || (hasTree(game()) && !isCutShort);
    const fraction = job?.progress?.fraction ?? null;
    panel.firstChild.hidden = isSettled && !job;
    keyed(actions, [describe(game()), catalog.edition], () =>
      treeActions(({ message }) => actions.append(h("p.alert", message))),
    );
    name.textContent = describe(game());
    text.role = isRunning ? null : "status";
    const news = isRunning ? stage(job.progress) : outcome(job, isCutShort);
    if (text.textContent !== news) text.textContent = news;
    progress.hidden = !isRunning;
    if (fraction === null) progress.removeAttribute("value");
    else progress.value = fraction;
    const label = isRunning ? "Cancel" : isCutShort || job?.result ? "Search for longer" : "Solve";
    if (button.textContent !== label) button.textContent = label;
    button.hidden = isSettled && !isRunning;
    button.classList.toggle("primary", !isRunning);
    // The second half of a double click must not cancel what the first began.
    button.onclick = ({ detail }) => detail < 2 && (isRunning ? job.cancel() : mayStart() && solve());
  };
}

function stage({ stage = "Starting", opener = null, total = null } = {}) {
  return stage + (total === null || !opener ? "" : ` · best so far ${spaced(opener)}, ${count(total)}`);
}

function outcome(job, isCutShort) {
  const limit = counted(catalog.time_limit, "second");
  const more = `A longer search goes on from there, for ${limit} more.`;
  if (job?.status === "cancelled") return "Cancelled. The board still works, with a short search for each guess.";
  if (job?.error) return job.error.message;
  if (!job && isCutShort) return `The time ran out before this game's tree was proven. ${more}`;
  if (!job) return `Solve this game to explore its tree and get instant advice. It stops after ${limit} at most.`;
  const { status, opener, total, average, misses, best_opener, lower_bound } = job.result;
  const forWins = job.query.objective === "wins";
  const scope = best_opener ? "" : job.query.opener?.includes(",") ? " this opening" : " this opener";
  const cost = () =>
    forWins
      ? `misses ${list().weighted ? `a weight of ${count(misses)}` : counted(misses, "answer")}`
      : `totals ${counted(total, "guess")}, ${fixed(average, 4)} a game`;
  const figures = opener && `${spaced(opener)} ${cost()}`;
  if (status === "optimal") {
    if (scope) return `${forWins ? "The most wins" : "Optimal"} for${scope}: ${figures}.`;
    return `${forWins ? "Proven to win most often" : "Proven optimal"}: ${figures}.`;
  }
  const trees = `tree${scope && ` with${scope}`}`;
  if (status === "infeasible")
    return `No ${trees} wins every game in ${counted(job.query.max_depth, "guess")}. Allow more, or aim for the most wins.`;
  const bound = lower_bound ? `; no ${trees} can ${forWins ? "miss" : "total"} less than ${count(lower_bound)}` : "";
  return `The time ran out. ${figures || "No tree was found"}${bound}. ${more}`;
}
