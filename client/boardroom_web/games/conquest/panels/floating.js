// Keeps what floats over the map off the countries in play, the players and the buttons.

import { el } from "../../../ui/dom.js";
import { boxAt, middleOf, overlap } from "../map/geometry.js";

/** @import {Board} from "../map/board.js" */
/** @import {Box} from "../map/geometry.js" */

const DICE_CORNERS = ["bottom-right", "bottom-left", "top-right", "top-left"];
const NOTICE_CORNERS = ["top-left", "top", "top-right", "bottom-right", "bottom", "bottom-left"];
// What it costs to hide something, where any token costs 1.
const COST = { vital: 50, marked: 5 };
// On a desktop the map makes way for a bar that is taller than this.
const ONE_ROW = 82;

export class Floating {
  notices = el("div", { class: "cq-notices" });
  /** Small controls over the map, which step aside for a chosen country, and for dice that have no other place. @type {Element[]} */
  yielding = [];
  /** Where they were on the screen when the map last came to rest. @type {Box[]} */
  #tokens = [];
  #placedFor = "";
  /** The room is not given back while the window keeps its width, or the map would slide about under the mouse. */
  #tallest = { height: 0, width: 0 };
  #resizes;

  /** @param {Board} board @param {HTMLElement} dice @param {HTMLElement} sheet */
  constructor(board, dice, sheet) {
    this.board = board;
    this.dice = dice;
    board.onRest = (tokens) => this.#place(tokens);
    this.#resizes = new ResizeObserver(() => {
      const { offsetHeight: height, parentElement: screen } = sheet;
      screen?.style.setProperty("--sheet-height", `${height}px`);
      const before = this.#tallest.width === innerWidth ? this.#tallest.height : 0;
      this.#tallest = { height: Math.max(before, height > ONE_ROW ? height : 0), width: innerWidth };
      // Not while sizes are being reported, which would report the map's a frame late, with an error.
      requestAnimationFrame(() => screen?.style.setProperty("--tallest-bar", `${this.#tallest.height}px`));
      this.#place(this.#tokens);
    });
    for (const each of [this.notices, sheet]) this.#resizes.observe(each);
  }

  close() {
    this.#resizes.disconnect();
  }

  /** @param {Box[]} tokens */
  #place(tokens) {
    this.#tokens = tokens;
    if (!tokens.length) return;
    const { board, dice, notices } = this;
    const { chosen, arrow, lost, legal } = board.marks;
    const inPlay = [...chosen, ...(arrow ? [arrow.target] : [])];
    const fixed = board.floating.filter((each) => each !== dice && each !== notices && each.clientWidth);
    /** @type {[Box, number][]} */
    const obstacles = [];
    tokens.forEach((box, country) =>
      obstacles.push([box, lost.includes(country) || legal.has(country) ? COST.marked : 1]),
    );
    // With room for their names and figures.
    for (const country of inPlay) obstacles.push([boxAt(middleOf(tokens[country]), 110, 90), 2 * COST.vital]);
    for (const each of fixed) obstacles.push([each.getBoundingClientRect(), COST.vital]);
    // A notice moves only if the play or the view has changed, so that it does not slip from under the mouse.
    const view = [innerWidth, innerHeight, ...Object.values(tokens[0]).map((at) => Math.round(at / 40))];
    const key = [chosen, notices.offsetHeight, view].join();
    if (key !== this.#placedFor) dodge(notices, NOTICE_CORNERS, obstacles);
    this.#placedFor = key;
    dodge(dice, DICE_CORNERS, [...obstacles, [notices.getBoundingClientRect(), COST.vital]]);
    const foremost = [...chosen.map((country) => tokens[country]), dice.getBoundingClientRect()];
    for (const each of this.yielding) {
      const box = each.getBoundingClientRect();
      const isInTheWay = foremost.some((other) => overlap(other, box));
      each.classList.toggle("is-aside", isInTheWay);
    }
  }
}

/**
 * Sets the element's `data-corner` to the place where it hides least, the first of equals.
 * @param {HTMLElement} element @param {readonly string[]} corners @param {readonly [Box, number][]} obstacles
 */
function dodge(element, corners, obstacles) {
  if (!element.offsetHeight) return;
  const costs = corners.map((corner) => {
    element.dataset.corner = corner;
    const box = element.getBoundingClientRect();
    return obstacles.reduce((sum, [other, cost]) => sum + (overlap(other, box) ? cost : 0), 0);
  });
  element.dataset.corner = corners[costs.indexOf(Math.min(...costs))];
}
