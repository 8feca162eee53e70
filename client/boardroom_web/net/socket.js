// Opens a websocket to the page's own server, and asks who that is.
/** @import { Identified, ServerMessage } from "./wire.js" */
import { _, render } from "../ui/words.js";

const OPEN_MILLISECONDS = 10_000;

/** The server's no, in the player's language. The page adds the codes `unreachable`, `replaced` and `other_server`. */
export class Refusal extends Error {
  /** @param {{code: string, message: string, key?: string, args?: Record<string, unknown>}} refused */
  constructor(refused) {
    super(render(refused));
    this.code = refused.code;
    this.key = refused.key ?? "";
  }
}

export function openSocket() {
  return new WebSocket(`${location.origin.replace("http", "ws")}/`, "boardroom.json");
}

/**
 * Asks over a connection of its own, since a server does not wait for a hello while a name is typed.
 * @param {{table?: string, password?: string}} fields
 * @returns {Promise<Identified>}
 */
export function identify(fields) {
  const socket = openSocket();
  /** @type {Promise<Identified>} */
  const answered = new Promise((resolve, reject) => {
    const message = _("The server does not answer. Check that you are online, and that its host has it running.");
    const fail = () => reject(new Refusal({ code: "unreachable", message }));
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
  return isOutdated;
}
