// The end of a game: who won, the rating and a rematch.
/** @import { Table } from "../../net/table.js" */
import { redrawer } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { button, el, fill } from "../../ui/dom.js";
import { flag } from "../../ui/flags.js";
import { icon } from "../../ui/icons.js";
import { _, locale, render, sentences } from "../../ui/words.js";
import { whyUnrated } from "../phrases.js";
import { goToLobby } from "../screen.js";

/**
 * @param {Table} table
 * @param {() => unknown} rematch
 */
export function endActions(table, rematch) {
  const rating = el("p", { class: "rating", role: "status" });
  const buttons = el("div", { class: "buttons" });
  const redrawButtons = redrawer(
    buttons,
    () => [table.snapshot.rematch, table.snapshot.offers?.rematch],
    () => {
      const { rematch: offer, seats, offers } = table.snapshot;
      const isAlone = seats.every((seat) => !seat.player || seat.player === table.player);
      const label =
        offer && offer.by !== table.player ? _("Join the rematch") : isAlone ? _("Play again") : _("Rematch");
      return [button(_("Lobby"), goToLobby), offers?.rematch && button(label, rematch, { class: "main" })];
    },
  );
  let wasOver = false;
  function redraw() {
    const isOver = table.snapshot.status === "finished";
    if (isOver && !wasOver && table.isMember) showRating(table, rating);
    wasOver = isOver;
    redrawButtons();
  }
  redraw();
  return { element: el("div", { class: "stack end-actions" }, rating, buttons), close: table.listen(redraw) };
}

/**
 * @param {Table} table
 * @param {() => unknown} rematch
 * @param {Node} [details]
 */
export function openEnd(table, rematch, details) {
  const { status_line, winners = [], seats } = table.snapshot;
  const actions = endActions(table, rematch);
  const flags = winners.map((seat) => flag(seats[seat].flag));
  const headline = el(
    "div",
    { class: "end-headline" },
    el("div", {}, flags.length ? flags : icon("flag")),
    el("h3", {}, render(status_line ?? {})),
    status_line?.hint && el("p", { class: "muted" }, render(status_line.hint)),
  );
  const dialog = openDialog(_("The game is over"), headline, details, actions.element);
  // A take-back can reopen the game.
  const stop = table.listen(() => table.snapshot.status === "finished" || dialog.close());
  dialog.addEventListener("close", () => (stop(), actions.close()));
}

/**
 * @param {Table} table
 * @param {HTMLElement} line
 */
async function showRating(table, line) {
  const { snapshot } = table;
  const why = whyUnrated(snapshot);
  if (snapshot.unrated && !snapshot.loss_counts) return fill(line, icon("chart"), sentences(_("Not rated."), why));
  const ratings = (await table.ask("get_ratings", { game: snapshot.game }))?.ratings;
  if (!ratings) return;
  if (!ratings.change) return fill(line, icon("chart"), sentences(_("Your rating stays as it was."), why));
  const { before, after } = ratings.change;
  const gain = new Intl.NumberFormat(locale(), { signDisplay: "always" }).format(after - before).replace("-", "−");
  fill(line, icon("chart"), _("Your rating: {rating} ({gain})", { rating: after, gain })).classList.toggle(
    "good",
    after > before,
  );
}
