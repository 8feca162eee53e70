// Keeps what floats over the map off what matters.

import { overlap } from "../map/geometry.js";

/** @import {Box} from "../map/geometry.js" */

/**
 * Sets the element's `data-corner` to the place where it hides least, the first of equals. Returns its box there.
 * @param {HTMLElement} element
 * @param {readonly string[]} corners
 * @param {readonly Box[]} tokens on the screen
 * @param {readonly Box[]} vital what it should not hide at all
 */
export function dodge(element, corners, tokens, vital) {
  if (element.offsetHeight) {
    const costs = corners.map((corner) => {
      element.dataset.corner = corner;
      const box = element.getBoundingClientRect();
      return (
        tokens.filter((each) => overlap(each, box)).length + 50 * vital.filter((each) => overlap(each, box)).length
      );
    });
    element.dataset.corner = corners[costs.indexOf(Math.min(...costs))];
  }
  return element.getBoundingClientRect();
}
