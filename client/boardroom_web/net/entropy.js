// This browser's share in a table's chance, noted so that the finished game can be checked for it.
/** @import { Table } from "./table.js" */
import { randomHex } from "./socket.js";
import { recall, remember } from "./storage.js";

/** @typedef {{table: string, hash: string, entropy: string}} OwnEntropy With the seed's hash as seen before. */

const KEY = "entropy";
const MOST_TABLES = 50;

/** @returns {OwnEntropy[]} */
const stored = () => recall(KEY) ?? [];

/** @param {Table} table */
export function ownEntropy(table) {
  return stored().find((note) => note.table === table.id);
}

/** @param {Table} table */
export async function addEntropy(table) {
  if (ownEntropy(table)) return;
  const note = { table: table.id, hash: table.snapshot.chance.hash, entropy: randomHex(16) };
  await table.request("add_entropy", { entropy: note.entropy });
  remember(KEY, [...stored(), note].slice(-MOST_TABLES));
}
