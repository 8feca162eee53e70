// A connection that comes back by itself, and repeats each request until it is answered.
/** @import { Ok, Refused, ServerMessage, Welcome } from "./wire.js" */
import { _ } from "../ui/words.js";
import { Refusal, openSocket, randomHex, reloadIfOutdated } from "./socket.js";
import { recall, remember } from "./storage.js";

// In milliseconds.
const FIRST_RETRY = 200;
const LONGEST_RETRY = 5000;
const RESEND = 1000;
const PULSE = 15_000;
const PATIENCE = 10_000;
const PATIENCE_ON_WAKING = 3000;

const REFUSED = 4000;
const REPLACED = 4001;
const WILL_PASS = ["unavailable", "rate_limited"];
// A limit on these is for the player to see.
const LIMITED = [
  "say",
  "say_to_team",
  "say_to_player",
  "point",
  "create",
  "set_options",
  "rematch",
  "export",
  "get_hint",
  "ask_to_join",
  "get_move_code",
];

/**
 * @typedef {{type: string, id: string} & Record<string, unknown>} Request
 * @typedef {ServerMessage | {type: "trouble", message: string} | {type: "ended", refusal: Refusal}} Update
 *   An empty `trouble` says that it is over. Nothing follows `ended`.
 */

export class Connection {
  /** @type {Welcome | undefined} */
  welcome;
  /** @type {(update: Update) => void} */
  onUpdate = () => {};
  /** @type {{type: string, table?: string, watch?: boolean} | undefined} */
  following;

  /** @type {Map<string, {request: Request, resolve: (ok: Ok) => void, reject: (refusal: Refusal) => void}>} */
  #unanswered = new Map();
  /** @type {Set<string>} */
  #inDoubt = new Set();
  /** @type {WebSocket | undefined} */
  #socket;
  #isReady = false;
  #rejoinId = "";
  #tab = randomHex(8);
  #retryAfter = FIRST_RETRY;
  #timer = 0;
  #listening = new AbortController();

