// The seats of a table that has not started.
/** @import { GameCard } from "../../games/game.js" */
/** @import { Table } from "../../net/table.js" */
import { chooser, twoLines } from "../../ui/controls.js";
import { iconButton } from "../../ui/dialogs.js";
import { button, el } from "../../ui/dom.js";
import { flag } from "../../ui/flags.js";
import { icon } from "../../ui/icons.js";
import { _, pgettext, render } from "../../ui/words.js";
import { labels } from "../phrases.js";

const loadPeople = () => import("../table/people.js");
const LEVELS = ["beginner", "advanced", "master"];

/**
 * @param {Table} table
 * @param {GameCard} card
 */
export function seatsPanel(table, card) {
  const { seats, chance } = table.snapshot;
  const mayRecount = table.isCreator && !chance.inherited;
  const add = () => table.ask("set_seat", { seat: seats.length, kind: "open" });
  const count = String(Math.max(1, table.people.length));
  const people = button([icon("people"), count], async () => (await loadPeople()).openPeople(table), {
    class: "small quiet",
    "aria-label": labels(_("Who is here"), count),
  });
  return [
    el("div", { class: "spread" }, el("h2", {}, _("Seats")), people),
    el(
      "ul",
      { class: "rows" },
      [...seats.keys()].map((number) => seatRow(table, number, mayRecount && seats.length > card.seats.least)),
    ),
    mayRecount && seats.length < card.seats.most && button([icon("plus"), _("Add a seat")], add, { class: "outline" }),
  ];
}

/**
 * @param {Table} table
 * @param {number} number
 * @param {boolean} mayRemove
 */
function seatRow(table, number, mayRemove) {
  const { seats, you, creator, offers, teams = [] } = table.snapshot;
  const { player, name = "", level, control } = seats[number];
  const isOwn = player === table.player;
  const isGuests = Boolean(player) && !isOwn;
  const role = labels(isOwn && _("You"), player === creator ? _("The host") : !isOwn && _("A guest"));
  const levelName = (/** @type {unknown} */ each) => render({ key: `level_${each}` });
  const [title, detail] = player
    ? [el("bdi", { class: "clipped seat-name" }, name), role]
    : control === "open"
      ? [_("Open seat"), _("A friend, or a bot")]
      : [_("Bot"), table.isCreator ? _("On the server") : levelName(level)];
  const words = twoLines(title, teams.length ? teamLine(table, number, detail) : detail);

  const kinds = LEVELS.map((each) => /** @type {[string, string]} */ ([`bot:${each}`, levelName(each)]));
  kinds.unshift(["open", pgettext("seat", "Open")]);
  if (isOwn || !you.length) kinds.unshift(["me", pgettext("seat", "Me")]);
  if (isGuests) kinds.unshift(["guest", _("Away")]);
  const kind = isOwn ? "me" : isGuests ? "guest" : control === "open" ? "open" : `bot:${level}`;
  const set = (/** @type {string} */ chosen) => table.ask("set_seat", { seat: number, kind: chosen });
  const isAway = control === "absent";
  return el(
    "li",
    { class: "row" },
    control === "bot" && !seats[number].flag ? icon("chip") : seatFlag(table, number),
    words,
    table.isCreator && (!isGuests || isAway)
      ? chooser(_("Seat {number}", { number: number + 1 }), kinds, kind, set)
      : isGuests && el("span", { class: `badge ${isAway ? "warning" : "good"}` }, isAway ? _("Away") : _("Here")),
    player && offers?.remove?.includes(number)
      ? iconButton("close", _("Remove {name}", { name }), async () =>
          (await loadPeople()).confirmRemoval(table, player, name),
        )
      : mayRemove && iconButton("close", _("Remove this seat"), () => table.ask("remove_seat", { seat: number })),
  );
}

/**
 * The seat's team, which the creator can change.
 * @param {Table} table
 * @param {number} number
 * @param {string} detail
 */
function teamLine(table, number, detail) {
  const { teams = [], chance } = table.snapshot;
  const nameOf = (/** @type {number} */ team) => _("Team {number}", { number: team });
  const look = { class: "team-line", "data-team": teams[number] };
  if (!table.isCreator || chance.inherited) return el("span", look, el("b", {}, nameOf(teams[number])), ` · ${detail}`);
  const unused = teams.map((_team, seat) => seat + 1).filter((team) => !teams.includes(team));
  const hasMates = teams.filter((team) => team === teams[number]).length > 1;
  const offered = [...new Set([...teams, ...unused.slice(0, Number(hasMates))])].sort();
  const choices = offered.map((team) => /** @type {[number, string]} */ ([team, nameOf(team)]));
  const set = (/** @type {number} */ team) =>
    table.ask("set_options", { options: { teams: teams.map((old, seat) => (seat === number ? team : old)) } });
  return el("span", look, chooser(_("Team of seat {number}", { number: number + 1 }), choices, teams[number], set));
}

/**
 * A seat's flag, which is a button if this player can change it.
 * @param {Table} table
 * @param {number} seat
 */
function seatFlag(table, seat) {
  const { seats, you, offers } = table.snapshot;
  const picture = flag(seats[seat].flag);
  if (!you.includes(seat) || !offers?.flags?.length) return picture;
  const label = _("Change flag");
  const attributes = { class: "square own-flag", "aria-label": label, title: label, "data-key": `flag ${seat}` };
  return button(
    [picture, icon("down")],
    async () => (await import("./flag_chooser.js")).openFlagChooser(table, seat),
    attributes,
  );
}
