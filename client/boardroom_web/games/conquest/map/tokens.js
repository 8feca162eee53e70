// Each country's token. It is also the country's control, for the keyboard and for screen readers.

import { el } from "../../../ui/dom.js";
import { flag } from "../../../ui/flags.js";
import { icon } from "../../../ui/icons.js";
import { _, ngettext } from "../../../ui/words.js";
import { NEUTRAL, emblem, figure, mix } from "../owners.js";
import { boxAt, clamp } from "./geometry.js";

/** @import {Box, Point, TakenBoxes} from "./geometry.js" */
/** @import {Marks} from "./marks.js" */
/** @import {Scene} from "../model/scene.js" */
/** @import {Layout} from "../layout.js" */

const SMALLEST = 15;
const FIGURES_FROM_GAP = 56;
// A large stack shows layers beneath its token.
const [LAYERS_FROM, LAYER_HEIGHT] = [[10, 20], 3];
/** Where a token may step aside to, in its own heights. */
const STEPS = [0, -0.35, 0.35].flatMap((x) => [0, -0.4, 0.4].map((y) => [x, y]));
/** A chosen token grows, and its neighbours go further rather than lose their numbers. */
const FAR_STEPS = [...STEPS, ...STEPS.map(([x, y]) => [2 * x, 2 * y])];
/** @type {["cannon" | "cavalry" | "infantry", number][]} */
const FIGURE_WORTH = [
  ["cannon", 10],
  ["cavalry", 5],
  ["infantry", 1],
];

/** @param {Layout} layout @param {number} armies @param {number} gap pixels between tokens @param {boolean} isChosen */
function heightOf(layout, armies, gap, isChosen) {
  const rank = armies >= 10 ? 2 : armies >= 5 ? 1 : 0;
  if (isChosen) return Math.round(clamp(gap * 0.6, 24, { portrait: 36, desktop: 30, landscape: 26 }[layout]));
  const most =
    layout === "portrait" ? 26 : layout === "desktop" ? [20, 22, 25][rank] + (gap > 80 ? 3 : 0) : [19, 21, 24][rank];
  return Math.round(clamp(gap * [0.45, 0.48, 0.54][rank], SMALLEST, most));
}

/** K15: one figure each of the two largest kinds, or two infantrymen. @param {number} armies */
function figuresFor(armies) {
  const kinds = FIGURE_WORTH.filter(([, worth], n) => armies % (FIGURE_WORTH[n - 1]?.[1] ?? Infinity) >= worth);
  return (armies > 1 && armies < 5 ? [kinds[0], kinds[0]] : kinds.slice(0, 2)).map(([kind]) => figure(kind));
}

/** @param {Scene} scene @param {Marks} marks @param {number} number */
function describe(scene, marks, number) {
  const [country, owner, count] = [scene.countryName(number), scene.view.owners[number], marks.armies[number]];
  const name = owner < 0 ? "" : scene.seats[owner].name;
  const args = { country, name, count };
  const parts = [];
  if (scene.isInFog(number)) parts.push(_("{country}, in the fog", args));
  else if (scene.isClosed(number)) parts.push(_("{country}, closed", args));
  else if (owner === NEUTRAL) {
    parts.push(ngettext("{country}, neutral, {count} army", "{country}, neutral, {count} armies", count, args));
  } else if (owner < 0) parts.push(_("{country}, free", args));
  else if (scene.isYou(owner)) {
    parts.push(ngettext("{country}, yours, {count} army", "{country}, yours, {count} armies", count, args));
  } else parts.push(ngettext("{country}, {name}, {count} army", "{country}, {name}, {count} armies", count, args));
  if (scene.mates.includes(owner)) parts.push(_("Your team"));
  if (marks.lost.includes(number)) parts.push(_("Lost since your last turn"));
  if (scene.capitalSeat(number) >= 0) parts.push(_("A capital"));
  return [...parts, ...(marks.notes.has(number) ? [marks.notes.get(number)] : [])].join(" · ");
}

export class Tokens {
  /** Where each one is, in pixels from the map's corner. @type {Box[]} */
  boxes = [];
  /** @type {string[]} */
  #drawn = [];

  /** @param {number} count */
  constructor(count) {
    this.buttons = Array.from({ length: count }, (unused, country) =>
      el("button", { type: "button", class: "cq-token", tabindex: country ? -1 : 0, "data-country": country }),
    );
    this.element = el("div", { class: "cq-tokens" }, ...this.buttons);
  }

