// Starts the page, and draws the view that the state names.

import { call } from "./api.js";
import * as board from "./board.js";
import { catalog, setCatalog } from "./catalog.js";
import { button, byId, h, keyed, show } from "./dom.js";
import { sentence } from "./format.js";
import { drawJobs, resumeJobs } from "./jobs.js";
import * as openers from "./openers.js";
import { catchUp, dropUnwanted } from "./requests.js";
import * as review from "./review.js";
import { drawSettings, openSettings } from "./settings.js";
import { act, begin, list, state } from "./store.js";
import * as tree from "./tree.js";

const views = { board, tree, review, openers };
const links = document.querySelectorAll("nav a");

function draw() {
  keyed(byId("banner"), [state.missing, state.refused, state.words], banner);
  for (const name in views) byId(`view-${name}`).hidden = name !== state.view;
  links.forEach((link) => (link.ariaCurrent = link.dataset.view === state.view ? "page" : null));
  document.title = `${sentence(state.view)} · optimal`;
  views[state.view].draw();
  drawSettings();
  drawJobs();
  dropUnwanted();
}

function banner() {
  const dismiss = (text) => button(text, () => act("dismissBanner"));
  const add = () => {
    byId("own").open = true;
    openSettings();
  };
  if (state.missing) {
    const text = "This game is for a list that is not here. Add or restore the list, and the game comes back.";
    return [text, h("div.buttons", button("Add the list", add), dismiss(`Stay with ${list().label}`))];
  }
  const text = `This link has no valid ${state.refused.join(" or ")}, so the usual one is used.`;
  return state.refused.length > 0 && [text, h("div.buttons", dismiss("Dismiss"))];
}

async function start() {
  try {
    setCatalog(await call("GET catalog"));
  } catch (error) {
    return show(byId("banner"), error.message, h("div.buttons", button("Try again", start)));
  }
  for (const link of links) {
    link.hidden = !catalog.views.includes(link.dataset.view);
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      act("show", link.dataset.view);
    };
  }
  byId("open-settings").disabled = false;
  resumeJobs();
  begin(draw);
  // Another tab, or the command line, may have changed the lists, the trees or the past answers.
  for (const type of ["focus", "visibilitychange"])
    addEventListener(type, () => document.hidden || catchUp().catch(() => {}));
}

addEventListener("submit", (event) => event.preventDefault()); // No form is ever sent.
start();
