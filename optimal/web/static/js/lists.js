// Adding a list of one's own, downloading it, removing it and undoing that.

import { catalog } from "./catalog.js";
import { byId, h, keyed, notes, show, textButton } from "./dom.js";
import { dropJobs } from "./jobs.js";
import { change } from "./requests.js";
import { solve } from "./solve.js";
import { act, state } from "./store.js";

const form = byId("own-form");
const { text, file, guesses } = form.elements;
const fail = (error) => show(byId("own-error"), inFormTerms(error.message));
let added; // The list last added, with the reader's notices.

export function drawLists() {
  const kept = guesses.value;
  const others = () =>
    catalog.lists.map((list) => h("option", { value: list.id, selected: list.id === kept }, `Those of ${list.label}`));
  keyed(guesses, [catalog.lists], () => [h("option", { value: "" }, "None"), others()]);
  const notices = added?.id === state.words && added.notices;
  keyed(byId("own-notices"), [notices], () => notices && notes(notices.map(inFormTerms)));
  byId("own-actions").hidden = !state.words.startsWith("own-");
  Object.assign(byId("download-list"), { href: `api/lists/${state.words}`, download: `${state.words}.json` });
  const entry = ([id, label]) => {
    const restore = () => changeLists(`lists/${id}/restore`, id);
    return h("li", `Removed: ${label}`, textButton("Restore", restore, `Restore ${label}`));
  };
  keyed(byId("removed-lists"), [catalog.removed_lists], () => Object.entries(catalog.removed_lists).map(entry));
}

/** Change which lists there are, and then go to this one. */
async function changeLists(route, words) {
  try {
    await change(route);
    act("choose", { words });
  } catch (error) {
    byId("own").open = true;
    fail(error);
  }
}

const FLAG =
  /--([a-z-]+)(?: '([^']*)'| (\d+\b|all\b|none\b|nfc|graphemes|code-points|\w+(?=\))|[^\w\s]+(?=\.))| [A-Z]+\b)?/g;

/** The reader's messages name command-line flags. Each has a field here, so name that. */
function inFormTerms(message) {
  return message.replace("--answers alone", "no other legal guesses").replace(FLAG, (flag, name, quoted, bare) => {
    const field = form.elements.namedItem(name === "guesses" ? "guesses_column" : name.replaceAll("-", "_"));
    if (!field) return flag;
    const label = [...field.labels[0].childNodes].find((node) => node instanceof Text).data.trim();
    const value =
      [...(field.options ?? [])].find((option) => option.value === (quoted ?? bare))?.text ?? quoted ?? bare;
    return value ? `“${label}: ${value}”` : `“${label}”`;
  });
}

async function content() {
  const body = file.files[0] ?? new Blob([text.value]);
  if (body.size > catalog.max_list_bytes)
    throw new Error(`The list is larger than the limit of ${catalog.max_list_bytes / 2 ** 20} MB. Use a shorter one.`);
  // A browser refuses to read a file that has changed since it was chosen.
  return body.arrayBuffer().catch(() => {
    file.value = "";
    throw new Error(`${body.name} has changed or moved since it was chosen. Choose it again.`);
  });
}

function options() {
  const fields = [...new FormData(form)].filter(([name]) => name !== "text" && name !== "file");
  const given = fields.map(([name, value]) => [name, value.trim()]).filter(([, value]) => value);
  return { name: file.files[0]?.name ?? "your list", ...Object.fromEntries(given) };
}

form.onsubmit = async () => {
  const button = form.querySelector("button");
  button.disabled = true;
  try {
    added = await change("lists", options(), { file: await content() });
    form.reset();
    show(byId("own-error"));
    byId("own").open = false;
    act("choose", { words: added.id });
    if (catalog.in_browser) return;
    solve();
    queueMicrotask(() => byId("settings-solve").querySelector("button").focus());
  } catch (error) {
    fail(error);
    byId("own-options").open ||= /--[a-z]/.test(error.message);
  } finally {
    button.disabled = false;
  }
};

byId("remove-list").onclick = () => {
  dropJobs((job) => job.query.words === state.words);
  changeLists(`DELETE lists/${state.words}`, catalog.start.words);
};

// One source at a time: whichever was touched last.
text.oninput = () => (file.value = "");
file.onchange = () => (text.value = "");
