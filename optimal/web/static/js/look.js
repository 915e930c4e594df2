// The theme and the palette. They are the reader's own, so they are kept in the browser and not in the link.

import { h } from "./dom.js";
import { recall, remember } from "./storage.js";

const KEY = "optimal-look-1";
const THEMES = { system: "Automatic", light: "Light", dark: "Dark" };

/** Apply the look that was kept, and fill a form with the controls for it. */
export function mountLook(form) {
  const kept = new URLSearchParams(recall("localStorage", KEY, String) ?? "");
  const options = Object.entries(THEMES).map(([value, name]) =>
    h("option", { value, selected: value === kept.get("theme") }, name),
  );
  const theme = h("select", { name: "theme" }, options);
  const palette = h("input", { name: "colour_blind", type: "checkbox", checked: kept.has("colour_blind") });
  const apply = () =>
    Object.assign(document.documentElement.dataset, {
      theme: theme.value,
      palette: palette.checked ? "colour-blind" : "usual",
    });
  form.append(h("label", "Theme", theme), h("label.check", palette, "Colour-blind palette"));
  form.onchange = () => {
    apply();
    remember("localStorage", KEY, new URLSearchParams(new FormData(form)), String);
  };
  apply();
}
