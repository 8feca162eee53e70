// Conquest on the page.

import { loadStyle } from "../../ui/dom.js";
import { recordDice } from "./end/dice_record.js";
import { Screen } from "./screen.js";

/** @type {import("../game.js").GameModule["create"]} */
export async function create(table, frame) {
  // It begins before the map has come, so that it misses no roll.
  const dice = recordDice(table);
  const styled = loadStyle(new URL("style/all.css", import.meta.url));
  try {
    const [map] = await Promise.all([table.attachment("map"), styled]);
    // Names are measured once, which needs their font.
    await document.fonts.load("700 11px Inter").catch(() => {});
    return new Screen(table, frame, map, dice);
  } catch (error) {
    dice.stop();
    throw error;
  }
}
