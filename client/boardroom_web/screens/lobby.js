// The server's front room: one's unfinished games, the public tables, and opening a new one.
/** @import { Update } from "../net/connection.js" */
/** @import { Listing } from "../net/wire.js" */
/** @import { Visit } from "./visit.js" */
import { GAMES, loadCard } from "../games/game.js";
import { recall } from "../net/storage.js";
import { showRefusal } from "../net/table.js";
import { redrawer, twoLines } from "../ui/controls.js";
import { confirm, iconButton, openDialog } from "../ui/dialogs.js";
import { button, el, fill } from "../ui/dom.js";
import { emblem } from "../ui/flags.js";
import { icon } from "../ui/icons.js";
import { _, duration, ngettext, pgettext, render, sentences } from "../ui/words.js";
import { mapName, nameFields, rulesName } from "./join.js";
import { hostedTables } from "./join_requests.js";
import { languageChooser } from "./language.js";
import { labels } from "./phrases.js";
import { arriveAgain, brand, goToPuzzles } from "./screen.js";

/**
 * @param {Visit} visit
 * @returns {Promise<{element: HTMLElement, receive: (update: Update) => unknown, close?: () => void}>}
 */
export async function lobbyOrPuzzles(visit) {
  const game = history.state?.puzzles;
  return game ? (await import("./puzzles/puzzles.js")).puzzleScreen(visit.connection, game) : lobbyScreen(visit);
}

/** @param {Visit} visit */
async function lobbyScreen(visit) {
  const { connection, about } = visit;
  const games = GAMES.filter((game) => about.games.includes(game));
  const cards = new Map(
    await Promise.all(games.map(async (game) => /** @type {const} */ ([game, await loadCard(game)]))),
  );
  /** @type {Listing[]} */
  let own = [];
  /** @type {Listing[]} */
  let listed = [];
  let isOpening = false;

  /**
   * @param {string} game
   * @param {number} count
   */
  async function open(game, count) {
    if (isOpening) return;
    isOpening = true;
    const seats = ["me", ...Array(count - 1).fill("open")];
    const answer = await connection.request("create", { game, seats, pace: "normal" }).catch(showRefusal);
    isOpening = false;
    if (answer?.table) visit.go(answer.table);
  }

  /** @param {Listing} listing */
  async function forget({ table, unrated, loss_counts, status }) {
    const mayLose = status === "playing" && (!unrated || loss_counts);
    const text = sentences(
      _("The game leaves your Resume list. Only its link can bring you back to it."),
      mayLose && _("If it is rated and nobody finishes it, that counts as a loss."),
    );
    if (!(await confirm(_("Remove this game?"), text, _("Remove")))) return;
    await connection.request("forget", { table }).catch(showRefusal);
    await fetchOwn();
  }

  /**
   * @param {Listing} listing
   * @param {boolean} isOwn
   */
  function row(listing, isOwn) {
    const { seats, terms, host, status, description } = listing;
    const free = status === "waiting" ? seats.filter((seat) => seat.control === "open").length : 0;
    const stage = render({ key: listing.stage_key, args: listing.stage_args, message: listing.stage });
    const state = free
      ? ngettext("{count} seat free", "{count} seats free", free)
      : status === "waiting"
        ? pgettext("table", "full")
        : stage;
    const detail = labels(
      description && mapName(description),
      description && rulesName(description),
      _("{host}’s table", { host }),
      terms.clock && _("{time} a turn", { time: duration(terms.clock) }),
    );
    const action = listing.your_turn ? _("Your turn") : isOwn ? _("Resume") : free ? _("Join") : _("Watch");
    const kind = listing.your_turn ? "main" : "";
    return el(
      "li",
      { class: "row" },
      el(
        "div",
        { class: "emblems" },
        seats.filter((seat) => seat.flag).map((seat) => emblem(seat.flag)),
      ),
      twoLines(labels(cards.get(listing.game)?.title(), state), detail),
      button(action, () => visit.go(listing.table), { class: `small ${kind}`, "data-key": listing.table }),
      isOwn && iconButton("close", _("Remove from the list"), () => forget(listing)),
    );
  }

  const [ownList, publicList] = [el("ul", { class: "rows" }), el("ul", { class: "rows" })];
  const ownSection = section(_("Your games"), ownList);
  const others = () => listed.filter((each) => cards.has(each.game) && !own.some((mine) => mine.table === each.table));
  const empty = el(
    "li",
    { class: "row empty" },
    twoLines(_("No public table just now"), _("Open one yourself, or follow a friend’s link.")),
  );
  const redraw = redrawer(publicList, others, () =>
    others().length ? others().map((each) => row(each, false)) : empty,
  );
  const fetchOwn = async () => {
    own = ((await connection.request("list_tables").catch(showRefusal))?.tables ?? own).filter((each) =>
      cards.has(each.game),
    );
    fill(
      ownList,
      own.map((each) => row(each, true)),
    );
    ownSection.hidden = !own.length;
    redraw();
  };
  await fetchOwn();

  const hosted = hostedTables(visit, cards);
  const moving = () => import("./moving.js");
  const devices = el(
    "div",
    { class: "stack" },
    button(_("Move to another device…"), async () => (await moving()).openMoveOut(connection)),
    button(_("Enter a code"), async () => (await moving()).openMoveIn()),
  );
  const trouble = el("p", { class: "note warning", role: "status", hidden: true });
  const gameCards = [...cards].map(([game, card]) =>
    el(
      "li",
      { class: "game-card" },
      el("div", { class: "game-picture", "aria-hidden": "true" }, card.picture()),
      el("h3", {}, card.title()),
      el("p", { class: "muted" }, card.motto()),
      card.hasPuzzles &&
        button([icon("target"), _("Puzzles")], () => goToPuzzles(game), {
          "aria-label": labels(_("Puzzles"), card.title()),
        }),
      button([icon("plus"), _("New table")], () => open(game, card.seats.usual), {
        class: "main",
        "aria-label": labels(_("New table"), card.title()),
      }),
    ),
  );
  const player = button([emblem(recall("flag")), el("span", { class: "clipped" }, recall("name"))], changePlayer, {
    title: _("Change your name or flag"),
  });
  const element = el(
    "div",
    { class: "page lobby" },
    el("header", {}, brand(), player),
    el(
      "div",
      { class: "page-body" },
      el("h1", {}, about.name || "Boardroom"),
      trouble,
      hosted.element,
      ownSection,
      section(_("Open a table"), el("ul", { class: "game-cards" }, gameCards)),
      section(_("Public tables"), publicList),
      section(_("Another device"), devices),
      languageChooser(),
    ),
  );

  /** @param {Update} update */
  function receive(update) {
    hosted.receive(update);
    if (update.type === "lobby") ((listed = update.tables), redraw());
    else if (update.type === "welcome") fetchOwn();
    else if (update.type === "trouble") fill(trouble, update.message).hidden = !update.message;
  }
  return { element, receive };
}

/**
 * @param {string} title
 * @param {Element} list
 */
function section(title, list) {
  return el("section", {}, el("h2", { class: "capitals" }, title), list);
}

function changePlayer() {
  const fields = nameFields([]);
  // A name is given in the hello, so it takes a new connection.
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), fields.keep() && arriveAgain());
  const done = el("button", { class: "button main" }, _("Done"));
  openDialog(_("Change your name or flag"), el("form", { class: "stack", onsubmit }, fields.element, done));
}
