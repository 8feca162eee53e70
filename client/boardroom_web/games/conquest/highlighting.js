// Lights on the map what the mouse is on: the goal, the losses, or a line of the log.

/** @import {Subject} from "./model/highlights.js" */

/** A line stays lit when it is pressed, also in the log's dialog. @param {import("./screen.js").Screen} screen @param {AbortSignal} signal */
export function listenForHighlights({ highlights, redraw }, signal) {
  /** @type {(target: EventTarget | null) => Subject | null} */
  const subjectOf = (target) => {
    const found = target instanceof Element ? target.closest("[data-subject], .log [data-place]") : null;
    if (!(found instanceof HTMLElement)) return null;
    return /** @type {Subject | undefined} */ (found.dataset.subject) ?? Number(found.dataset.place);
  };
  /** @param {PointerEvent} event */
  const point = ({ target, pointerType }) => {
    const subject = pointerType === "mouse" ? subjectOf(target) : null;
    if (subject === highlights.pointed) return;
    highlights.pointed = subject;
    redraw();
  };
  /** @param {MouseEvent} event */
  const pin = ({ target }) => {
    const subject = subjectOf(target);
    if (typeof subject !== "number") return;
    highlights.toggle(subject);
    /** @type {Element} */ (target).closest("dialog")?.close();
    redraw();
  };
  addEventListener("pointerover", point, { signal });
  addEventListener("click", pin, { signal });
}
