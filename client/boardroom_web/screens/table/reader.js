// K22: whose log a shared device shows under fog, and whether the cover hides it just now.
/** @import { Table } from "../../net/table.js" */
/** @import { Snapshot } from "../../net/wire.js" */

/** @typedef {{seat: number | null, isCovered: boolean, changes: EventTarget}} Reader Without a seat, all read the same. */
/** @type {WeakMap<Table, Reader>} */
const readers = new WeakMap();

/** @param {Table} table */
export function readerOf(table) {
  const reader = readers.get(table) ?? { seat: null, isCovered: false, changes: new EventTarget() };
  readers.set(table, reader);
  return reader;
}

/**
 * @param {Table} table
 * @param {number | null} seat
 * @param {boolean} isCovered
 */
export function setReader(table, seat, isCovered) {
  const reader = readerOf(table);
  if (reader.seat === seat && reader.isCovered === isCovered) return;
  Object.assign(reader, { seat, isCovered }).changes.dispatchEvent(new Event("change"));
}

/**
 * The part of a snapshot that has the reader's log and status line.
 * @param {Table} table
 * @param {Snapshot} snapshot
 */
export function wordsFor(table, snapshot) {
  return snapshot.views.find((view) => view.seat === readerOf(table).seat) ?? snapshot;
}
