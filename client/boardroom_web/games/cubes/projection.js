// From the board's space to the picture. A unit is the distance between two piles; z points up.

/**
 * @typedef {[number, number]} Point
 * @typedef {{column: number, row: number, level: number}} Place From 0: left to right, front to back, bottom to top.
 */

export const FIRST_ANGLE = -20;
/** What holds the board and its highest piles at every angle. */
export const BOX = { left: -345, top: -285, width: 690, height: 610 };

const UNIT = 100;
const DISTANCE = 12.5;
const LOOK_AT_HEIGHT = 0.62;
// Steeper than in the window, which leaves more of each field for a finger.
const TILT = (36 * Math.PI) / 180;
const RISE = Math.sin(TILT);
const RUN = Math.cos(TILT);

export class Projection {
  /** @param {number} degrees */
  constructor(degrees) {
    this.sin = Math.sin((degrees * Math.PI) / 180);
    this.cos = Math.cos((degrees * Math.PI) / 180);
    this.eye = { x: -DISTANCE * RUN * this.sin, y: -DISTANCE * RUN * this.cos };
  }

  /**
   * Rightwards and away, as the viewer sees it.
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  turned(x, y) {
    return [x * this.cos - y * this.sin, x * this.sin + y * this.cos];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} z
   * @returns {Point}
   */
  at(x, y, z) {
    const [right, away] = this.turned(x, y);
    const up = z - LOOK_AT_HEIGHT;
    const size = (UNIT * DISTANCE) / (DISTANCE + away * RUN - up * RISE);
    return [right * size, -(away * RISE + up * RUN) * size];
  }
}
