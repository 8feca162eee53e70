// Which of the three arrangements suits the screen. The style sheets follow `data-layout`.

/** @typedef {"portrait" | "landscape" | "desktop"} Layout */

/** @returns {Layout} */
export function currentLayout() {
  if (innerWidth >= 1000 && innerHeight >= 560) return "desktop";
  return innerWidth > 1.25 * innerHeight ? "landscape" : "portrait";
}

/** On a phone on its side, more players than this get a column of their own. Fewer float over the map. */
export const MOST_FLOATING_PLAYERS = 6;

export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;
