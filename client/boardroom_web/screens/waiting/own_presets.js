// A group's own presets, which this browser keeps.
/** @import { Table } from "../../net/table.js" */
/** @import { Presets } from "../../net/wire.js" */
/** @typedef {{name: string, options: Record<string, unknown>, seat_count?: number}} OwnPreset */
import { recall } from "../../net/storage.js";

/**
 * @param {string} game
 * @returns {OwnPreset[]}
 */
export function savedPresets(game) {
  const saved = recall(`presets.${game}`);
  return Array.isArray(saved) ? saved.filter((each) => typeof each?.name === "string" && each.options) : [];
}

/**
 * Without the map, which another server may lack. Teams and a duel's neutrals need their number of seats.
 * @param {Table} table
 * @param {Presets} told
 */
export function presentRules({ snapshot: { options, seats, teams } }, { presets = [], switches = [] }) {
  const names = [...Object.keys(presets[0]?.options ?? {}), ...switches.map((each) => each.option)];
  const needsSeats = teams?.length || (options.neutrals && seats.length === 2);
  return {
    options: Object.fromEntries(names.map((name) => [name, options[name] ?? null])),
    seat_count: needsSeats ? seats.length : undefined,
  };
}

/**
 * The name of the latest saved preset that has just this table's rules.
 * @param {Table} table
 * @param {Presets} told
 */
export function presetInUse(table, told) {
  const now = JSON.stringify(presentRules(table, told));
  return savedPresets(table.snapshot.game)
    .reverse()
    .find(({ options, seat_count }) => JSON.stringify({ options, seat_count }) === now)?.name;
}
