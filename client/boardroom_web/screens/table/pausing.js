// Asking for a pause and giving more time: the menu's items, and what the table says meanwhile.
/** @import { MenuItem } from "../../games/game.js" */
/** @import { Table } from "../../net/table.js" */
/** @import { Banner } from "./banners.js" */
import { _, duration, ngettext } from "../../ui/words.js";
import { countdown } from "../phrases.js";

/**
 * @param {Table} table
 * @returns {MenuItem[]}
 */
export function clockItems(table) {
  const { offers: { ask_for_pause, give_time } = {}, pause, seats } = table.snapshot;
  /** @type {MenuItem[]} */
  const items = [];
  if (ask_for_pause && !pause)
    items.push({ label: _("Ask for a pause"), icon: "hourglass", action: () => table.ask("ask_for_pause") });
  if (give_time) {
    const { seat, seconds } = give_time;
    const label = _("Give {name} more time (+{time})", { name: seats[seat].name, time: countdown(seconds) });
    items.push({ label, icon: "plus", action: () => table.ask("give_time", { seat }) });
  }
  return items;
}

/**
 * @param {Table} table
 * @returns {Generator<Banner>}
 */
export function* pauseBanner(table) {
  const { pause, seats, offers = {} } = table.snapshot;
  if (!pause) return;
  const end = () => table.ask("end_pause");
  if (pause.is_on) {
    const time = countdown(pause.seconds_left - (Date.now() - table.receivedAt) / 1000);
    const hint = _("It goes on in {time}, or when any player ends the pause.", { time });
    yield { title: _("The game is paused"), hint, answers: [offers.end_pause && [_("End the pause"), end, "main"]] };
    return;
  }
  const isOwn = pause.by === table.player;
  const name = seats.find((seat) => seat.player === pause.by)?.name;
  yield {
    title: isOwn ? _("You have asked for a pause") : _("{name} asks for a pause", { name }),
    hint: offers.ask_for_pause
      ? _("It lasts {time} at most, and any player can end it.", { time: duration(pause.seconds) })
      : ngettext(
          "{count} player has yet to agree.",
          "{count} players have yet to agree.",
          pause.waiting_for?.length ?? 0,
        ),
    answers: [
      offers.end_pause && [isOwn ? _("Withdraw") : _("Decline"), end],
      offers.ask_for_pause && [_("Agree"), () => table.ask("ask_for_pause"), "main"],
    ],
  };
}
