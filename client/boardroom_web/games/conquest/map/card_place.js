// Where a card goes that explains something on the map.

import { boxAt, clamp, middleOf, overlap } from "./geometry.js";

/** @import {Box} from "./geometry.js" */

const GAP = 8;

/**
 * On the side of its subject where it hides the fewest of those boxes, and within the view.
 * @param {HTMLElement} card @param {Box} subject @param {readonly Box[]} spared @param {{width: number, height: number}} view
 */
export function placeBeside(card, subject, spared, view) {
  const [width, height] = [card.offsetWidth, card.offsetHeight];
  const [x, y] = middleOf(subject);
  const [across, down] = [subject.right - x + GAP + width / 2, subject.bottom - y + GAP + height / 2];
  const places = [0, -1, 1]
    .flatMap((dx) => [-1, 1, 0].map((dy) => [x + dx * across, y + dy * down]))
    .map(([left, top]) => {
      const within = (/** @type {number} */ at, /** @type {number} */ size, /** @type {number} */ room) =>
        clamp(at, size / 2 + GAP, room - size / 2 - GAP);
      return boxAt([within(left, width, view.width), within(top, height, view.height)], width, height);
    });
  const costs = places.map(
    (box) => (overlap(box, subject) ? 100 : 0) + spared.filter((each) => overlap(box, each)).length,
  );
  const { left, top } = places[costs.indexOf(Math.min(...costs))];
  Object.assign(card.style, { left: `${left}px`, top: `${top}px` });
}
