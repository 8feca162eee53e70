// K14: a mouse that rests near an edge of the window scrolls the map, once it is zoomed in.

const EDGE = 12;
const PIXELS_A_MS = 0.7;
// A mouse on its way out of the window must not move the map.
const DELAY_MS = 150;

/** @param {import("./camera.js").Camera} camera @param {import("./gestures.js").GestureListener} hand @param {AbortSignal} signal */
export function scrollAtEdges(camera, hand, signal) {
  let direction = [0, 0];
  let [frame, last, hasMoved] = [0, 0, false];

  /** @param {number} now */
  function step(now) {
    frame = requestAnimationFrame(step);
    if (now <= last) return;
    const pixels = Math.min(now - last, 50) * PIXELS_A_MS;
    [last, hasMoved] = [now, true];
    const before = camera.shot;
    hand.move([direction[0] * pixels, direction[1] * pixels], [0, 0], 1);
    if (Math.abs(camera.shot.x - before.x) + Math.abs(camera.shot.y - before.y) < pixels / 10) stop();
  }

  function stop() {
    cancelAnimationFrame(frame);
    if (hasMoved && !signal.aborted) hand.rest();
    [frame, hasMoved] = [0, false];
  }

  /** @param {PointerEvent} event */
  function follow({ clientX, clientY, target, pointerType, buttons }) {
    /** @type {(at: number, size: number) => number} */
    const toward = (at, size) => (at < EDGE ? -1 : at >= size - EDGE ? 1 : 0);
    direction = [toward(clientX, innerWidth), toward(clientY, innerHeight)];
    const isOnControl = target instanceof Element && target.closest(".button, .cq-zoom, dialog");
    const isFree = pointerType === "mouse" && !buttons && !isOnControl && document.hasFocus();
    if (!isFree || camera.isFitted || !direction.some(Boolean)) stop();
    else if (!frame) [frame, last] = [requestAnimationFrame(step), performance.now() + DELAY_MS];
  }

  addEventListener("pointermove", follow, { signal });
  for (const type of ["blur", "pointerdown"]) addEventListener(type, stop, { signal });
  document.documentElement.addEventListener("pointerleave", stop, { signal });
  signal.addEventListener("abort", stop);
}
