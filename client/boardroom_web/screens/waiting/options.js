// A table's map, presets and options, as the server describes them.
/** @import { Table } from "../../net/table.js" */
/** @import { GameMap, Option, Presets } from "../../net/wire.js" */
import { redrawer, twoLines } from "../../ui/controls.js";
import { button, el, fill, loadStyle } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { _, placeName, render } from "../../ui/words.js";
import { labels } from "../phrases.js";
import { mapFacts, openMapChooser, showRandomMap, thumbnail } from "./maps.js";
import { presetInUse } from "./own_presets.js";

await loadStyle(new URL("../../style/setup.css", import.meta.url));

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
    const words = mayChange(table) ? _("Redraw or keep…") : _("Keep this map…");
    const random =
      table.snapshot.options.map_seed != null && button(words, () => showRandomMap(table), { class: "outline" });
    fill(
      mapPart,
      thumbnail(map),
      el("div", { class: "spread" }, twoLines(placeName(map.name), mapFacts(map, table)), choose),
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

/** @param {Table} table */
export function mayChange({ isCreator, snapshot }) {
  return isCreator && snapshot.status === "waiting" && !snapshot.chance.inherited;
}

/**
 * @param {Table} table
 * @param {Presets} told
 * @returns {Record<string, any>}
 */
export function inForce({ snapshot: { options, view } }, { presets = [] }) {
  const base = presets.find((preset) => preset.name === options.rules) ?? presets[0];
  const chosen = Object.entries(options).filter(([, value]) => value !== null);
  return { ...base?.values, ...Object.fromEntries(chosen), ...view?.rules };
}

/**
 * @param {Option} option
 * @param {unknown} value
 */
export function wordsFor({ values, other }, value) {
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
  const showOptions = async () => (await import("./options_dialog.js")).openOptions(table, told);
  const showOwn = async () =>
    (await import("./own_presets_dialog.js")).openOwnPresets(table, told, { mayUse, onChange });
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
      button([icon("sliders"), _("All options…")], showOptions, { class: "outline" }),
      button([icon("save"), _("My presets")], showOwn, {
        class: "outline",
      }),
    ),
  ];
}
