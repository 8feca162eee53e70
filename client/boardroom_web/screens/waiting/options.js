// A table's map, presets and options, as the server describes them.
/** @import { Table } from "../../net/table.js" */
/** @import { GameMap, Option, Presets, Switch } from "../../net/wire.js" */
import { choiceRow, redrawer, switchRow, twoLines } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { button, el, fill, loadStyle } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { _, render } from "../../ui/words.js";
import { labels } from "../phrases.js";
import { mapFacts, openMapChooser, showRandomMap, thumbnail } from "./maps.js";
import { openOwnPresets, presetInUse } from "./own_presets.js";

await loadStyle(new URL("../../style/setup.css", import.meta.url));

const ANOTHER_NUMBER = Symbol();

/**
 * It stays hidden for a game without options.
 * @param {Table} table
 */
export function optionsPanel(table) {
  const mapPart = el("div", { class: "stack" });
  const rulesPart = el("div", { class: "stack" });
  const element = el("section", { class: "panel", hidden: true }, el("h2", {}, _("Map and rules")), mapPart, rulesPart);
  /** @type {Presets} */
  let told = {};
  let [digest, fitted] = ["", ""];
  const redrawRules = redrawer(
    rulesPart,
    () => [table.snapshot.options, table.snapshot.description, told, presetInUse(table, told)],
    () => presetParts(table, told, redraw),
  );

  async function redrawMap() {
    const wanted = table.snapshot.attachments.map;
    if (!wanted || wanted === digest) return;
    digest = wanted;
    /** @type {GameMap | null} */
    const map = await table.attachment("map").catch(() => null); // Refused if the map changes meanwhile.
    if (!map || wanted !== digest) return;
    const choose = mayChange(table) && button(_("Maps…"), () => openMapChooser(table));
    const words = mayChange(table) ? _("Redraw or keep…") : _("Keep…");
    const random =
      table.snapshot.options.map_seed != null && button(words, () => showRandomMap(table), { class: "outline" });
    fill(
      mapPart,
      thumbnail(map),
      el("div", { class: "spread" }, twoLines(map.name, mapFacts(map, table)), choose),
      random,
    );
  }
  function redraw() {
    element.hidden = !told.presets?.length && !table.snapshot.attachments.map;
    redrawRules();
    redrawMap();
    fitPresets();
  }
  /** Teams and neutrals are made to fit the seats and the map. */
  async function fitPresets() {
    const wanted = `${table.snapshot.seats.length} ${table.snapshot.attachments.map}`;
    if (wanted === fitted) return;
    fitted = wanted;
    const answer = await fetchPresets(table);
    if (wanted !== fitted || !answer.presets) return;
    told = answer;
    redraw();
  }
  return { element, redraw };
}

/** @param {Table} table */
export async function fetchPresets(table) {
  const { game, seats, options } = table.snapshot;
  return (await table.ask("get_presets", { game, seat_count: seats.length, options }))?.presets ?? {};
}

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

/** @param {Table} table */
function mayChange({ isCreator, snapshot }) {
  return isCreator && snapshot.status === "waiting" && !snapshot.chance.inherited;
}

/**
 * @param {Table} table
 * @param {Presets} told
 * @returns {Record<string, any>}
 */
function inForce({ snapshot: { options, view } }, { presets = [] }) {
  const base = presets.find((preset) => preset.name === options.rules) ?? presets[0];
  const chosen = Object.entries(options).filter(([, value]) => value !== null);
  return { ...base?.values, ...Object.fromEntries(chosen), ...view?.rules };
}

/**
 * @param {Option} option
 * @param {unknown} value
 */
function wordsFor({ values, other }, value) {
  const known = values.find((each) => JSON.stringify(each.value) === JSON.stringify(value));
  if (known) return { title: render(known.title), meaning: render(known.meaning) };
  const args = { count: value };
  return {
    title: render({ ...other?.title, args, message: String(value) }),
    meaning: render({ ...other?.meaning, args }),
  };
}

/**
 * @param {Table} table
 * @param {Presets} told
 * @param {() => unknown} onChange
 */
function presetParts(table, told, onChange) {
  const { presets = [], options = [] } = told;
  const { preset: name, changed = [] } = table.snapshot.description ?? {};
  const nearest = presets.find((preset) => preset.name === name);
  if (!nearest) return [];
  const [values, mayUse, own] = [inForce(table, told), mayChange(table), presetInUse(table, told)];
  const changes = options
    .filter((each) => changed.includes(each.option))
    .map((each) =>
      _("{option}: {value}", { option: render(each.title), value: wordsFor(each, values[each.option]).title }),
    );
  const buttons = presets.map((preset) =>
    button(
      render(preset.title),
      () => table.ask("set_options", { options: preset.options, seat_count: preset.seat_count }),
      {
        class: preset === nearest && changes.length ? "nearest" : "",
        title: render(preset.meaning),
        "aria-pressed": preset === nearest && !changes.length,
      },
    ),
  );
  const summary = labels(
    own,
    (!mayUse || changes.length > 0) && render(nearest.title),
    ...(changes.length ? changes : [render(nearest.meaning)]),
  );
  return [
    mayUse && el("div", { class: "presets" }, buttons),
    el("p", { class: "note" }, summary),
    el(
      "div",
      { class: "buttons rule-buttons" },
      button([icon("sliders"), _("All options…")], () => openOptions(table, told), { class: "outline" }),
      button([icon("save"), _("My presets")], () => openOwnPresets(table, told, { mayUse, onChange }), {
        class: "outline",
      }),
    ),
  ];
}
