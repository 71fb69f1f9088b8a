// Elements are built, never parsed, so text from labels and documents always stays text.

const SHAPES = new Set(["svg", "g", "path", "circle", "text"]);

/** h("a.quiet", {href, onclick}, "text", child, [more]). Empty values are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SHAPES.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag || "div");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isGiven(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.classList.add(...classes);
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isGiven));
  return element;
}

const isGiven = (value) => value !== null && value !== undefined && value !== false && value !== "";

export const button = (label, onclick, kind = "") =>
  h("button", { type: "button", onclick, class: kind }, label);

export const field = (label, control) => h("label.field", h("span", label), control);

/** Without autocomplete, the browser keeps no record of what was typed. */
export const input = (name, attributes = {}) =>
  h("input", { name, autocomplete: "off", spellcheck: "false", ...attributes });

/** `options` are [value, label] pairs. */
export const select = (name, options, chosen) =>
  h("select", { name }, options.map(([value, label]) =>
    new Option(label, value, value === chosen, value === chosen)));

export const values = (form) => Object.fromEntries(new FormData(form));

export const empty = (title, ...help) => h(".empty", h("h2", title), help.map((x) => h("p", x)));

export const table = (header, rows) =>
  h("table", h("thead", h("tr", header.map((cell) => h("th", cell)))), h("tbody", rows));

export const row = (...cells) => h("tr", cells.map((cell) => h("td", cell)));

/** The first few nodes, and a button that shows more. */
export function some(items, render, first, more) {
  if (items.length <= first) return items.map(render);
  const rest = button(more(items.length - first), () => {
    rest.replaceWith(...some(items.slice(first), render, 500, more));
  }, "link");
  return [...items.slice(0, first).map(render), rest];
}

/** Text with <mark>s at [start, end, kind] spans, which count code points as Python does. */
export function marked(text, spans) {
  const characters = [...text];
  const part = (start, end) => characters.slice(start, end).join("");
  let at = 0;
  const pieces = spans.map(([start, end, kind]) => {
    const before = part(at, start);
    at = end;
    return [before, h("mark", { class: kind }, part(start, end))];
  });
  return [pieces, part(at)];
}

export const href = (page, parameters = {}) =>
  `#${page}?${new URLSearchParams(parameters)}`.replace(/\?$/, "");
