// Asks the server who invites, while the first screen's files are still on their way.
import { identify } from "./net/socket.js";
import { loadWords } from "./ui/words.js";

// A layout with accented Latin letters has A to Z too, though maybe elsewhere.
const FIRST_BEYOND_LATIN = 0x250;

async function arrive() {
  const code = location.hash.match(/^#move=([\w-]+)/)?.[1];
  if (code) return (await files.then(() => import("./screens/moving.js"))).arriveByCode(code);
  const table = location.hash.match(/[\w-]{1,64}/)?.[0];
  const answer = identify(table).catch((refusal) => refusal);
  const [{ showArrival }] = await files;
  await showArrival(table, answer);
}

/**
 * Gives a Greek or Russian key the letter that a US keyboard has in its place. Typed text is not affected.
 * @param {KeyboardEvent} event
 */
function useLatinKey(event) {
  const letter = /^Key([A-Z])$/.exec(event.code)?.[1];
  if (letter && event.key.charCodeAt(0) >= FIRST_BEYOND_LATIN)
    Object.defineProperty(event, "key", { value: event.shiftKey ? letter : letter.toLowerCase() });
}

const files = Promise.all([import("./screens/arrival.js"), loadWords()]);

if (document.getElementById("too-old")?.hidden) {
  addEventListener("hashchange", arrive);
  addEventListener("keydown", useLatinKey, { capture: true });
  files.catch(() => document.getElementById("not-loaded")?.removeAttribute("hidden"));
  arrive();
}
