// Everyone at the table, and what the table offers to do about each.
/** @import { Table } from "../../net/table.js" */
/** @import { Seat } from "../../net/wire.js" */
import { redrawer, twoLines } from "../../ui/controls.js";
import { confirm, openDialog } from "../../ui/dialogs.js";
import { button, el } from "../../ui/dom.js";
import { flag } from "../../ui/flags.js";
import { icon } from "../../ui/icons.js";
import { _, pgettext, sentences } from "../../ui/words.js";
import { botName, labels } from "../phrases.js";
import { isMuted, toggleMute } from "./chat.js";

/** @param {Table} table */
export function openPeople(table) {
  const list = el("ul", { class: "rows people" });
  const dialog = openDialog(_("At this table"), list);
  const facts = () => [
    table.snapshot.seats,
    table.snapshot.offers,
    table.people,
    everyone(table).map(({ player }) => player && isMuted(player)),
  ];
  const redraw = redrawer(list, facts, () => everyone(table).map((person) => row(table, person, () => dialog.close())));
  redraw();
  dialog.addEventListener("close", table.listen(redraw));
}

/**
 * @param {Table} table
 * @param {string} player
 * @param {string} name
 */
export async function confirmRemoval(table, player, name) {
  const { offers, seats } = table.snapshot;
  const plays = offers?.replaced_by_bot?.some((seat) => seats[seat].player === player);
  const text = sentences(
    _("They cannot come back to this table."),
    plays && _("A bot takes their seat for good."),
    plays && offers?.can_gain && _("They are rated as having beaten you, and all the other people here."),
    plays && offers?.can_gain && _("This game can no longer raise your rating."),
  );
  if (await confirm(_("Remove {name}?", { name }), text, pgettext("a person", "Remove")))
    await table.ask("remove_guest", { player });
}

/**
 * @typedef {{name: string, player?: string | null, number: number, seat?: Seat}} Person A watcher's `number` is -1.
 * @param {Table} table
 * @returns {Person[]}
 */
function everyone({ snapshot: { seats }, people }) {
  const seated = seats.map((seat, number) => ({ name: seat.name ?? "", player: seat.player, number, seat }));
  const watchers = people.filter(({ player }) => !seats.some((seat) => seat.player === player));
  return [...seated.filter(({ name }) => name), ...watchers.map((watcher) => ({ ...watcher, number: -1 }))];
}

/**
 * @param {Table} table
 * @param {Person} person
 * @param {() => void} close
 */
function row(table, { name, player, number, seat }, close) {
  const { offers = {}, creator, hinted, returned_seats } = table.snapshot;
  const small = { class: "small" };
  const send = (/** @type {string} */ type) => () => (close(), table.ask(type, { seat: number }));
  const other = player !== table.player && player;
  const mayRemove = seat ? offers.remove?.includes(number) : offers.remove_watchers;
  const actions = [
    offers.ask_for_seat?.includes(number) && button(_("Ask for this seat"), send("ask_for_seat"), small),
    offers.ask_for_own_seat?.includes(number) && button(_("This seat is mine"), send("ask_for_seat"), small),
    offers.hand_over?.includes(number) && button(_("Let a bot play"), send("hand_over"), small),
    offers.reclaim && player === table.player && button(_("Take my seat back"), send("reclaim"), small),
    other &&
      button(isMuted(other) ? _("Unmute") : _("Mute"), () => toggleMute(table, other), { ...small, "data-key": other }),
    other &&
      mayRemove &&
      button(pgettext("a person", "Remove"), () => confirmRemoval(table, other, name), {
        class: "small danger",
        "aria-label": _("Remove {name}", { name }),
      }),
  ];
  const detail = labels(
    state(table, seat),
    player === table.player && pgettext("note on a person", "you"),
    player === creator && pgettext("note on a person", "host"),
    seat?.outside_bot && _("an outside bot"),
    hinted?.includes(number) && _("had a hint"),
    returned_seats?.includes(number) && _("seat given back"),
  );
  return el(
    "li",
    { class: "row" },
    seat ? flag(seat.flag) : icon("eye"),
    twoLines(el("bdi", {}, name), detail),
    el("div", { class: "actions" }, actions),
  );
}

/**
 * @param {Table} table
 * @param {Seat | undefined} seat
 */
function state(table, seat) {
  if (!seat) return _("Watching");
  if (!seat.player) return botName(seat.level);
  if (seat.stand_in === "absence") return _("Away · a bot plays until they are back");
  if (seat.stand_in === "clock") return _("Out of time · a bot finishes the turn");
  if (seat.stand_in) return _("A bot plays until they take over again");
  return table.isHere(seat.player) ? _("Here") : _("Away");
}
