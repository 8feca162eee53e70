// The keys and the wheel, wherever the focus is.

import { keyOf } from "../../ui/keys.js";
import { takeMapKey } from "./map/keys.js";

// Digits that follow each other within this time are one number.
const TYPING_MS = 1000;
// One notch of a wheel is more than this; a trackpad sends many small steps.
const WHEEL_STEP = 40;

/** @param {import("./screen.js").Screen} screen @param {AbortSignal} signal */
export function listenForShortcuts(screen, signal) {
  const { orders, element } = screen;
  let typed = { digits: "", at: 0, into: orders.adjustable };
  let wheeled = 0;

  /** K21. @param {KeyboardEvent} event */
  function typeDigit({ key, timeStamp }) {
    const into = orders.adjustable;
    if (!into || !/^\d$/.test(key)) return false;
    const goesOn = into === typed.into && timeStamp - typed.at < TYPING_MS && Number(typed.digits + key) <= into.most;
    typed = { digits: goesOn ? typed.digits + key : key, at: timeStamp, into };
    orders.step(Number(typed.digits) - into.armies);
    screen.redraw();
    return true;
  }

  /** A button says its own key, in `aria-keyshortcuts`. @param {KeyboardEvent} event */
  function takeKey(event) {
    const { target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || !(target instanceof Element))
      return;
    if (target.matches("textarea, input:not([type=range])") || typeDigit(event)) return;
    const scrollsItself = target.matches("input, .log, .cq-roster");
    if (!scrollsItself && takeMapKey(screen.board, null, event)) return event.preventDefault();
    if (event.repeat) return;
    if (event.key === "Escape") {
      orders.cancel();
      screen.highlights.pinned = null;
      screen.redraw();
    }
    if (keyOf(event) === "L" && !screen.cover.hidesMap) screen.frame.openLog();
    // K21: Enter ends a number, unless it has a control of its own to press.
    const isDone = event.key === "Enter" && !target.closest("button, a, select, dialog");
    const found = element.querySelector(`[aria-keyshortcuts="${CSS.escape(isDone ? "D" : keyOf(event))}"]`);
    if (found instanceof HTMLElement) found.click();
  }

  /** K21. @param {WheelEvent} event */
  function takeWheel(event) {
    const isElsewhere = !(event.target instanceof Element && event.target.closest(".cq-board, .cq-sheet"));
    if (!orders.adjustable || event.ctrlKey || event.shiftKey || event.altKey || event.metaKey || isElsewhere) return;
    event.preventDefault();
    event.stopPropagation();
    wheeled += event.deltaY * (event.deltaMode ? WHEEL_STEP : 1);
    if (Math.abs(wheeled) < WHEEL_STEP) return;
    orders.step(-Math.sign(wheeled));
    wheeled = 0;
    screen.redraw();
  }

  addEventListener("keydown", takeKey, { signal });
  element.addEventListener("wheel", takeWheel, { capture: true, passive: false });
}
