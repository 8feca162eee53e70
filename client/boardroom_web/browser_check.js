// In old syntax and no module, so that a browser that cannot run the page still runs this.
if (!(
  window.DecompressionStream &&
  window.HTMLDialogElement &&
  CSS.supports("color", "color-mix(in srgb, red, red)")
)) {
  /** @type {HTMLElement} */ (document.getElementById("too-old")).hidden = false;
}
