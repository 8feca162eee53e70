// The sheet for sending armies: into a conquest, or as the move that ends a turn.

import { _, ngettext, pgettext, sentences } from "../../../ui/words.js";
import { armiesWell, stepBy } from "./armies_well.js";
import { cardEarned } from "./attacking.js";
import { action, heading, row, twoLines } from "./parts.js";
import { statusOf } from "./waiting.js";

/** @import {March} from "../model/orders.js" */
/** @import {Context} from "./sheet.js" */

/** @param {Context} context @param {March} march */
export function marchPanel(context, march) {
  const { scene, orders, dice } = context;
  const { target, least, most, armies, arrived } = march;
  const country = scene.map.countries[target].short_name;
  const words = arrived
    ? {
        title: _("{country} is yours!", { country }),
        detail: dice.losses || statusOf(scene).detail,
        aside: cardEarned(context),
      }
    : { title: _("Move to {country}", { country }), detail: moveMeans(scene, target) };
  const finish = arrived ? _("Move {count} in", { count: armies }) : _("Move {count}", { count: armies });
  return [
    heading(scene, words),
    // Translators: It follows a number of armies.
    armiesWell(context, march, ngettext("moves in", "move in", armies)),
    row(
      arrived
        ? action("fewest", twoLines(String(least), _("Fewest")), stepBy(context, -Infinity), {
            class: "cq-narrow",
            shortcut: "F",
          })
        : action("cancel", _("Cancel"), () => orders.cancel(), { class: "cq-narrow" }),
      action("all", twoLines(String(most), pgettext("all armies", "All")), stepBy(context, Infinity), {
        class: "cq-narrow",
        shortcut: "A",
      }),
      action("finish", finish, () => orders.finishMarch(), { class: "main cq-wide", shortcut: "D" }),
    ),
  ];
}

/** @param {import("../model/scene.js").Scene} scene @param {number} target */
function moveMeans(scene, target) {
  const name = scene.seats[scene.view.owners[target]].name;
  let after = _("This ends your turn.");
  if (scene.movesAgain)
    after = scene.offers.moved ? _("You can move again.") : _("This ends your attacks. You can move again.");
  return sentences(!scene.owns(target) && _("They become {name}’s.", { name }), after);
}
