// Builds elements. Strings only ever become text nodes, so no word or message can turn into markup.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** h("button.quiet", {onclick, style: {"--size": 1}}, "Undo"). The attributes may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") Object.entries(value).forEach((entry) => element.style.setProperty(...entry));
    else if (name.startsWith("on")) element[name] = value;
    else if (value !== null && value !== undefined && value !== false)
      element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

/** Replace an element's content. With none, it is hidden. */
export function show(element, ...children) {
  element.replaceChildren(...present(children));
  element.hidden = !element.hasChildNodes();
}

const keys = new WeakMap();

/** Show what `content` makes, unless the element already shows it for this key. */
export function keyed(element, key, content) {
  if (keys.get(element) === JSON.stringify(key)) return;
  keys.set(element, JSON.stringify(key));
  show(element, content());
}

const ICONS = {
  undo: "M7 4 3 8l4 4M3 8h9a4.5 4.5 0 0 1 0 9H8",
  redo: "m13 4 4 4-4 4m4-4H8a4.5 4.5 0 0 0 0 9h4",
  edit: "m3.5 16.5 1-4 9-9 3 3-9 9zm8-11 3 3",
  erase: "M7 4h11v12H7l-5.5-6zm2.5 3.5 5 5m0-5-5 5",
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.ariaHidden = "true";
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/** Tell screen readers, without moving the focus. */
export function say(text) {
  byId("spoken").textContent = text;
}

/** Put text on the clipboard, and say so on the button. Browsers offer that only on this machine or over HTTPS. */
export async function copy(button, text) {
  button.dataset.label ??= button.textContent;
  button.textContent = await navigator.clipboard.writeText(text).then(
    () => "Copied",
    () => "Not allowed",
  );
  say(button.textContent);
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}

/** Fill `box` with the first few items. The button that comes back beside it adds more. */
export function firstFew(box, items, few, render, frame = box) {
  const STEP = 300;
  const more = h("button.more", {
    onclick() {
      const next = box.children.length;
      add(STEP);
      const first = box.children[next];
      (first.querySelector("button") ?? first).focus({ preventScroll: true });
    },
  });
  function add(count) {
    const from = box.children.length;
    box.append(...items.slice(from, from + count).map((item, index) => render(item, from + index)));
    const left = items.length - box.children.length;
    more.textContent = `Show ${Math.min(left, STEP)} more`;
    more.hidden = left === 0;
  }
  add(few);
  return [frame, more];
}

/** A table whose later rows wait behind a button. `cells` gives one row's contents. */
export function table(headings, items, few, cells) {
  const body = h("tbody");
  const head = h(
    "tr",
    headings.map(([name, title]) => h("th", { scope: "col", title }, name)),
  );
  const frame = h("div.scroll", h("table", h("thead", head), body));
  return firstFew(
    body,
    items,
    few,
    (item) =>
      h(
        "tr",
        cells(item).map((cell) => h("td", cell)),
      ),
    frame,
  );
}

export const heading = (title, aside) => h("div.heading", h("h2", title), aside && h("span.muted", aside));
export const notes = (lines) => lines.map((line) => h("p.note", line));
export const waiting = (text) => h("p.waiting", text);
export const badge = (text, good) => h(good ? "span.badge.good" : "span.badge", text);
export const stats = (...pairs) =>
  h("dl.stats", present(pairs.map((pair) => pair && h("div", h("dt", pair[0]), h("dd", pair[1])))));
