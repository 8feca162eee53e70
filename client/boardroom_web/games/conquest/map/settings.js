// K14, K15: the menu's items for the wheel and the tokens.

import { recall, remember } from "../../../net/storage.js";
import { _ } from "../../../ui/words.js";

/** @import {MenuItem} from "../../game.js" */

/** @param {import("./board.js").Board} board @returns {MenuItem[]} */
export function mapSettings(board) {
  /** @type {(key: string, icon: MenuItem["icon"], labels: string[]) => MenuItem} */
  const setting = (key, icon, labels) => ({
    label: labels[Number(Boolean(recall(key)))],
    icon,
    action: () => (remember(key, !recall(key)), board.draw()),
  });
  if (board.layout !== "desktop") return [];
  return [
    setting("conquest.plain_tokens", "flag", [_("Use plain tokens"), _("Show figures where they fit")]),
    setting("conquest.wheel_zooms", "magnifier", [_("Zoom with the wheel"), _("Scroll with the wheel")]),
  ];
}
