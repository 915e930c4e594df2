// Adding a list of one's own, downloading it, removing it and undoing that.

import { loadCatalog, order, remove, upload } from "./api.js";
import { catalog } from "./catalog.js";
import { byId, h, keyed, notes, show } from "./dom.js";
import { dropJobs } from "./jobs.js";
import { solve } from "./solve.js";
import { act, refresh, state } from "./store.js";

const form = byId("own-form");
const { text, file, guesses } = form.elements;
const isOwn = (id) => id.startsWith("own-");
const fail = (error) => show(byId("own-error"), inFormTerms(error.message));
let added; // The list last added, with the reader's notices.

export function drawLists() {
  const kept = guesses.value;
  const others = () =>
    catalog.lists.map((list) => h("option", { value: list.id, selected: list.id === kept }, `Those of ${list.label}`));
  keyed(guesses, catalog.edition, () => [h("option", { value: "" }, "None"), others()]);
  const notices = added?.id === state.words ? added.notices : [];
  keyed(byId("own-notices"), notices, () => notes(notices.map(inFormTerms)));
  byId("own-actions").hidden = !isOwn(state.words);
  Object.assign(byId("download-list"), { href: `api/lists/${state.words}`, download: `${state.words}.json` });
  const entry = ([id, label]) => {
    const onclick = () => change(() => order(`lists/${id}/restore`), id);
    return h(
      "li",
      `Removed: ${label}`,
      h("button.more", { type: "button", onclick, "aria-label": `Restore ${label}` }, "Restore"),
    );
  };
  keyed(byId("removed-lists"), catalog.removed_lists, () => Object.entries(catalog.removed_lists).map(entry));
}

/** Change which lists there are, and then go to this one. */
async function change(request, words) {
  try {
    await request();
    await loadCatalog();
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
  const given = [...new FormData(form)].filter(([name, value]) => value && name !== "text" && name !== "file");
  const query = Object.fromEntries(given.map(([name, value]) => [name, value.trim()]));
  return { name: file.files[0]?.name ?? "your list", ...query };
}

form.onsubmit = async (event) => {
  event.preventDefault();
  const button = form.querySelector("button");
  button.disabled = true;
  try {
    added = await upload(await content(), options());
    await loadCatalog();
    form.reset();
    show(byId("own-error"));
    byId("own").open = false;
    refresh();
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
  const { words } = state;
  dropJobs((job) => job.query.words === words);
  change(() => remove(`lists/${words}`), catalog.start.words);
};

// One source at a time: whichever was touched last.
text.oninput = () => (file.value = "");
file.onchange = () => (text.value = "");
