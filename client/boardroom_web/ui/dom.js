// Builds elements. A string only ever becomes a text node.

/**
 * @typedef {Node | string | number | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | Record<string, string> | ((event: any) => unknown)>} Attributes
 *   A function under `onclick` and the like listens. `style` is an object of CSS properties. False and null are left
 *   out, except that `aria-` attributes say "false".
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(setAttributes(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(setAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * @template {HTMLElement | SVGElement} Target
 * @param {Target} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else if (typeof value === "object") Object.entries(value).forEach((pair) => element.style.setProperty(...pair));
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * Replaces the children. The focus stays on the control with the same `data-key`.
 * @template {Element} Target
 * @param {Target} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const kept = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
  const key = focused?.getAttribute("data-key");
  const successor = key ? element.querySelector(`[data-key="${CSS.escape(key)}"]`) : focused;
  if (successor instanceof HTMLElement || successor instanceof SVGElement) successor.focus({ preventScroll: true });
  return element;
}

/**
 * The classes are `main` for the ivory one, `quiet`, `outline`, `danger`, `small`, `large` and `square`.
 * @param {Child | Child[]} content
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(content, onclick, attributes = {}) {
  const key = attributes["aria-label"] ?? [content].flat().find((child) => typeof child === "string");
  const usual = { type: "button", "data-key": key, onclick };
  return el("button", { ...usual, ...attributes, class: `button ${attributes.class ?? ""}` }, content);
}

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();

/**
 * Loads a style sheet once: `loadStyle(new URL("game.css", import.meta.url))`.
 * @param {URL} url
 */
export function loadStyle({ href }) {
  const link = () =>
    new Promise((onload, onerror) => document.head.append(el("link", { rel: "stylesheet", href, onload, onerror })));
  if (!styles.has(href)) styles.set(href, link());
  return styles.get(href);
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Has a screen reader say it.
 * @param {string} text
 */
export function announce(text) {
  // All outside an open dialog is inert, and would stay silent.
  const dialogs = [...document.querySelectorAll("dialog[open] > [aria-live]")];
  const line = el("p", {}, text);
  (dialogs.at(-1) ?? document.getElementById("announcements"))?.append(line);
  setTimeout(() => line.remove(), 10_000);
}
