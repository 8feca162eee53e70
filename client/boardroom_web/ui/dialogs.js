// Dialogs, which are sheets on a phone, and messages that pass.
/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
import { announce, button, el } from "./dom.js";
import { icon } from "./icons.js";
import { _ } from "./words.js";

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return button(icon(name), onclick, { class: "square", "aria-label": label, title: label });
}

/**
 * It is removed once it closes: by its cross, Escape, a tap beside it or `close()`.
 * @param {string} title
 * @param {...(Child | Child[])} children
 * @returns {HTMLDialogElement}
 */
export function openDialog(title, ...children) {
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { class: "dialog", "aria-label": title },
    el(
      "header",
      {},
      el("h2", {}, title),
      iconButton("close", _("Close"), () => dialog.close()),
    ),
    el("div", { class: "dialog-body", tabindex: 0 }, ...children),
    el("div", { class: "unseen", "aria-live": "polite" }),
  );
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} action The words on the button that agrees.
 * @returns {Promise<boolean>}
 */
export function confirm(title, text, action) {
  const buttons = [
    button(_("Cancel"), () => dialog.close()),
    button(action, () => dialog.close("yes"), { class: "main" }),
  ];
  const dialog = openDialog(title, el("p", { class: "muted" }, text), el("div", { class: "buttons" }, buttons));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

/**
 * Shows a sentence for a while, and announces it.
 * @param {string} text
 * @param {"note" | "refusal"} [kind]
 */
export function toast(text, kind = "note") {
  document.querySelector(".toast")?.remove();
  const shown = el("div", { class: `toast ${kind}`, "aria-hidden": "true" }, text);
  // A screen can set a place aside where it covers nothing.
  const home = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.querySelector(".toasts");
  (home ?? document.body).append(shown);
  setTimeout(() => shown.remove(), 2500 + 50 * text.length);
  announce(text);
}