  /** @param {string} server Its id. Only that server is ever given the token that is kept for it. */
  constructor(server) {
    this.server = server;
    const options = { signal: this.#listening.signal };
    const wake = () => document.hidden || this.#wake();
    document.addEventListener("visibilitychange", wake, options);
    for (const type of ["online", "offline", "pageshow"]) addEventListener(type, wake, options);
    this.#open();
  }

  /**
   * Rejects with a `Refusal`. It is never settled if the connection ends first.
   * @param {string} type
   * @param {Record<string, unknown>} [fields]
   * @returns {Promise<Ok>}
   */
  request(type, fields = {}) {
    /** @type {Request} */
    const request = { ...fields, type, id: randomHex(12) };
    if (type === "act") {
      request.after = [...this.#unanswered.values()].findLast((each) => each.request.type === "act")?.request.id;
    }
    return new Promise((resolve, reject) => {
      this.#unanswered.set(request.id, { request, resolve, reject });
      if (!this.#isReady) return;
      this.#send(request);
      if (this.#unanswered.size === 1) this.#after(PATIENCE_ON_WAKING, () => this.#probe(PATIENCE));
    });
  }

  /**
   * Asks for that now and on each new socket. A refusal ends the connection.
   * @param {{type: string, table?: string, watch?: boolean}} request
   */
  follow(request) {
    this.following = request;
    if (request.table) remember("latest_tab", { table: request.table, tab: this.#tab });
    this.#rejoinId = randomHex(12);
    if (this.#isReady) this.#send({ ...request, id: this.#rejoinId });
  }

  close() {
    this.#listening.abort();
    this.#drop();
  }

  #open() {
    // A tab that slept was not told of the one that took its table, and must not take it back unasked.
    const latest = recall("latest_tab");
    if (latest && latest.table === this.following?.table && latest.tab !== this.#tab) {
      return this.#end(new Refusal({ code: "replaced" }));
    }
    this.#drop();
    const socket = (this.#socket = openSocket());
    socket.onopen = () => this.#send({ type: "identify" });
    socket.onmessage = ({ data }) => {
      if (this.#isReady) this.#restartPulse();
      this.#receive(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => {
      if (code === REPLACED) this.#end(new Refusal({ code: "replaced", message: reason }));
      else if (code === REFUSED) this.#end(new Refusal({ code: "refused", message: reason }));
      else this.#retry();
    };
    this.#after(PATIENCE, () => this.#retry());
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.#isReady = false;
  }

  #retry(message = _("The connection is lost. Reconnecting…")) {
    this.#drop();
    this.#after(this.#retryAfter * (0.6 + 0.4 * Math.random()), () => this.#open());
    this.#retryAfter = Math.min(LONGEST_RETRY, 2 * this.#retryAfter);
    this.onUpdate({ type: "trouble", message });
  }

  /** @param {Refusal} refusal */
  #end(refusal) {
    this.close();
    this.onUpdate({ type: "ended", refusal });
  }

  /** After sleep or a change of network, a socket can look open and be dead. */
  #wake() {
    if (this.#isReady) this.#probe(PATIENCE_ON_WAKING);
    else this.#open();
  }

  #restartPulse() {
    const pulse = 1000 * (this.welcome?.pulse ?? 0);
    this.#after(pulse || PULSE, () => this.#probe(pulse || PATIENCE));
  }

  /** @param {number} patience */
  #probe(patience) {
    this.#send({ type: "ping", id: randomHex(12) });
    this.#after(patience, () => this.#retry());
  }

  /**
   * One thing is due at a time: a new try, a ping, or giving a socket up.
   * @param {number} milliseconds
   * @param {() => void} action
   */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }

  /** @param {object} message */
  #send(message) {
    this.#socket?.send(JSON.stringify(message));
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "identified") this.#sayHello(message.server);
    else if (message.type === "welcome") this.#resume(message);
    else if (message.type === "refused") this.#refused(message);
    else if (message.type === "ok") this.#settle(message.id)?.resolve(message);
    else this.onUpdate(message);
  }

  /** @param {string} server */
  #sayHello(server) {
    if (server !== this.server) return this.#end(new Refusal({ code: "other_server" }));
    const secrets = { token: this.welcome?.token ?? recall(`token.${server}`), password: recall(`password.${server}`) };
    const client = { protocol: 1, company: true, features: ["teams", "eight_seats", "house_rules", "table_talk"] };
    this.#send({ type: "hello", name: recall("name"), flag: recall("flag"), ...client, ...secrets });
  }

  /** @param {Welcome} welcome */
  #resume(welcome) {
    if (this.welcome) reloadIfOutdated();
    // Since this tab's first welcome, another may have taken over a player from another device.
    if (!this.welcome || !recall(`token.${this.server}`)) {
      remember(`token.${this.server}`, welcome.token);
      remember(`player.${this.server}`, welcome.player);
    }
    this.welcome = welcome;
    this.#isReady = true;
    this.#inDoubt.clear();
    this.#restartPulse();
    if (this.following) this.follow(this.following);
    for (const { request } of this.#unanswered.values()) this.#send(request);
    this.onUpdate(welcome);
  }

  /** @param {Refused} refused */
  #refused(refused) {
    const refusal = new Refusal(refused);
    const willPass = WILL_PASS.includes(refusal.code);
    if (!this.#isReady || refused.id === this.#rejoinId)
      return willPass ? this.#retry(refusal.message) : this.#end(refusal);
    const request = this.#unanswered.get(refused.id ?? "")?.request;
    if (!request) return;
    const isForPlayer = refusal.code === "rate_limited" && LIMITED.includes(request.type);
    if (!willPass || isForPlayer || request.type === "get_review") return this.#settle(request.id)?.reject(refusal);
    if (!this.#inDoubt.size) {
      setTimeout(() => this.#resend(), RESEND);
      this.onUpdate({ type: "trouble", message: refusal.message });
    }
    this.#inDoubt.add(request.id);
  }

  #resend() {
    for (const { request } of this.#unanswered.values()) {
      if (this.#inDoubt.delete(request.id) && this.#isReady) this.#send(request);
    }
  }

  /** @param {string} id */
  #settle(id) {
    const waiting = this.#unanswered.get(id);
    this.#unanswered.delete(id);
    this.#retryAfter = FIRST_RETRY;
    if (!this.#inDoubt.size) this.onUpdate({ type: "trouble", message: "" });
    return waiting;
  }
}
