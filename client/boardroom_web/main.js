// Takes the player to the table that the address names.
import { loadGame } from "./games/game.js";
import { Connection } from "./net/connection.js";
import { identify } from "./net/socket.js";
import { recall, remember } from "./net/storage.js";
import { Table } from "./net/table.js";
import { createFrame } from "./screens/frame.js";
import { fill } from "./ui/dom.js";
import { _, loadWords } from "./ui/words.js";

await loadWords();
remember("name", recall("name") ?? _("Guest"));
const connection = new Connection((await identify({})).server);
connection.following = { type: "join", table: location.hash.slice(1) };
/** @param {import("./net/connection.js").Update} update */
connection.onUpdate = async (update) => {
  if (update.type !== "snapshot" || update.status === "waiting") return;
  const table = new Table(connection, update);
  connection.onUpdate = (next) => table.receive(next);
  const screen = await (await loadGame(update.game)).create(table, createFrame(table));
  fill(/** @type {HTMLElement} */ (document.getElementById("screen")), screen.element);
  screen.show(table.snapshot);
  table.listen((next) => next.type === "snapshot" && screen.show(next));
};
