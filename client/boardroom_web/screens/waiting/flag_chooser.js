// Picking a free flag at a table that has not started.
/** @import { Table } from "../../net/table.js" */
import { redrawer } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { button, el } from "../../ui/dom.js";
import { flag, flagNames } from "../../ui/flags.js";
import { icon } from "../../ui/icons.js";
import { _ } from "../../ui/words.js";
import { labels } from "../phrases.js";

/**
 * A seat's flag, which is a button if this player can change it.
 * @param {Table} table
 * @param {number} seat
 */
export function seatFlag(table, seat) {
  const { seats, you, offers } = table.snapshot;
  const picture = flag(seats[seat].flag);
  if (!you.includes(seat) || !offers?.flags?.length) return picture;
  const label = _("Change flag");
  const attributes = { class: "square own-flag", "aria-label": label, title: label, "data-key": `flag ${seat}` };
  return button([picture, icon("down")], () => openChooser(table, seat), attributes);
}

/**
 * @param {Table} table
 * @param {number} seat
 */
function openChooser(table, seat) {
  const tiles = el("div", { class: "flag-tiles" });
  const dialog = openDialog(_("Pick a flag"), tiles);
  const tile = (/** @type {[string, string]} */ [name, words]) => {
    const { seats, offers } = table.snapshot;
    const isOwn = seats[seat]?.flag === name;
    const holder = !isOwn && seats.find((each) => each.flag === name)?.name;
    const pick = () => (dialog.close(), table.ask("pick_flag", { flag: name, seat }));
    return button([flag(name), el("bdi", { class: "clipped" }, holder || words)], pick, {
      "aria-label": labels(words, holder),
      "aria-pressed": isOwn,
      disabled: !isOwn && !offers?.flags?.includes(name),
    });
  };
  const redraw = redrawer(
    tiles,
    () => table.snapshot.seats,
    () => Object.entries(flagNames()).map(tile),
  );
  redraw();
  dialog.addEventListener(
    "close",
    table.listen(() => (table.snapshot.status === "waiting" ? redraw() : dialog.close())),
  );
}