  /**
   * @param {Scene} scene
   * @param {Marks} marks
   * @param {{scale: number, gap: number, layout: Layout, isFitted: boolean, allHaveFigures: boolean}} zoom
   * @param {TakenBoxes} taken
   */
  show(scene, marks, { scale, gap, layout, isFitted, allHaveFigures }, taken) {
    /** @type {Box[]} */
    const figures = [];
    /** @type {(country: number) => number} */
    const rank = (country) => (marks.chosen.includes(country) ? 0 : marks.legal.has(country) ? 1 : 2);
    for (const country of [...this.buttons.keys()].sort((a, b) => rank(a) - rank(b))) {
      const [armies, isChosen] = [marks.armies[country], rank(country) === 0];
      const owner = scene.view.owners[country];
      const [isOwned, isNeutral] = [owner >= 0, owner === NEUTRAL];
      const [x, y] = scene.map.countries[country].token.map((value) => value * scale);
      let height = heightOf(layout, armies, gap, isChosen);
      const width = isOwned ? height * (1.28 + 0.5 * String(armies).length) : height * (isNeutral ? 1 : 0.6);
      const places = (marks.chosen.length ? FAR_STEPS : STEPS).map(
        ([dx, dy]) => /** @type {Point} */ ([x + dx * height, y + dy * height]),
      );
      const free = places.find((at) => taken.isFree(boxAt(at, width - 2, height - 1)));
      // Where there is no room for a number, the emblem alone says whose the country is.
      const isTiny = !free && !isChosen;
      if (isTiny) height = 10;
      const at = free ?? [x, y];
      const box = (this.boxes[country] = boxAt(at, isTiny ? height : width, height));
      const layers = isFitted && !isChosen ? LAYERS_FROM.filter((least) => armies >= least).length : 0;
      box.bottom += layers * LAYER_HEIGHT;
      const hasRoom = gap >= FIGURES_FROM_GAP && !(isFitted && layout === "landscape");
      const above = boxAt([at[0], box.top - height / 2 - 1], width, height);
      const hasFigures = isOwned && !isTiny && (allHaveFigures || (isChosen && hasRoom));
      if (!isTiny && !scene.isClosed(country)) taken.take(box);
      if (hasFigures) figures.push(above);
      const button = this.buttons[country];
      Object.assign(button.style, {
        left: `${Math.round(at[0])}px`,
        top: `${Math.round(at[1])}px`,
        fontSize: `${height}px`,
      });
      const name = describe(scene, marks, country);
      const classes = Object.entries({
        "cq-token": true,
        "is-own": scene.owns(country),
        "is-mates": scene.mates.includes(owner),
        "is-neutral": isNeutral,
        "is-empty": !isOwned && !isNeutral,
        "is-lost": marks.lost.includes(country),
        "is-legal": marks.legal.has(country),
        "is-chosen": isChosen,
        "is-tiny": isTiny,
        "is-stacked": layers > 0,
        "is-stacked-twice": layers > 1,
      }).flatMap(([each, applies]) => (applies ? [each] : []));
      const [look, added, capital] = [scene.lookOf(country), marks.added.get(country), scene.capitalSeat(country)];
      const key = [name, classes, look.colour, added, hasFigures, allHaveFigures].join();
      if (key === this.#drawn[country]) continue;
      this.#drawn[country] = key;
      button.className = classes.join(" ");
      button.ariaLabel = name;
      button.ariaPressed = isChosen ? "true" : null;

      button.style.setProperty("--owner", look.colour);
      button.replaceChildren();
      if (isNeutral) button.append(el("b", {}, armies));
      if (!isOwned) continue;
      button.append(emblem(look, mix(look.colour, "#FFFFFF", 0.2)), el("b", {}, String(armies)));
      if (hasFigures) {
        const banner = allHaveFigures && flag(scene.seats[owner].flag);
        button.append(el("span", { class: "cq-figures" }, figuresFor(armies), banner));
      }
      if (added) button.append(el("span", { class: "cq-added" }, `+${added}`));
      if (capital >= 0) {
        const crown = el("span", { class: "cq-crown" }, icon("crown"));
        crown.style.background = scene.lookOfSeat(capital).colour;
        button.append(crown);
      }
    }
    for (const box of figures) taken.take(box);
  }

  /** The map is one stop for the Tab key, at this country. @param {number} country */
  setTabStop(country) {
    this.buttons.forEach((button, each) => (button.tabIndex = each === country ? 0 : -1));
  }
}
