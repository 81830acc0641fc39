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

/** @param {number} number */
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
