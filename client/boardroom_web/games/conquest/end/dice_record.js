// What this browser has seen of a table's chance, kept until the seed is there to check it against.

import { TableNotes } from "../../../net/storage.js";

/** @import {Table} from "../../../net/table.js" */
/** @import {ConquestEvent, Snapshot} from "../../../net/wire.js" */
/**
 * @typedef {object} DiceRecord
 * @property {string} table
 * @property {string[]} promises each hash that was shown, with the entropy; an honest server shows one
 * @property {Record<string, string[]>} seen the draws of each record that had any
 * @property {[number, number][]} watched the runs of records whose events were shown
 * @property {boolean} hasSkipped
 */

/** @type {TableNotes<DiceRecord>} */
const records = new TableNotes("conquest.dice", 8);

/** @param {Snapshot} snapshot */
export const promiseOf = ({ chance }) => [chance.hash, ...chance.entropy].join();

/** The rolls and cards among the events. A card that was secret ends with its colon. @param {readonly unknown[]} events */
export function drawsIn(events) {
  return /** @type {ConquestEvent[]} */ (events).flatMap((event) => {
    if (event.type === "rolled") return [`${event.seat}:${event.attack.join("")}-${event.defence.join("")}`];
    return event.type === "card_drawn" ? [`${event.seat}:card:${event.card?.id ?? ""}`] : [];
  });
}

/** Returns the record, which grows, and what stops that. @param {Table} table */
export function recordDice(table) {
  /** @type {DiceRecord} */
  const record = records.find(table.id) ?? {
    table: table.id,
    promises: [],
    seen: {},
    watched: [],
    hasSkipped: false,
  };
  /** The first snapshot over a connection comes without its record's events. @type {number | null} */
  let last = null;

  /** @param {Snapshot} snapshot */
  function see(snapshot) {
    const { seq, chance, status } = snapshot;
    if (chance.restored && !record.promises.some((promise) => promise.startsWith(chance.hash))) {
      Object.assign(record, { promises: [], seen: {}, watched: [], hasSkipped: false });
    }
    // A hash that is first shown together with its seed proves nothing.
    if (status !== "finished" && !record.promises.includes(promiseOf(snapshot)))
      record.promises.push(promiseOf(snapshot));
    if (last !== null && seq > last) {
      // Numbers that an unbroken connection skips could hide draws that were made to use the dice up.
      record.hasSkipped ||= seq > last + 1;
      const [run, draws] = [record.watched.at(-1), drawsIn(snapshot.events)];
      if (run?.[1] === seq - 1) run[1] = seq;
      else record.watched.push([seq, seq]);
      if (draws.length) record.seen[seq] = draws;
    }
    last = seq;
    records.keep(record);
  }

  see(table.snapshot);
  const stop = table.listen((update) => {
    if (update.type === "snapshot") see(update);
    else if (update.type === "welcome" || update.type === "trouble") last = null;
  });
  return { record, stop };
}
