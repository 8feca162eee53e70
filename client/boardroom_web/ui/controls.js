// Rows of settings, and parts that redraw themselves.
/** @import { Child } from "./dom.js" */
import { el, fill } from "./dom.js";

/**
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} choices
 * @param {Value} now
 * @param {(value: Value) => unknown} choose
 */
export function chooser(label, choices, now, choose) {
  const index = choices.findIndex(([value]) => value === now);
  const options = choices.map(([, words], number) => el("option", { selected: number === index }, words));
  const select = el("select", { "aria-label": label, "data-key": label }, options);
  // If it is refused, which gives null, the control goes back to what holds.
  select.onchange = async () =>
    (await choose(choices[select.selectedIndex][0])) === null && (select.selectedIndex = index);
  return select;
}

/**
 * Without `choose`, it only says what holds.
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} choices
 * @param {Value} now
 * @param {false | ((value: Value) => unknown)} choose
 * @param {string} [meaning]
 */
export function choiceRow(label, choices, now, choose, meaning) {
  const control = choose
    ? chooser(label, choices, now, choose)
    : el("b", {}, choices.find(([value]) => value === now)?.[1]);
  return el("div", { class: "setting" }, el("span", {}, label), control, meaning && el("small", {}, meaning));
}

/**
 * @param {string} label
 * @param {boolean | undefined} isOn
 * @param {false | ((isOn: boolean) => unknown)} toggle
 * @param {string} [meaning]
 */
export function switchRow(label, isOn, toggle, meaning) {
  const box = el("input", { type: "checkbox", role: "switch", checked: isOn, disabled: !toggle, "data-key": label });
  box.onchange = async () => toggle && (await toggle(box.checked)) === null && (box.checked = !box.checked);
  return el("label", { class: "setting" }, el("span", {}, label), box, meaning && el("small", {}, meaning));
}

/**
 * Returns what redraws the element. It does so only if the facts have changed, which spares an open list or a tap.
 * @param {Element} element
 * @param {() => unknown} facts
 * @param {() => Child | Child[]} draw
 */
export function redrawer(element, facts, draw) {
  /** @type {string | undefined} */
  let drawn;
  return () => {
    const now = JSON.stringify([facts()]);
    if (now !== drawn) fill(element, draw());
    drawn = now;
  };
}

/**
 * A title over a smaller line.
 * @param {Child} title
 * @param {Child} detail
 */
export function twoLines(title, detail) {
  return el("div", { class: "two-lines" }, el("b", {}, title), el("small", {}, detail));
}
