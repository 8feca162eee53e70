// A table before its game: the link, seats, options, terms, chat and Start.
/** @import { GameCard } from "../../games/game.js" */
/** @import { Table } from "../../net/table.js" */
/** @import { Chat } from "../table/chat.js" */
import { redrawer } from "../../ui/controls.js";
import { confirm, iconButton } from "../../ui/dialogs.js";
import { button, el } from "../../ui/dom.js";
import { _, listed, ngettext, sentences } from "../../ui/words.js";
import { goToLobby } from "../screen.js";
import { linkField } from "../table/link.js";
import { termRows } from "../table/terms.js";
import { optionsPanel } from "./options.js";
import { joinQuestions } from "../join_requests.js";
import { seatsPanel } from "./seats.js";

/**
 * @param {Table} table
 * @param {GameCard} card
 * @param {Chat} chat
 */
export function waitingScreen(table, card, chat) {
  const seats = el("section", { class: "panel" });
  const terms = el("section", { class: "panel" });
  const footer = el("footer");
  const options = optionsPanel(table);
  const redraws = [
    redrawer(
      seats,
      () => [table.snapshot.seats, table.snapshot.teams, table.snapshot.offers, table.people],
      () => seatsPanel(table, card),
    ),
    redrawer(
      terms,
      () => [table.snapshot.terms, table.snapshot.pace],
      () => [el("h2", {}, _("Terms")), ...termRows(table)],
    ),
    redrawer(
      footer,
      () => [table.snapshot.seats, table.snapshot.starts_when_ready, table.trouble],
      () => footerParts(table),
    ),
    options.redraw,
  ];
  const redraw = () => table.snapshot.status === "waiting" && redraws.forEach((each) => each());
  redraw();
  const element = el(
    "div",
    { class: "page waiting" },
    el(
      "header",
      {},
      iconButton("back", _("Leave the table"), () => leave(table)),
      el("h1", {}, _("A table for {game}", { game: card.title() })),
      iconButton("book", _("How to play"), async () => (await import("../table/rules.js")).openRules(table, card)),
      chat.button(),
    ),
    joinQuestions(table),
    el(
      "div",
      { class: "page-body" },
      el(
        "div",
        { class: "column" },
        el("section", { class: "panel" }, el("h2", {}, _("Invite friends")), linkField(table)),
        seats,
      ),
      options.element,
      el(
        "div",
        { class: "column" },
        terms,
        el("section", { class: "panel side-chat" }, el("h2", {}, _("Chat")), chat.view()),
      ),
    ),
    footer,
  );
  return { element, close: table.listen(redraw) };
}

/** @param {Table} table */
function footerParts(table) {
  const { seats, you, creator, starts_when_ready, offers } = table.snapshot;
  const open = seats.filter((seat) => seat.control === "open").length;
  const names = listed(seats.filter((seat) => seat.control === "absent").map((seat) => seat.name ?? ""));
  const name = seats.find((seat) => seat.player === creator)?.name;
  let text = sentences(
    you.length ? _("You have a seat.") : _("You have no seat, so you will watch."),
    name ? _("Waiting for {name} to start the game.", { name }) : _("Waiting for the host to start the game."),
  );
  if (starts_when_ready && names)
    text = _("Waiting for {names}. The game starts by itself when everyone is here.", { names });
  else if (table.isCreator && names)
    text = _("Not here just now: {names}. You can wait, start anyway, or give such a seat to a bot.", { names });
  else if (table.isCreator && open)
    text = ngettext(
      "A bot will take the seat that is still open.",
      "Bots will take the {count} seats still open.",
      open,
    );
  else if (table.isCreator) text = _("Every seat is filled.");
  const main = { class: "main large" };
  return [
    el("p", { class: table.trouble ? "warning" : "muted", role: "status" }, table.trouble || text),
    offers?.start
      ? button(_("Start the game"), () => table.ask("start"), main)
      : open > 0 && !you.length && button(_("Take an open seat"), () => table.ask("join"), main),
  ];
}

/** @param {Table} table */
async function leave(table) {
  // With a long clock the table waits without its people.
  if ((table.snapshot.terms?.clock ?? 0) >= 3600 && table.isMember) return goToLobby();
  const text = _("Its link stops working, and any guests are sent back to the lobby.");
  if (table.isCreator && !(await confirm(_("Close this table?"), text, _("Close the table")))) return;
  // Its closing is no news to the one who closes it.
  table.connection.following = undefined;
  if (!table.trouble) await table.ask("leave");
  goToLobby();
}
