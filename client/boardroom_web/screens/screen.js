// One screen is shown at a time.
/** @import { Child } from "../ui/dom.js" */
import { el, fill } from "../ui/dom.js";

export const LOGO = new URL("../logo.svg", import.meta.url).href;
let onClose = () => {};

/**
 * @param {Element} element
 * @param {() => void} [close] Called when another screen takes its place.
 */
export function showScreen(element, close = () => {}) {
  onClose();
  onClose = close;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  fill(/** @type {HTMLElement} */ (document.getElementById("screen")), element).focus();
}

/**
 * @param {string} title
 * @param {string} text What to do about it.
 * @param {...Child} actions
 */
export function showMessage(title, text, ...actions) {
  const words = el("div", { role: "alert" }, el("h1", {}, title), el("p", {}, text));
  showScreen(el("div", { class: "message" }, el("img", { src: LOGO, alt: "" }), words, actions));
}

/** @param {string} text */
export function showBusy(text) {
  const status = el("p", { role: "status" }, text);
  showScreen(el("div", { class: "message busy" }, el("img", { src: LOGO, alt: "" }), status));
  return status;
}

export function brand() {
  return el("div", { class: "brand" }, el("img", { src: LOGO, alt: "" }), "Boardroom");
}

/** Starts afresh from the address, as if the link had just been followed. */
export function arriveAgain() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

export function goToLobby() {
  history.pushState(null, "", "/");
  arriveAgain();
}

/**
 * @param {string} game
 * @param {string} [table] A win that was missed there comes first.
 */
export function goToPuzzles(game, table) {
  history.pushState({ puzzles: game, table }, "", "/");
  arriveAgain();
}
