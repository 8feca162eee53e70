// Picking a free flag at a table that has not started.
/** @import { Table } from "../../net/table.js" */
import { redrawer } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { button, el } from "../../ui/dom.js";
import { flag, flagNames } from "../../ui/flags.js";
import { _ } from "../../ui/words.js";
import { labels } from "../phrases.js";

/**
 * @param {Table} table
 * @param {number} seat
 */
export function openFlagChooser(table, seat) {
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
