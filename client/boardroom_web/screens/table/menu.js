// The menu of a game's table.
/** @import { Frame, GameCard, MenuItem } from "../../games/game.js" */
/** @import { Table } from "../../net/table.js" */
import { recall, remember } from "../../net/storage.js";
import { redrawer, switchRow } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { button, el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { _ } from "../../ui/words.js";
import { languageChooser } from "../language.js";
import { stakes } from "../phrases.js";
import { goToLobby } from "../screen.js";
import { linkField } from "./link.js";
import { clockItems } from "./pausing.js";
import { readerOf } from "./reader.js";
import { openRules } from "./rules.js";
import { termRows } from "./terms.js";

/**
 * @param {Table} table
 * @param {GameCard} card
 * @param {Frame} frame
 * @param {MenuItem[]} own The game's items.
 */
export function openMenu(table, card, frame, own) {
  const { snapshot } = table;
  const isPlaying = snapshot.status === "playing" && table.isMember;
  const showOptions = async () => {
    const { openOptions } = await import("../waiting/options_dialog.js");
    const { fetchPresets } = await import("../waiting/options.js");
    openOptions(table, await fetchPresets(table));
  };
  const showPeople = async () => (await import("./people.js")).openPeople(table);
  const keepMap = async () => (await import("../waiting/random_map.js")).openRandomMap(table);
  const moveOut = async () => (await import("../moving.js")).openMoveOut(table.connection, table.id);
  /** @type {(MenuItem | false | undefined)[]} */
  const items = [
    ...clockItems(table),
    ...own.filter((item) => !item.danger),
    !readerOf(table).isCovered && { label: _("Log"), icon: "history", action: frame.openLog },
    { label: _("Who is here"), icon: "people", action: showPeople },
    { label: _("How to play"), icon: "book", action: () => openRules(table, card) },
    Object.keys(snapshot.options).length > 0 && { label: _("This table's rules"), icon: "shield", action: showOptions },
    { label: _("Settings…"), icon: "sliders", action: () => openSettings(table) },
    { label: _("Invite friends…"), icon: "link", action: () => openDialog(_("Invite friends"), linkField(table)) },
    isPlaying && { label: _("Move to another device…"), icon: "swap", action: moveOut },
    snapshot.options.map_seed != null && { label: _("Keep this map…"), icon: "globe", action: keepMap },
    snapshot.offers?.export && { label: _("Save to a file"), icon: "save", action: frame.save },
    { label: _("Go to the lobby"), icon: "home", action: goToLobby },
    ...own.filter((item) => item.danger),
  ];
  const rows = items.map(
    (item) =>
      item &&
      button([icon(item.icon), item.label], () => (menu.close(), item.action()), {
        class: item.danger ? "danger" : "",
      }),
  );
  const menu = openDialog(
    _("Menu"),
    el("div", { class: "menu" }, rows),
    isPlaying && el("p", { class: "rating" }, icon("chart"), stakes(snapshot)),
  );
}

/** @param {Table} table */
function openSettings(table) {
  const terms = el("div", { class: "settings" });
  const redraw = redrawer(
    terms,
    () => [table.snapshot.terms, table.snapshot.pace],
    () => termRows(table),
  );
  redraw();
  const own = el(
    "div",
    { class: "settings" },
    el("div", { class: "setting" }, el("span", {}, _("Language")), languageChooser()),
    switchRow(_("Sound"), !recall("muted"), (isOn) => remember("muted", !isOn)),
    "vibrate" in navigator &&
      switchRow(_("Vibration"), !recall("no_vibration"), (isOn) => remember("no_vibration", !isOn)),
  );
  const heading = el("h3", { class: "capitals" }, _("Terms"));
  openDialog(_("Settings"), own, heading, terms).addEventListener("close", table.listen(redraw));
}
