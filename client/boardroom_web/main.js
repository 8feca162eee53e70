// Asks the server who invites, while the first screen's files are still on their way.
import { identify } from "./net/socket.js";
import { loadWords } from "./ui/words.js";

async function arrive() {
  const code = location.hash.match(/^#move=([\w-]+)/)?.[1];
  if (code) return (await files.then(() => import("./screens/moving.js"))).arriveByCode(code);
  const table = location.hash.match(/[\w-]{1,64}/)?.[0];
  const answer = identify(table).catch((refusal) => refusal);
  const [{ showArrival }] = await files;
  await showArrival(table, answer);
}

const files = Promise.all([import("./screens/arrival.js"), loadWords()]);

if (document.getElementById("too-old")?.hidden) {
  addEventListener("hashchange", arrive);
  files.catch(() => document.getElementById("not-loaded")?.removeAttribute("hidden"));
  arrive();
}
