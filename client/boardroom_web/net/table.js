// One table as this player sees it, and what can be asked of it.
/** @import { Connection, Update } from "./connection.js" */
/** @import { Attendee, ChatLine, HistoryPage, Ok, PrivateLine, Snapshot } from "./wire.js" */
import { toast } from "../ui/dialogs.js";
import { seatName } from "../ui/flags.js";
import { playSound } from "../ui/sound.js";
import { useNames } from "../ui/words.js";
import { Refusal } from "./socket.js";

export class Table {
  /** @type {Attendee[]} */
  people = [];
  /** @type {ChatLine[]} */
  chat = [];
  /** By id. @type {Map<string, PrivateLine>} */
  privateChat = new Map();
  /**
   * For each player who is gone, the `Date.now()` at which a bot takes over.
   * @type {Map<string, number>}
   */
  graceEnds = new Map();
  /** Why requests are waiting, if they are. */
  trouble = "";
  /** The `Date.now()` at which the snapshot came, from which its seconds count. */
  receivedAt = Date.now();
  /** @type {Set<(update: Update) => void>} */
  #listeners = new Set();
  /** @type {{digest: string, unpacked: Promise<unknown>} | undefined} */
  #attachment;

  /**
   * @param {Connection} connection
   * @param {Snapshot} snapshot
   */
  constructor(connection, snapshot) {
    this.connection = connection;
    this.snapshot = named(snapshot);
    this.id = snapshot.table;
    this.player = connection.welcome?.player ?? "";
  }

  get isCreator() {
    return this.snapshot.creator === this.player;
  }

  /** Whether this player has a seat, also one that a bot plays by now. */
  get isMember() {
    return this.snapshot.seats.some((seat) => seat.player === this.player);
  }

  get isUp() {
    const { you, waiting_on, seats } = this.snapshot;
    return you.some((seat) => waiting_on.includes(seat) && !seats[seat].stand_in);
  }

  /** @param {string | null | undefined} player */
  isHere(player) {
    return this.people.some((person) => person.player === player);
  }

  /**
   * Hears of every update, once the table has taken it in. Returns what ends that.
   * @param {(update: Update) => void} listener
   */
  listen(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** @param {Update} update */
  receive(update) {
    if ("table" in update && update.table !== this.id) return;
    if (update.type === "snapshot") {
      this.snapshot = update = named(update);
      this.receivedAt = Date.now();
    } else if (update.type === "presence") {
      this.people = update.people;
      this.graceEnds = new Map(Object.entries(update.grace_left).map(([who, left]) => [who, Date.now() + 1000 * left]));
    } else if (update.type === "chat") {
      // The latest lines come again with each join.
      const known = new Set(this.chat.map((line) => `${line.number} ${line.time}`));
      update = { ...update, lines: update.lines.filter((line) => !known.has(`${line.number} ${line.time}`)) };
      this.chat = [...this.chat, ...update.lines].slice(-500);
    } else if (update.type === "private_chat") {
      update = { ...update, lines: update.lines.filter((line) => !this.privateChat.has(line.id)) };
      this.privateChat = new Map(
        [...this.privateChat.values(), ...update.lines].slice(-500).map((line) => [line.id, line]),
      );
    } else if (update.type === "trouble") {
      if (update.message === this.trouble) return;
      this.trouble = update.message;
    }
    for (const listener of [...this.#listeners]) listener(update);
  }

  /**
   * Makes a move in the position that is shown. A refusal is shown to the player, and gives null.
   * @param {{type: string} & Record<string, unknown>} intent
   * @param {number | null} [seat]
   */
  act(intent, seat = this.snapshot.seat) {
    return this.ask("act", { intent, seat, prompt: intent.type === "resign" ? null : this.snapshot.prompt });
  }

  /**
   * Like `request`, but a refusal is shown to the player, and gives null.
   * @param {string} type
   * @param {Record<string, unknown>} [fields]
   */
  ask(type, fields) {
    return this.request(type, fields).catch(showRefusal);
  }

  /**
   * Any request; `table` is filled in. Rejects with a `Refusal`.
   * @param {string} type
   * @param {Record<string, unknown>} [fields]
   * @returns {Promise<Ok>}
   */
  request(type, fields = {}) {
    return this.connection.request(type, { table: this.id, ...fields });
  }

  /**
   * The attachment in that role, such as "map", as an object.
   * @param {string} role
   * @returns {Promise<any>}
   */
  attachment(role) {
    const digest = this.snapshot.attachments[role];
    if (this.#attachment?.digest !== digest) {
      const unpacked = this.download(digest, true).then((packed) =>
        new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json(),
      );
      unpacked.catch(() => (this.#attachment = undefined));
      this.#attachment = { digest, unpacked };
    }
    return this.#attachment.unpacked;
  }

  /**
   * @param {string} digest
   * @param {boolean} asJson
   */
  async download(digest, asJson) {
    const pieces = [];
    for (let offset = 0, size = 1; offset < size;) {
      const { piece } = await this.request("get_attachment", { digest, offset, as_json: asJson });
      if (!piece?.data) break;
      const bytes = Uint8Array.from(atob(piece.data), (letter) => letter.charCodeAt(0));
      pieces.push(bytes);
      offset += bytes.length;
      size = piece.size;
    }
    return new Blob(pieces);
  }

  /**
   * The latest records before that `seq`, oldest first.
   * @param {number} [before]
   * @returns {Promise<HistoryPage>}
   */
  async history(before, seat = this.snapshot.seat) {
    return (await this.request("get_history", { before, seat })).history ?? { records: [], more: false };
  }
}

/**
 * With the bots' names in the player's language.
 * @param {Snapshot} snapshot
 * @returns {Snapshot}
 */
function named(snapshot) {
  const seats = snapshot.seats.map((seat) => ({ ...seat, name: seatName(seat) }));
  useNames({ map: snapshot.options.map, bots: new Map(snapshot.seats.map((seat, n) => [seat.name, seats[n].name])) });
  return { ...snapshot, seats };
}

/** @param {unknown} error */
export function showRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  toast(error.message, "refusal");
  playSound("refusal");
  return null;
}
