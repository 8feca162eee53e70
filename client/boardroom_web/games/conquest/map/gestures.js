// Tells drags, pinches and the wheel from taps.

import { recall } from "../../../net/storage.js";
import { clamp, distance } from "./geometry.js";

/** @import {Point} from "./geometry.js" */

/**
 * @typedef {object} GestureListener
 * @property {(from: Point, to: Point, factor: number) => void} move
 * @property {() => void} rest the gesture is over
 * @property {(at: Point, event: MouseEvent, isTouch: boolean) => void} tap
 * @property {(at: Point) => boolean} grab a mouse begins to drag there; says whether it has taken hold of armies
 * @property {(at: Point) => void} drop
 */

const TAP_REACH = 8;
const WHEEL_REST_MS = 140;
const MOST_ZOOM_STEP = 0.3;

/** @param {HTMLElement} surface @param {GestureListener} listener */
export function watchGestures(surface, listener) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {{at: Point, isTouch: boolean} | null} */
  let tap = null;
  let isDragging = false;
  let isCarrying = false;
  let corner = { left: 0, top: 0 };
  let wheelTimer = 0;
  /** @type {(event: MouseEvent) => Point} */
  const placeOf = (event) => [event.clientX - corner.left, event.clientY - corner.top];

  surface.addEventListener("pointerdown", (event) => {
    corner = surface.getBoundingClientRect();
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, placeOf(event));
    isDragging = pointers.size > 1;
    isCarrying = false;
    tap = isDragging ? null : { at: placeOf(event), isTouch: event.pointerType !== "mouse" };
  });

  surface.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    const to = placeOf(event);
    if (!from || !event.buttons || (!isDragging && distance(from, to) < TAP_REACH)) return;
    if (!isDragging && !isCarrying && event.pointerType === "mouse" && event.buttons === 1)
      isCarrying = listener.grab(from);
    tap = null;
    if (isCarrying) return;
    if (!surface.hasPointerCapture(event.pointerId)) surface.setPointerCapture(event.pointerId);
    isDragging = true;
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
    if (isCarrying && event.type === "pointerup") listener.drop(placeOf(event));
    isCarrying = false;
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
      const [across, down] = [event.deltaX, event.deltaY].map((delta) => delta * (event.deltaMode ? 30 : 1));
      const isSideways = event.shiftKey || event.altKey || event.metaKey;
      if (event.ctrlKey || (recall("conquest.wheel_zooms") && !isSideways)) {
        // A pinch on a touchpad arrives as a wheel with Ctrl, in much smaller steps.
        const step = clamp(down * (event.ctrlKey ? 0.008 : 0.002), -MOST_ZOOM_STEP, MOST_ZOOM_STEP);
        listener.move(placeOf(event), placeOf(event), Math.exp(-step));
      } else listener.move(isSideways ? [across + down, 0] : [across, down], [0, 0], 1);
      clearTimeout(wheelTimer);
      wheelTimer = setTimeout(listener.rest, WHEEL_REST_MS);
    },
    { passive: false },
  );
}

/** @type {(a: Point, b: Point) => Point} */
const between = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
