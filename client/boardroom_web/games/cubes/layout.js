// The parts of the screen that hold others, and where they stand on a phone and on a desktop.
/** @import { Child } from "../../ui/dom.js" */
import { el } from "../../ui/dom.js";
import { _ } from "../../ui/words.js";
import { motto, title } from "./card.js";

/** A screen with room for a panel on either side, and for all four levels at full size. */
export const WIDE = matchMedia("(min-width: 1000px) and (min-height: 600px)");

/**
 * @typedef {"players" | "status" | "board" | "banners" | "wish" | "clock" | "chat" | "menu" | "planes" | "strength" | "moves"
 *   | "end" | "puzzles" | "turnLeft" | "turnRight" | "drop" | "hint" | "takeBack" | "changeSides" | "resign"} PartName
 * @typedef {Record<PartName, HTMLElement>} Parts
 */

/**
 * @param {string} name
 * @param {...Child} children
 */
export function box(name, ...children) {
  return el("div", { class: `cubes-${name}` }, ...children);
}

/** @param {Parts} parts */
export function phoneLayout(parts) {
  const advice = el("p", {}, _("Drag to turn the board"));
  const turning = box("turning", parts.turnLeft, parts.puzzles, advice, parts.turnRight);
  return [
    box("bar", parts.players, parts.chat, parts.menu),
    box("stage", parts.status, parts.board, turning, parts.clock, box("notices", parts.banners)),
    box("sheet", parts.planes, parts.wish, parts.end, box("actions", parts.takeBack, parts.hint, parts.drop)),
  ];
}

/**
 * C17.
 * @param {Parts} parts
 */
export function wideLayout(parts) {
  const logo = el("img", { src: new URL("../../logo.svg", import.meta.url).href, alt: "" });
  const brand = box("brand", logo, el("b", {}, title()), el("span", {}, motto()));
  const heading = (/** @type {string} */ text) => el("h2", { class: "capitals" }, text);
  const turning = box("turning", el("p", {}, _("or drag the board")), parts.turnLeft, parts.drop, parts.turnRight);
  return [
    box("bar", brand, parts.status, box("tools", parts.clock, parts.chat, parts.menu)),
    box(
      "side",
      heading(_("PLAYERS")),
      parts.players,
      parts.strength,
      heading(_("MOVES")),
      parts.moves,
      parts.end,
      parts.puzzles,
      parts.resign,
    ),
    box("stage", parts.board, turning, parts.hint, box("notices", parts.banners, parts.wish)),
    box("sheet", parts.changeSides, parts.planes, parts.takeBack),
  ];
}
