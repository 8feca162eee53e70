// Conquest on the page.

import { loadStyle } from "../../ui/dom.js";
import { recordDice } from "./end/dice_record.js";
import { Screen } from "./screen.js";
import { placeName } from "../../ui/words.js";

/** @type {import("../game.js").GameModule["create"]} */
export async function create(table, frame) {
  // It begins before the map has come, so that it misses no roll.
  const dice = recordDice(table);
  const styled = loadStyle(new URL("style/all.css", import.meta.url));
  try {
    const [stored] = await Promise.all([table.attachment("map"), styled]);
    const map = translatedMap(stored);
    // Names are measured once, which needs the fonts of their letters.
    await document.fonts
      .load("700 11px Inter", map.countries.map(({ short_name }) => short_name).join(" "))
      .catch(() => {});
    return new Screen(table, frame, map, dice);
  } catch (error) {
    dice.stop();
    throw error;
  }
}

/** @param {import("../../net/wire.js").GameMap} map */
function translatedMap(map) {
  return {
    ...map,
    name: placeName(map.name),
    continents: map.continents.map((each) => ({ ...each, name: placeName(each.name) })),
    countries: map.countries.map((each) => ({
      ...each,
      name: placeName(each.name),
      short_name: placeName(each.short_name),
    })),
  };
}
