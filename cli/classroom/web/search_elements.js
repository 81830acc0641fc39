// Making elements. Text always goes in as text, never as markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...(Node | string)} children
 */
function html(tag, classes, ...children) {
  return filled(document.createElement(tag), { class: classes }, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {number} width
 * @param {number} height
 * @param {string} label What a screen reader says of it.
 */
function drawing(width, height, label) {
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label });
}

/** @type {(x: number, y: number, size: number, classes: string, text: string) => Element} */
const centredText = (x, y, size, classes, text) =>
  svg("text", { x, y, "font-size": size, class: `centred ${classes}` }, text);

/** The path of an X. @type {(x: number, y: number, r: number) => string} */
const crossAt = (x, y, r) => `M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;

/** The path of a disc. @type {(x: number, y: number, r: number) => string} */
const discAt = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** @typedef {{x: number, y: number}} Point */

/**
 * A curved arrow.
 * @param {Point} from
 * @param {Point} to
 * @param {number} bend How far it bows out to its right.
 * @param {number} size Of its head.
 * @param {string} classes
 */
function arrow(from, to, bend, size, classes) {
  const slope = Math.atan2(to.y - from.y, to.x - from.x);
  const x = (from.x + to.x) / 2 - 2 * bend * Math.sin(slope);
  const y = (from.y + to.y) / 2 + 2 * bend * Math.cos(slope);
  const back = Math.atan2(y - to.y, x - to.x);
  /** @param {number} turn */
  const barb = (turn) =>
    `${to.x + size * Math.cos(back + turn)} ${to.y + size * Math.sin(back + turn)}`;
  const d = `M${from.x} ${from.y}Q${x} ${y} ${to.x} ${to.y}M${barb(-0.5)}L${to.x} ${to.y}L${barb(0.5)}`;
  return svg("path", { d, class: `arrow ${classes}`, "stroke-width": size / 4 });
}

/** @param {number | bigint} number */
const grouped = (number) => number.toLocaleString("en");

/** The size of ordinary text, in pixels. */
const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${id}`);
  return element;
}
