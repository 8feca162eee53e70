// Calls the player: by the tab's title, a sound and vibration.
/** @import { Table } from "../../net/table.js" */
import { recall } from "../../net/storage.js";
import { playSound } from "../../ui/sound.js";
import { _ } from "../../ui/words.js";

// Somebody who has touched the page this lately needs no call.
const ATTENTIVE_MILLISECONDS = 4000;

/**
 * @param {Table} table
 * @param {string} game Its title.
 * @param {AbortSignal} signal
 */
export function callPlayer(table, game, signal) {
  let touchedAt = Date.now();
  let called = "";
  function check() {
    const [reason = "", count] = reasonToCall(table);
    document.title = reason ? `● ${reason} · ${game}` : `${game} · Boardroom`;
    const isAttentive = !document.hidden && Date.now() - touchedAt < ATTENTIVE_MILLISECONDS;
    if (reason && `${reason}${count}` !== called && !isAttentive) {
      playSound("turn");
      if (!recall("no_vibration")) navigator.vibrate?.([80, 60, 80]);
    }
    called = `${reason}${count}`;
  }
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => (touchedAt = Date.now()), { capture: true, signal });
  const stop = table.listen(check);
  signal.addEventListener("abort", () => (stop(), (document.title = "Boardroom")));
  check();
}

/**
 * With a number that changes when the same reason comes anew.
 * @param {Table} table
 * @returns {[string?, number?]}
 */
function reasonToCall(table) {
  const { motion, you, seats, status, prompt } = table.snapshot;
  if (motion && you.includes(motion.seat)) return [_("Are you there?")];
  if (table.isUp) return [_("Your move"), prompt];
  if (table.isCreator && table.people.some((person) => person.wants != null)) return [_("A seat is asked for")];
  const guests = seats.filter((seat) => seat.control === "person" && seat.player !== table.player).length;
  return table.isCreator && guests && status === "waiting" ? [_("A guest has come"), guests] : [];
}
