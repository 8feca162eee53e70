// This browser's share in a table's chance, noted so that the finished game can be checked for it.
/** @import { Table } from "./table.js" */
import { randomHex } from "./socket.js";
import { TableNotes } from "./storage.js";

/** @typedef {{table: string, hash: string, entropy: string}} OwnEntropy With the seed's hash as seen before. */

/** @type {TableNotes<OwnEntropy>} */
const notes = new TableNotes("entropy", 50);

/** @param {Table} table */
export function ownEntropy(table) {
  return notes.find(table.id);
}

/** @param {Table} table */
export async function addEntropy(table) {
  if (ownEntropy(table)) return;
  const note = { table: table.id, hash: table.snapshot.chance.hash, entropy: randomHex(16) };
  await table.request("add_entropy", { entropy: note.entropy });
  notes.keep(note);
}
