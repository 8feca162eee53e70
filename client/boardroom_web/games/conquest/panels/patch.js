// Updates elements in place. A control that was replaced would lose the finger that is on it.

/**
 * Makes the children like `wanted`. A control stays, with its first listeners, as long as its `data-key` does.
 * @param {Element} parent
 * @param {readonly (Node | false | null | undefined)[]} wanted
 */
export function patch(parent, wanted) {
  const nodes = wanted.flatMap((node) => (node ? [node] : []));
  nodes.forEach((fresh, place) => {
    const later = [...parent.childNodes].slice(place);
    const old = later.find((each) => each === fresh) ?? later.find((each) => isAlike(each, fresh));
    if (!old) return void parent.insertBefore(fresh, later[0] ?? null);
    for (const skipped of later.slice(0, later.indexOf(old))) skipped.remove();
    if (old === fresh) return;
    if (old instanceof Element && fresh instanceof Element) update(old, fresh);
    else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  });
  while (parent.childNodes.length > nodes.length) parent.lastChild?.remove();
}

/** @param {Node} old @param {Node} fresh */
function isAlike(old, fresh) {
  /** @type {(node: Node) => string | null} */
  const keyOf = (node) => (node instanceof Element ? (node.getAttribute("data-key") ?? node.classList.item(0)) : null);
  return old.nodeName === fresh.nodeName && keyOf(old) === keyOf(fresh);
}

/** @param {Element} old @param {Element} fresh */
function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    // The page's policy refuses a style that is set as an attribute.
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old instanceof HTMLInputElement) old.value = old.defaultValue;
  patch(old, [...fresh.childNodes]);
}
