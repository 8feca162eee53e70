// The map by keyboard: arrows go from country to country, and N to the next that can be chosen.

import { keyOf } from "../../../ui/keys.js";
import { distance } from "./geometry.js";

/** @import {Board} from "./board.js" */
/** @import {Point} from "./geometry.js" */

/** @type {Record<string, Point | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN = 120;
export const ZOOM_STEP = 1.6;

/**
 * Returns whether the key was the map's. While no country has the focus, the arrows scroll.
 * @param {Board} board @param {number | null} country @param {KeyboardEvent} event
 */
export function takeMapKey(board, country, event) {
  const { viewport, map } = board;
  const { camera } = viewport;
  const direction = DIRECTIONS[event.key];
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  if (direction && (event.shiftKey || country === null))
    viewport.steerTo(camera.moved([direction[0] * PAN, direction[1] * PAN], [0, 0]));
  else if (direction && country !== null) {
    const tokens = map.countries.map(({ token }) => token);
    board.focus(nearestToward(tokens, country, direction));
  } else if (keyOf(event) === "N") {
    // Arrows alone may miss a country, so with nothing to choose this goes through them all.
    const { legal, conquered, outlined } = board.marks;
    const useful = conquered !== null && outlined.length ? outlined : [...legal];
    const stops = useful.length ? [...useful].sort((a, b) => a - b) : [...map.countries.keys()];
    const from = country ?? -1;
    const next = event.shiftKey ? stops.reverse().find((each) => each < from) : stops.find((each) => each > from);
    board.focus(next ?? stops[0]);
  } else if (event.key === "+" || event.key === "=" || event.key === "-") {
    viewport.zoom(
      event.key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP,
      country === null ? undefined : camera.toScreen(map.countries[country].token),
    );
  } else if (event.key === "0") viewport.steerTo(camera.fitted());
  else return false;
  return true;
}

/** @param {readonly Point[]} tokens @param {number} country @param {Point} direction */
function nearestToward(tokens, country, [dx, dy]) {
  const from = tokens[country];
  const costs = tokens.map((token) => {
    const ahead = (token[0] - from[0]) * dx + (token[1] - from[1]) * dy;
    return ahead > 0 ? distance(token, from) ** 3 / ahead ** 2 : Infinity;
  });
  const least = Math.min(...costs);
  return least === Infinity ? country : costs.indexOf(least);
}
