// Which part of the map shows, and how large. A point of the map is on screen at `point * scale + (x, y)`.

import { boxAround, clamp, distance, middleOf } from "./geometry.js";

/** @import {Box, Point} from "./geometry.js" */
/** @typedef {{scale: number, x: number, y: number}} Shot */

// In pixels between neighbouring tokens.
const GAP = { roomy: 25, least: 58, framed: 112, most: 200 };
const MARGIN = 12;
const AROUND_TOKENS = { x: 58, y: 52 };
const OVERVIEW_ROOM = 48;
// The map can be pulled this far past its edge, out from under what floats over it.
const SLACK = 140;

export class Camera {
  /** @type {Shot} */
  shot = { scale: 1, x: 0, y: 0 };
  width = 0;
  height = 0;
  /** How much of the left the list of players floats over. A narrow map keeps to the right of it. */
  coveredLeft = 0;

  /** @param {Box} extent @param {number} spacing */
  constructor(extent, spacing) {
    this.corner = [extent.left, extent.top];
    this.size = [extent.right - extent.left, extent.bottom - extent.top];
    this.spacing = spacing;
  }

  get fittedScale() {
    return Math.max(0.001, Math.min((this.width - MARGIN) / this.size[0], (this.height - MARGIN) / this.size[1]));
  }

  get isFitted() {
    return this.shot.scale < this.fittedScale * 1.02;
  }

  /** Whether the whole map can be played without zooming. */
  get isRoomy() {
    return this.fittedScale * this.spacing >= GAP.roomy;
  }

  /** @param {Point} point @returns {Point} */
  toScreen([x, y], shot = this.shot) {
    return [x * shot.scale + shot.x, y * shot.scale + shot.y];
  }

  /** @param {Point} point @returns {Point} */
  toMap([x, y]) {
    return [(x - this.shot.x) / this.shot.scale, (y - this.shot.y) / this.shot.scale];
  }

  /** @param {Point} point of the map */
  shows(point, margin = 0) {
    const [x, y] = this.toScreen(point);
    return x >= margin && y >= margin && x <= this.width - margin && y <= this.height - margin;
  }

  fitted() {
    return this.centredOn([0, 0], 0);
  }

  /** @param {Point} point of the map */
  centredOn(point, scale = this.shot.scale) {
    return this.#holding(point, [this.width / 2, this.height / 2], scale, scale > this.fittedScale * 1.02 ? 24 : 0);
  }

  /** What was at `from` on the screen is then at `to`. @param {Point} from @param {Point} to */
  moved(from, to, factor = 1) {
    return this.#holding(this.toMap(from), to, this.shot.scale * factor, SLACK);
  }

  /**
   * Shows the first point, and as many of the nearest others as fit while tokens can still be told apart.
   * A map with room enough keeps its zoom, and moves only if the first point is out of sight.
   * @param {readonly Point[]} points
   * @returns {Shot}
   */
  framing(points) {
    const [first] = points;
    const least = this.isRoomy ? this.shot.scale : GAP.least / this.spacing;
    let box = boxAround([first]);
    const kept = [first];
    for (const point of [...points].sort((a, b) => distance(a, first) - distance(b, first))) {
      const wider = boxAround([...kept, point]);
      if (this.#scaleFor(wider) < least) continue;
      box = wider;
      kept.push(point);
    }
    if (this.isRoomy) return kept.every((point) => this.shows(point, 12)) ? this.shot : this.centredOn(middleOf(box));
    const scale = Math.min(this.#scaleFor(box), GAP.framed / this.spacing);
    return this.#holding(middleOf(box), [this.width / 2, (this.height + OVERVIEW_ROOM) / 2], scale, SLACK / 2);
  }

  /** @param {Box} box */
  #scaleFor(box) {
    return Math.min(
      Math.max(1, this.width - 2 * AROUND_TOKENS.x) / (box.right - box.left),
      Math.max(1, this.height - OVERVIEW_ROOM - 2 * AROUND_TOKENS.y) / (box.bottom - box.top),
    );
  }

  /** @param {Point} point of the map @param {Point} at on the screen @param {number} wanted @param {number} slack @returns {Shot} */
  #holding(point, at, wanted, slack) {
    const fitted = this.fittedScale;
    const scale = clamp(wanted, fitted, Math.max(GAP.most / this.spacing, 2 * fitted));
    const [x, y] = [this.width, this.height].map((room, axis) => {
      const spare = room - this.size[axis] * scale;
      const covered = axis === 0 ? this.coveredLeft : 0;
      const before = Math.max(spare / 2, Math.min(spare - MARGIN / 2, covered));
      const [least, most] = spare > 0 ? [before, before] : [spare, 0];
      const corner = this.corner[axis] * scale;
      return clamp(at[axis] - point[axis] * scale, least - slack - corner, most + slack - corner);
    });
    return { scale, x, y };
  }
}
