// The dialog that explains and changes each of a table's options.
/** @import { Table } from "../../net/table.js" */
/** @import { Option, Presets, Switch } from "../../net/wire.js" */
import { choiceRow, redrawer, switchRow } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { el, fill } from "../../ui/dom.js";
import { _, render } from "../../ui/words.js";
import { inForce, mayChange, wordsFor } from "./options.js";

const ANOTHER_NUMBER = Symbol();

/**
 * @param {Table} table
 * @param {Presets} told
 */
export function openOptions(table, told) {
  const [usual, house] = [el("div", { class: "settings" }), el("div", { class: "settings" })];
  const clash = el("p", { class: "clash", role: "alert" });
  const heading = el("summary");
  const houseRules = el("details", { class: "house-rules" }, heading, house);
  /** A refused mix stays in sight until the next change. @type {(option: string, value: unknown) => Promise<unknown>} */
  const set = (option, value) =>
    table.request("set_options", { options: { [option]: value } }).then(
      () => fill(clash),
      (no) => (fill(clash, no.message), null),
    );
  const redraw = redrawer(
    usual,
    () => table.snapshot.options,
    () => {
      const values = inForce(table, told);
      const matters = (/** @type {Option | Switch} */ { needs = {} }) =>
        Object.entries(needs).every(([name, value]) => values[name] === value);
      const row = (/** @type {Option} */ each) =>
        optionRow(each, values[each.option], mayChange(table) && ((value) => set(each.option, value)));
      const options = (told.options ?? []).filter(matters);
      const rare = options.filter((each) => each.is_house_rule);
      const count = rare.filter((each) => values[each.option] !== each.values[0]?.value).length;
      fill(heading, count ? _("House rules ({count})", { count }) : _("House rules"));
      fill(house, rare.map(row));
      houseRules.hidden = !rare.length;
      houseRules.open ||= count > 0;
      const switches = table.snapshot.status === "waiting" ? (told.switches ?? []).filter(matters) : [];
      return [
        ...options.filter((each) => !each.is_house_rule).map(row),
        ...switches.map(({ option, title, meaning }) =>
          switchRow(render(title), values[option], mayChange(table) && ((isOn) => set(option, isOn)), render(meaning)),
        ),
      ];
    },
  );
  redraw();
  openDialog(_("This table's rules"), clash, usual, houseRules).addEventListener("close", table.listen(redraw));
}

/**
 * @param {Option} option
 * @param {unknown} value
 * @param {false | ((value: unknown) => Promise<unknown>)} set
 */
function optionRow(option, value, set) {
  const { values, least, most } = option;
  const now = JSON.stringify(value);
  const offered = new Set([...values.map((each) => JSON.stringify(each.value)), now]);
  /** @type {[string | symbol, string][]} */
  const choices = [...offered].map((each) => [each, wordsFor(option, JSON.parse(each)).title]);
  if (least != null && most != null) choices.push([ANOTHER_NUMBER, _("Another number…")]);
  const choose =
    set &&
    (async (/** @type {string | symbol} */ chosen) => {
      if (typeof chosen === "string") return set(JSON.parse(chosen));
      const number = await askForNumber(option);
      return number === null || number === value ? null : set(number);
    });
  return choiceRow(render(option.title), choices, now, choose, wordsFor(option, value).meaning);
}

/**
 * @param {Option} option
 * @returns {Promise<number | null>}
 */
function askForNumber({ title, least, most }) {
  const advice = _("Type a whole number from {least} to {most}.", { least, most });
  const limits = { type: "number", inputmode: "numeric", min: least, max: most, required: true };
  const input = el("input", { class: "field", "aria-label": advice, ...limits });
  const done = el("button", { class: "button main", value: "yes" }, _("Done"));
  const form = el("form", { class: "link-field", method: "dialog" }, input, done);
  const dialog = openDialog(render(title), el("p", { class: "muted" }, advice), form);
  input.focus();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes" ? input.valueAsNumber : null)),
  );
}
