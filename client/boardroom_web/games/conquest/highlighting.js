// Lights on the map what the mouse is on: the goal, the losses, or a line of the log. The focus lights a line too.

/** @import {Subject} from "./model/highlights.js" */

/** A line stays lit when it is pressed, also in the log's dialog. @param {import("./screen.js").Screen} screen @param {AbortSignal} signal */
export function listenForHighlights({ highlights, redraw }, signal) {
  /** @type {(target: EventTarget | null) => Subject | null} */
  const subjectOf = (target) => {
    const found = target instanceof Element ? target.closest("[data-subject], .log [data-place]") : null;
    if (!(found instanceof HTMLElement)) return null;
    return /** @type {Subject | undefined} */ (found.dataset.subject) ?? Number(found.dataset.place);
  };
  /** @param {Subject | null} subject */
  const point = (subject) => {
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
  /** @param {FocusEvent} event */
  const followFocus = ({ target, type }) => {
    if (!(target instanceof Element && target.matches(".log p"))) return;
    point(type === "focusin" && target.matches(":focus-visible") ? subjectOf(target) : null);
  };
  addEventListener("pointerover", (event) => point(event.pointerType === "mouse" ? subjectOf(event.target) : null), {
    signal,
  });
  addEventListener("focusin", followFocus, { signal });
  addEventListener("focusout", followFocus, { signal });
  addEventListener("click", pin, { signal });
}
