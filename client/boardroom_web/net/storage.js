// What the browser keeps. Where its storage is blocked or full, that lasts only as long as the tab.

const PREFIX = "boardroom.";
/** @type {Map<string, unknown>} */
const unstored = new Map();

/**
 * @param {string} key
 * @returns {any} Null if there is nothing.
 */
export function recall(key) {
  try {
    return unstored.has(key) ? unstored.get(key) : JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it will outlast the tab.
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, value);
    return false;
  }
}

/**
 * A note for each of the tables that were noted last.
 * @template {{table: string}} Note
 */
export class TableNotes {
  /** @param {string} key @param {number} mostTables */
  constructor(key, mostTables) {
    this.key = key;
    this.mostTables = mostTables;
  }

  /** @returns {Note[]} */
  get #all() {
    return recall(this.key) ?? [];
  }

  /** @param {string} table */
  find(table) {
    return this.#all.find((note) => note.table === table);
  }

  /** @param {Note} note */
  keep(note) {
    remember(this.key, [...this.#all.filter(({ table }) => table !== note.table), note].slice(-this.mostTables));
  }
}
