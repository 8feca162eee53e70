// Opens a websocket to the page's own server, and asks who that is.
/** @import { Identified, ServerMessage } from "./wire.js" */
import { render } from "../ui/words.js";
import { recall } from "./storage.js";

const OPEN_MILLISECONDS = 10_000;

/** The server's no. The page adds the codes `unreachable`, `replaced` and `other_server`. */
export class Refusal extends Error {
  /** @param {{code: string, message?: string, key?: string, args?: Record<string, unknown>}} refused */
  constructor(refused) {
    super();
    this.code = refused.code;
    this.refused = refused;
  }

  /** In the player's language, which may arrive after the refusal. */
  get message() {
    return render(this.refused);
  }
}

export function openSocket() {
  return new WebSocket(`${location.origin.replace("http", "ws")}/`, "boardroom.json");
}

/**
 * Who the server is, and who invites to that table. A password that is kept for this server is tried.
 * @param {string | undefined} table
 * @param {string} [password] One that has just been typed.
 * @returns {Promise<Identified & {isLocked?: boolean}>}
 */
export async function identify(table, password) {
  const about = await ask({ table, password });
  if (!about.has_password || password) return about;
  const kept = recall(`password.${about.server}`);
  const locked = { ...about, isLocked: true };
  return kept
    ? ask({ table, password: kept }).catch((no) => (no.code === "bad_password" ? locked : Promise.reject(no)))
    : locked;
}

/**
 * Uses up a code from another device.
 * @param {string} code
 */
export function redeem(code) {
  return ask({ move_code: code });
}

/**
 * Asks over a connection of its own, since a server does not wait for a hello while a name is typed.
 * @param {{table?: string, password?: string, move_code?: string}} fields
 * @returns {Promise<Identified>}
 */
function ask(fields) {
  const socket = openSocket();
  /** @type {Promise<Identified>} */
  const answered = new Promise((resolve, reject) => {
    const fail = () => reject(new Refusal({ code: "unreachable" }));
    setTimeout(fail, OPEN_MILLISECONDS);
    socket.onclose = fail;
    socket.onopen = () => socket.send(JSON.stringify({ type: "identify", ...fields }));
    socket.onmessage = ({ data }) => {
      /** @type {ServerMessage} */
      const answer = JSON.parse(data);
      if (answer.type === "identified") resolve(answer);
      if (answer.type === "refused") reject(new Refusal(answer));
    };
  });
  return answered.finally(() => socket.close());
}

/** @param {number} bytes */
export function randomHex(bytes) {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );
}

/** Reloads if the server now has another version of the page, and so has this one's files no longer. */
export async function reloadIfOutdated() {
  const index = await fetch("/").then(
    (answer) => (answer.ok ? answer.text() : ""),
    () => "",
  );
  const isOutdated = index.includes('"/page/') && !index.includes(new URL("..", import.meta.url).pathname);
  if (isOutdated) location.reload();
}
