// Tells drags, pinches and the wheel from taps.

import { distance } from "./geometry.js";

/** @import {Point} from "./geometry.js" */

/**
 * @typedef {object} GestureListener
 * @property {(from: Point, to: Point, factor: number) => void} move
 * @property {() => void} rest the gesture is over
 * @property {(at: Point, event: MouseEvent, isTouch: boolean) => void} tap
 */

const TAP_REACH = 8;
const WHEEL_REST_MS = 140;

/** @param {HTMLElement} surface @param {GestureListener} listener */
export function watchGestures(surface, listener) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {{at: Point, isTouch: boolean} | null} */
  let tap = null;
  let isDragging = false;
  let corner = { left: 0, top: 0 };
  let wheelTimer = 0;
  /** @type {(event: MouseEvent) => Point} */
  const placeOf = (event) => [event.clientX - corner.left, event.clientY - corner.top];

  surface.addEventListener("pointerdown", (event) => {
    corner = surface.getBoundingClientRect();
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, placeOf(event));
    isDragging = pointers.size > 1;
    tap = isDragging ? null : { at: placeOf(event), isTouch: event.pointerType !== "mouse" };
  });

  surface.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    const to = placeOf(event);
    if (!from || !event.buttons || (!isDragging && distance(from, to) < TAP_REACH)) return;
    if (!surface.hasPointerCapture(event.pointerId)) surface.setPointerCapture(event.pointerId);
    isDragging = true;
    tap = null;
    pointers.set(event.pointerId, to);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    // The finger that has not moved holds its place, and the other stretches the map from there.
    if (other) {
      const factor = Math.max(1, distance(to, other)) / Math.max(1, distance(from, other));
      listener.move(between(from, other), between(to, other), factor);
    } else listener.move(from, to, 1);
  });

  /** @param {PointerEvent} event */
  function lift(event) {
    if (pointers.delete(event.pointerId) && !pointers.size && isDragging) listener.rest();
  }
  surface.addEventListener("pointerup", lift);
  surface.addEventListener("pointercancel", lift);

  // A tap waits for its click, which would otherwise land on whatever the tap has put under the finger.
  // The click's own place will not do: browsers move it to a button nearby.
  /** @param {MouseEvent} event */
  function finishTap(event) {
    if (tap && (event.detail || event.type === "contextmenu")) listener.tap(tap.at, event, tap.isTouch);
    tap = null;
  }
  surface.addEventListener("click", finishTap);
  surface.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (!tap?.isTouch) finishTap(event);
  });

  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      corner = surface.getBoundingClientRect();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      // A pinch on a touchpad arrives as a wheel with Ctrl, in much smaller steps.
      listener.move(placeOf(event), placeOf(event), Math.exp(-pixels * (event.ctrlKey ? 0.008 : 0.002)));
      clearTimeout(wheelTimer);
      wheelTimer = setTimeout(listener.rest, WHEEL_REST_MS);
    },
    { passive: false },
  );
}

/** @type {(a: Point, b: Point) => Point} */
const between = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
