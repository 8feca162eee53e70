// The countries' names. One that finds no free place is left out until the map is larger.

import { el } from "../../../ui/dom.js";
import { boxAround, boxAt, contains, middleOf } from "./geometry.js";

/** @import {Box, Point, TakenBoxes} from "./geometry.js" */
/** @import {GameMap} from "../../../net/wire.js" */

const SMALLEST = 9;
const ruler = document.createElement("canvas").getContext("2d");

/** @param {string} text @param {number} size */
export function widthOf(text, size) {
  if (!ruler) return text.length * size * 0.6;
  ruler.font = `600 ${size}px Inter, sans-serif`;
  return ruler.measureText(text).width;
}

export class Names {
  /** @type {Map<string, boolean>} */
  #onLand = new Map();

  /** @param {GameMap} map */
  constructor(map) {
    this.map = map;
    this.land = boxAround(map.countries.flatMap((country) => country.shape.flat()));
    this.labels = map.countries.map((country) => el("span", { hidden: true }, country.short_name));
    this.element = el("div", { class: "cq-names", "aria-hidden": "true" }, ...this.labels);
    this.widths = map.countries.map((country) => widthOf(country.short_name, 100) / 100);
  }

  /**
   * @param {number} country
   * @param {{token: Box, scale: number, size: number, isLight: boolean, isFaint: boolean} | null} how null hides it
   * @param {TakenBoxes} taken
   */
  show(country, how, taken) {
    const label = this.labels[country];
    let box,
      size = how?.size ?? 0;
    for (; how && size >= SMALLEST; size--) {
      box = this.#placesFor(country, { ...how, size }).find((each) => taken.isFree(each));
      if (box) break;
    }
    label.hidden = !box;
    if (!how || !box) return;
    taken.take(box);
    const [x, y] = middleOf(box);
    label.className =
      how.isLight && this.#liesOnLand(country, box, how.scale) ? "is-dark" : how.isFaint ? "is-faint" : "";
    Object.assign(label.style, { left: `${Math.round(x)}px`, top: `${Math.round(y)}px`, fontSize: `${size}px` });
  }

  /** @param {number} country @param {{token: Box, scale: number, size: number}} how */
  #placesFor(country, { token, scale, size }) {
    const [width, height] = [this.widths[country] * size + 3, size + 1];
    const [x, y] = middleOf(token);
    const [below, above] = [token.bottom + height / 2 + 2, token.top - height / 2 - 2];
    const { label } = this.map.countries[country];
    /** @type {Point[]} */
    const places = [
      [x, below],
      [x - width / 8, below],
      [x + width / 8, below],
      [x - width / 4, below],
      [x + width / 4, below],
      [x, above],
      [token.right + width / 2 + 2, y],
      [token.left - width / 2 - 2, y],
      [token.left - width / 2 + 6, below - 2],
      [token.right + width / 2 - 6, below - 2],
    ];
    if (label) places.splice(1, 0, [label[0] * scale, label[1] * scale]);
    // The whole map fills a phone's width, so a long name beyond its edge would be cut off.
    const [left, right] = [this.land.left * scale, this.land.right * scale];
    const beside = Math.max(0, innerWidth - right + left) / 2;
    const [least, most] = [left - beside + width / 2, right + beside - width / 2];
    return places.map(([across, down]) => boxAt([Math.max(least, Math.min(most, across)), down], width, height));
  }

  /** Dark letters need light land under all of them. @param {number} country @param {Box} box @param {number} scale */
  #liesOnLand(country, box, scale) {
    const y = middleOf(box)[1];
    const key = [country, ...[box.left, box.right, y].map((value) => Math.round(value / scale))].join();
    if (this.#onLand.size > 20 * this.labels.length) this.#onLand.clear();
    const { shape } = this.map.countries[country];
    const isOnLand =
      this.#onLand.get(key) ??
      [0.04, 0.27, 0.5, 0.73, 0.96].every((part) =>
        [y - 3, y + 4].every((row) =>
          contains(shape, [(box.left + part * (box.right - box.left)) / scale, row / scale]),
        ),
      );
    this.#onLand.set(key, isOnLand);
    return isOnLand;
  }
}
