// K21: choosing how many armies go, for a move, for moving in, and for an attack without dice.

import { el } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { _, ngettext } from "../../../ui/words.js";
import { action, repeater } from "./parts.js";

/** @import {March} from "../model/orders.js" */
/** @import {Context} from "./sheet.js" */

const MOST_TICKS = 7;

/** What changes the number by so many, and says whether it could. @param {Context} context @param {number} by */
export const stepBy =
  ({ orders, redraw }, by) =>
  () => {
    const before = orders.adjustable?.armies;
    orders.step(by);
    redraw();
    return orders.adjustable?.armies !== before;
  };

/** @param {Context} context @param {March} march @param {string} verb what those that go do */
export function armiesWell(context, march, verb) {
  const { scene } = context;
  const { source, target, least, most, armies, arrived } = march;
  const staying = scene.view.armies[source] + arrived - armies;
  /** @type {(country: number, count: number, what: string) => HTMLElement} */
  const end = (country, count, what) =>
    el("p", {}, el("small", {}, scene.countryName(country)), el("b", {}, count), " ", el("span", {}, what));
  /** @param {number} by */
  const stride = (by) =>
    action(`by${by}`, by < 0 ? `−${-by}` : `+${by}`, stepBy(context, by), {
      class: "cq-stride",
      disabled: armies === (by < 0 ? least : most),
    });
  return el(
    "div",
    { class: "cq-march cq-well" },
    el(
      "div",
      { class: "cq-ends" },
      // Translators: It follows a number of armies.
      end(source, staying, ngettext("stays", "stay", staying)),
      icon("arrow"),
      end(target, armies, verb),
    ),
    [-10, -5].map(stride),
    repeater("minus", _("One fewer"), stepBy(context, -1), { disabled: armies <= least }),
    slider(context, march),
    repeater("plus", _("One more"), stepBy(context, 1), { disabled: armies >= most }),
    [5, 10].map(stride),
  );
}

/** A real range lies unseen over the drawn one. @param {Context} context @param {March} march */
function slider({ orders, redraw }, { least, most, armies }) {
  /** @type {(value: number) => Record<string, string>} */
  const at = (value) => ({ "--at": String(most > least ? (value - least) / (most - least) : 1) });
  const ticks =
    most - least < MOST_TICKS ? Array.from({ length: most - least + 1 }, (unused, n) => least + n) : [least, most];
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    orders.step(target.valueAsNumber - (orders.adjustable?.armies ?? 0));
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
