// The general parts of a table, which a game places in its layout.
/** @import { Frame } from "../games/game.js" */
/** @import { Table } from "../net/table.js" */
import { confirm, iconButton, openDialog } from "../ui/dialogs.js";
import { button, el } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { _, render } from "../ui/words.js";

/**
 * @param {Table} table
 * @returns {Frame}
 */
export function createFrame(table) {
  const log = () =>
    el(
      "div",
      {},
      table.snapshot.log?.map((line) => el("p", {}, render(line))),
    );
  return {
    chatButton: iconButton("chat", _("Chat"), () =>
      openDialog(
        _("Chat"),
        table.chat.map((line) => el("p", {}, line.text)),
      ),
    ),
    menuButton: (items = () => []) =>
      iconButton("menu", _("Menu"), () => {
        const rows = items().map((item) => button([icon(item.icon), item.label], () => (menu.close(), item.action())));
        const menu = openDialog(_("Menu"), rows);
      }),
    clock: el("div", { hidden: true }),
    banners: el("div"),
    log,
    openLog: () => openDialog(_("Log"), log()),
    hint: async (seat) => (await table.ask("get_hint", { seat }))?.hint ?? null,
    confirmResign: () => confirm(_("Resign?"), "", _("Resign")),
    save: () => table.ask("export"),
    openEnd: (details) => openDialog(render(table.snapshot.status_line ?? {}), details),
    endActions: () => el("div"),
  };
}
