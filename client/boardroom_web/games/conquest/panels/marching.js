// The sheet for sending armies: into a conquest, or as the move that ends a turn.

import { el } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { _, pgettext } from "../../../ui/words.js";
import { cardEarned } from "./attacking.js";
import { action, heading, repeater, row, twoLines } from "./parts.js";
import { statusOf } from "./waiting.js";

/** @import {March} from "../model/orders.js" */
/** @import {Context} from "./sheet.js" */

const MOST_TICKS = 7;

/** @param {Context} context @param {March} march */
export function marchPanel(context, march) {
  const { scene, orders, dice } = context;
  const { source, target, least, most, armies, arrived } = march;
  const country = scene.countryName(target);
  const words = arrived
    ? {
        title: _("{country} is yours!", { country }),
        detail: dice.losses || statusOf(scene).detail,
        aside: cardEarned(context),
      }
    : { title: _("Move to {country}", { country }), detail: _("This ends your turn.") };
  /** @type {(by: number) => () => boolean} */
  const stepBy = (by) => () => {
    const before = orders.march?.armies;
    orders.step(by);
    context.redraw();
    return orders.march?.armies !== before;
  };
  /** @type {(name: string, count: number, what: string) => HTMLElement} */
  const end = (name, count, what) => el("p", {}, el("small", {}, name), el("b", {}, count), " ", el("span", {}, what));
  const finish = arrived ? _("Move {count} in", { count: armies }) : _("Move {count}", { count: armies });
  return [
    heading(scene, words),
    el(
      "div",
      { class: "cq-march cq-well" },
      el(
        "div",
        { class: "cq-ends" },
        end(
          scene.countryName(source),
          scene.view.armies[source] + arrived - armies,
          pgettext("after a number of armies", "stay"),
        ),
        icon("arrow"),
        end(country, armies, pgettext("after a number of armies", "move in")),
      ),
      repeater("minus", _("One fewer"), stepBy(-1), { disabled: armies <= least }),
      slider(context, march),
      repeater("plus", _("One more"), stepBy(1), { disabled: armies >= most }),
    ),
    row(
      arrived
        ? action("fewest", twoLines(String(least), _("Fewest")), stepBy(-Infinity), {
            class: "cq-narrow",
            shortcut: "F",
          })
        : action("cancel", _("Cancel"), () => orders.cancel(), { class: "cq-narrow" }),
      action("all", twoLines(String(most), pgettext("all armies", "All")), stepBy(Infinity), {
        class: "cq-narrow",
        shortcut: "A",
      }),
      action("finish", finish, () => orders.finishMarch(), { class: "main cq-wide", shortcut: "D" }),
    ),
  ];
}

/** A real range lies unseen over the drawn one. @param {Context} context @param {March} march */
function slider({ orders, redraw }, { least, most, armies }) {
  /** @type {(value: number) => Record<string, string>} */
  const at = (value) => ({ "--at": String(most > least ? (value - least) / (most - least) : 1) });
  const ticks =
    most - least < MOST_TICKS ? Array.from({ length: most - least + 1 }, (unused, n) => least + n) : [least, most];
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    orders.step(target.valueAsNumber - (orders.march?.armies ?? 0));
    redraw();
  };
  return el(
    "div",
    { class: "cq-slider", style: at(armies) },
    el("input", { type: "range", min: least, max: most, value: armies, "aria-label": _("Armies to move"), oninput }),
    el(
      "div",
      { "aria-hidden": "true" },
      ticks.map((value) => el("i", { style: at(value) }, value !== armies && value)),
      el("b", {}, armies),
    ),
  );
}
