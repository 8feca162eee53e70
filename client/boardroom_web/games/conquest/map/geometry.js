// Points, boxes and outlines of a map.

/** @import {GameMap} from "../../../net/wire.js" */
/** @typedef {readonly [number, number]} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(box: Box) => Point} */
export const middleOf = (box) => [(box.left + box.right) / 2, (box.top + box.bottom) / 2];

/** @type {(middle: Point, width: number, height: number) => Box} */
export const boxAt = ([x, y], width, height) => ({
  left: x - width / 2,
  top: y - height / 2,
  right: x + width / 2,
  bottom: y + height / 2,
});

/** @param {readonly Point[]} points @returns {Box} */
export function boxAround(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

/** @type {(lines: readonly (readonly Point[])[], ending?: string) => string} */
export const pathOf = (lines, ending = "") => lines.map((line) => `M${line.join("L")}${ending}`).join("");

/**
 * A shape without the points that lie within `step` of each other. Wide strokes look the same, and cost much less.
 * @param {readonly (readonly Point[])[]} shape
 * @param {number} step
 */
export function roughPathOf(shape, step) {
  const rings = shape.map((ring) => {
    const kept = [ring[0]];
    for (let n = 1; n < ring.length; n++) {
      const detour = distance(kept[kept.length - 1], ring[n]) + distance(ring[n], ring[(n + 1) % ring.length]);
      if (detour > step) kept.push(ring[n]);
    }
    return kept.length >= 3 ? kept : ring;
  });
  return pathOf(rings, "Z");
}

/** @param {readonly (readonly Point[])[]} shape @param {Point} point */
export function contains(shape, [x, y]) {
  let isInside = false;
  for (const ring of shape) {
    for (let n = 0, before = ring.length - 1; n < ring.length; before = n++) {
      const a = ring[n];
      const b = ring[before];
      if (a[1] > y !== b[1] > y && x < ((b[0] - a[0]) * (y - a[1])) / (b[1] - a[1]) + a[0]) isInside = !isInside;
    }
  }
  return isInside;
}

/** How far a token usually is from the next, in map units. Every size on the map follows from it. @param {GameMap} map */
export function spacingOf(map) {
  const tokens = map.countries.map((country) => country.token);
  const nearest = tokens
    .map((token) => tokens.reduce((least, other) => Math.min(least, distance(token, other) || Infinity), Infinity))
    .sort((a, b) => a - b);
  const side = Math.max(...map.size);
  return clamp(nearest[nearest.length >> 1], side / 200, side / 6);
}

/** All that is drawn. A map's own size can have wide margins of empty sea. @param {GameMap} map @param {number} spacing */
export function extentOf(map, spacing) {
  /** @type {(point: Point, reach: number) => Point[]} */
  const across = ([x, y], reach) => [
    [x - reach, y - spacing / 4],
    [x + reach, y + spacing / 4],
  ];
  return boxAround([
    ...map.countries.flatMap(({ shape, token }) => [...shape.flat(), ...across(token, spacing / 2)]),
    ...map.routes.flatMap(({ lines }) => lines.flat()),
    ...map.continents.flatMap(({ label }) => across(label, spacing / 2)),
  ]);
}

const CELL = 64;

/** The boxes that are taken, for placing things so that they do not collide. */
export class TakenBoxes {
  /** @type {Map<number, Box[]>} */
  #cells = new Map();

  /** @param {Box} box */
  take(box) {
    for (const key of cellsOf(box)) this.#cells.set(key, [...(this.#cells.get(key) ?? []), box]);
  }

  /** @param {Box} box */
  isFree(box) {
    return !cellsOf(box).some((key) => this.#cells.get(key)?.some((other) => overlap(box, other)));
  }
}

/** @type {(a: Box, b: Box) => boolean} */
export const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @param {Box} box */
function cellsOf(box) {
  const keys = [];
  for (let x = Math.floor(box.left / CELL); x <= box.right / CELL; x++) {
    for (let y = Math.floor(box.top / CELL); y <= box.bottom / CELL; y++) keys.push(x * 4096 + y);
  }
  return keys;
}
