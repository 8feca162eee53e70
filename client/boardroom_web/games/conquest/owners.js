// How land looks that has no seat's flag (ui/flags.js), and the emblems and figures that stand on land.
// Some colours are close for colour-blind players, so the emblem always goes with them.

import { svg } from "../../ui/dom.js";

/** @typedef {{colour: string, land: string, emblem: string, pattern?: "dots" | "hatching"}} Look */

// In the place of an owner.
export const [NOBODY, UNSEEN, NEUTRAL, CLOSED] = [-1, -2, -3, -4];

/** @type {Look} */
export const NEUTRAL_LOOK = { colour: "#8995A4", land: "#4A5461", emblem: "", pattern: "dots" };
/** @type {Look} */
export const CLOSED_LOOK = { colour: "#31465F", land: "#101B29", emblem: "", pattern: "hatching" };
/** @type {Look} */
export const UNCLAIMED = { colour: "#A3B3C6", land: "#8C98A6", emblem: "" };
/** @type {Look} */
export const FOG = { colour: "#A3B3C6", land: "#2C3B4E", emblem: "" };

/** @param {string} colour @param {string} other @param {number} share of the other */
export function mix(colour, other, share) {
  /** @type {(hex: string, at: number) => number} */
  const part = (hex, at) => parseInt(hex.slice(at, at + 2), 16);
  const parts = [1, 3, 5].map((at) => Math.round(part(colour, at) * (1 - share) + part(other, at) * share));
  return `#${parts.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** Whether dark letters can be read on it. @param {string} colour */
export function isLight(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 115;
}

/** The owner's emblem on their colour. @param {Look} look */
export function emblem(look, colour = look.colour) {
  const drawing = svg(
    "svg",
    { class: "cq-emblem", viewBox: "6 2 22 22", "aria-hidden": "true" },
    svg("path", { d: look.emblem }),
  );
  drawing.style.background = colour;
  return drawing;
}

/** @param {"infantry" | "cavalry" | "cannon"} kind */
export function figure(kind) {
  const image = new Image(kind === "infantry" ? 28 : 54, 52);
  return Object.assign(image, { src: new URL(`art/${kind}.svg`, import.meta.url).href, alt: "", draggable: false });
}
