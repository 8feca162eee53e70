// What the sheet's panels are made of.

import { button, el, svg } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { pgettext } from "../../../ui/words.js";

/** @import {Attributes, Child} from "../../../ui/dom.js" */
/** @import {Scene} from "../model/scene.js" */

const REPEAT_MS = { first: 400, next: 90 };
const LONG_TITLE = 28;
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * @param {string} key names what it does, which must not depend on when it was made
 * @param {Child | Child[]} content
 * @param {() => unknown} onclick
 * @param {Attributes & {shortcut?: string}} [attributes]
 */
export function action(key, content, onclick, { shortcut, ...attributes } = {}) {
  return button(content, onclick, { "data-key": key, "aria-keyshortcuts": shortcut, title: shortcut, ...attributes });
}

/**
 * A button that lights its subject on the map while the mouse is on it, and keeps it lit when pressed.
 * @param {import("./sheet.js").Context} context @param {"goal" | "losses"} subject @param {Child | Child[]} content @param {string} style
 */
export function highlighter({ highlights }, subject, content, style) {
  const attributes = { class: style, "data-subject": subject, "aria-pressed": highlights.pinned === subject };
  return action(subject, content, () => highlights.toggle(subject), attributes);
}

/** A button's words, with a smaller line beneath. @param {Child | Child[]} upper @param {string} lower */
export const twoLines = (upper, lower) =>
  el("span", { class: "cq-two-lines" }, el("span", {}, upper), " ", el("small", {}, lower));

/**
 * Minus or plus. Held, it repeats for as long as `step` says that there is more to do.
 * @param {"minus" | "plus"} sign
 * @param {string} label
 * @param {() => boolean | Promise<boolean>} step
 * @param {Attributes} attributes
 */
export function repeater(sign, label, step, attributes) {
  let [press, hasRepeated] = [0, false];
  const release = () => void press++;
  /** @param {number} mine @param {number} wait */
  const repeat = (mine, wait) =>
    setTimeout(async () => {
      if (mine !== press) return;
      hasRepeated = true;
      if (await step()) repeat(mine, REPEAT_MS.next);
    }, wait);
  const onpointerdown = () => {
    hasRepeated = false;
    repeat(++press, REPEAT_MS.first);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { once: true, capture: true });
  };
  return button(icon(sign), (event) => (hasRepeated && event.detail) || step(), {
    "data-key": sign,
    "aria-label": label,
    onpointerdown,
    onpointerleave: release,
    oncontextmenu: (event) => event.preventDefault(),
    ...attributes,
  });
}

/** @param {number} value */
export function die(value, colour = "#F4F1E8") {
  const pips = PIPS[value - 1].map((at) =>
    svg("circle", { cx: 11 + 9 * (at % 3), cy: 11 + 9 * Math.floor(at / 3), r: 3.3 }),
  );
  const face = svg("rect", { width: 40, height: 40, rx: 9, fill: colour });
  return svg("svg", { class: "cq-die", viewBox: "0 0 40 40", "aria-hidden": "true" }, face, pips);
}

/**
 * @param {Scene} scene
 * @param {{step?: 0 | 1 | 2, title: string, detail?: Child, aside?: Child}} words `step` is the part of the turn
 */
export function heading(scene, { step, title, detail, aside }) {
  const steps = [pgettext("step", "Place"), pgettext("step", "Attack"), pgettext("step", "Move")];
  const trail = steps.map((name, each) => el("span", { class: each === step ? "cq-step is-now" : "cq-step" }, name));
  // The opening's placing, and a round's, lead to no attack.
  const isInTurn = step !== 0 || scene.view.places_in_turn;
  const who =
    scene.sharesScreen && scene.seat !== null && el("span", { class: "cq-who" }, scene.seats[scene.seat].name);
  return el(
    "div",
    { class: "cq-heading" },
    step !== undefined && (isInTurn || who) && el("p", { class: "cq-steps capitals" }, who, isInTurn ? trail : []),
    el("h2", { "data-long": title.length > (aside ? LONG_TITLE - 8 : LONG_TITLE) }, title),
    aside && el("div", { class: "cq-aside" }, aside),
    detail && el("p", { class: "cq-detail" }, detail),
  );
}

/** @param {...Child} buttons */
export const row = (...buttons) => buttons.some(Boolean) && el("div", { class: "cq-row" }, buttons);
