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
  element.ariaBusy &&= "false";
}

/** Dim what no longer applies. It stays in place, so that a quick answer does not make the page jump. */
export function dim(card) {
  card.ariaBusy = "true";
  card.querySelectorAll("button").forEach((each) => (each.disabled = true));
}

const drawnFrom = new WeakMap();

/** Whether these are other values than the element was last drawn from. Objects are told apart by identity. */
export function changed(element, ...values) {
  const old = drawnFrom.get(element);
  drawnFrom.set(element, values);
  return old?.length !== values.length || values.some((value, place) => value !== old[place]);
}

/** Have the element drawn afresh next time. */
export const forget = (element) => drawnFrom.delete(element);

/** Show what `content` makes, unless the element already shows it for these values. */
export function keyed(element, values, content) {
  if (changed(element, ...values)) show(element, content());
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
export function firstFew(box, items, few, render) {
  const STEP = 300;
  const more = h("button.more");
  function add(count) {
    const from = box.children.length;
    box.append(...items.slice(from, from + count).map((item, index) => render(item, from + index)));
    const left = items.length - box.children.length;
    more.textContent = `Show ${Math.min(left, STEP)} more`;
    more.hidden = left === 0;
    return box.children[from];
  }
  more.onclick = () => {
    const first = add(STEP);
    (first.querySelector("button") ?? first).focus({ preventScroll: true });
  };
  add(few);
  return [box, more];
}

/** A table whose later rows wait behind a button. A column is [name, the cell for an item, tooltip], or false. */
export function table(columns, items, few) {
  const names = columns.filter(Boolean).map(([name, , title]) => h("th", { scope: "col", title }, name));
  const cells = (item) => columns.filter(Boolean).map(([, cell]) => h("td", cell(item)));
  const [body, more] = firstFew(h("tbody"), items, few, (item) => h("tr", cells(item)));
  return [h("div.scroll", h("table", h("thead", h("tr", names)), body)), more];
}

/** It ignores the second half of a double tap, which was meant for whatever stood in its place before. */
export const button = (content, act, attributes = {}) =>
  h("button", { type: "button", onclick: (event) => event.detail < 2 && act(event), ...attributes }, content);
export const textButton = (content, act, label = null) => button(content, act, { class: "more", "aria-label": label });

/** `aside` is a remark, or a badge. */
export const heading = (title, aside) =>
  h("div.heading", h("h2", title), aside instanceof Node ? aside : aside && h("span.muted", aside));
export const notes = (...lines) => present(lines).map((line) => h("p.note", line));
export const warning = (text) => h("p.alert", { role: "alert" }, text);
export const waiting = (text) => h("p.waiting", text);
export const badge = (text, good) => h(good ? "span.badge.good" : "span.badge", text);
export const stats = (...pairs) =>
  h("dl.stats", present(pairs.map((pair) => pair && h("div", h("dt", pair[0]), h("dd", pair[1])))));
