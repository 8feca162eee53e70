// A table's map, presets and options, as the server describes them.
/** @import { Table } from "../../net/table.js" */
/** @import { GameMap, Option, Preset, Presets } from "../../net/wire.js" */
import { choiceRow, redrawer, switchRow, twoLines } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { button, el, fill } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { _, render } from "../../ui/words.js";
import { labels } from "../phrases.js";
import { mapFacts, openMapChooser, showRandomMap, thumbnail } from "./maps.js";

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
  let digest = "";
  const redrawRules = redrawer(
    rulesPart,
    () => [table.snapshot.options, told],
    () => presetParts(table, told),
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
  }
  fetchPresets(table).then((presets) => ((told = presets), redraw()));
  return { element, redraw };
}

/** @param {Table} table */
export async function fetchPresets(table) {
  return (await table.ask("get_presets", { game: table.snapshot.game }))?.presets ?? {};
}

/**
 * @param {Table} table
 * @param {Presets} told
 */
export function openOptions(table, told) {
  const list = el("div", { class: "settings" });
  const redraw = redrawer(
    list,
    () => table.snapshot.options,
    () => {
      const values = inForce(table, told);
      const setter = (/** @type {string} */ option) =>
        mayChange(table) &&
        ((/** @type {unknown} */ value) => table.ask("set_options", { options: { [option]: value } }));
      const switches = (told.switches ?? []).filter((each) =>
        Object.entries(each.needs ?? {}).every(([name, value]) => values[name] === value),
      );
      return [
        ...(told.options ?? []).map((option) => {
          const now = values[option.option];
          const offered = new Set([...option.values.map((each) => each.value), now]);
          const choices = [...offered].map(
            (value) => /** @type {[unknown, string]} */ ([value, wordsFor(option, value).title]),
          );
          return choiceRow(render(option.title), choices, now, setter(option.option), wordsFor(option, now).meaning);
        }),
        ...(table.snapshot.status === "waiting" ? switches : []).map((each) =>
          switchRow(render(each.title), values[each.option], setter(each.option), render(each.meaning)),
        ),
      ];
    },
  );
  redraw();
  openDialog(_("This table's rules"), list).addEventListener("close", table.listen(redraw));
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
  const known = values.find((each) => each.value === value);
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
 */
function presetParts(table, told) {
  const { presets = [], options = [] } = told;
  if (!presets.length) return [];
  const values = inForce(table, told);
  const differences = (/** @type {Preset} */ preset) =>
    options.filter(({ option }) => values[option] !== preset.values[option]);
  const [nearest] = [...presets].sort((one, other) => differences(one).length - differences(other).length);
  const changes = differences(nearest).map((each) =>
    _("{option}: {value}", { option: render(each.title), value: wordsFor(each, values[each.option]).title }),
  );
  const buttons = presets.map((preset) =>
    button(render(preset.title), () => table.ask("set_options", { options: preset.options }), {
      "aria-pressed": !differences(preset).length,
    }),
  );
  const summary = labels(
    !mayChange(table) || changes.length ? render(nearest.title) : "",
    ...(changes.length ? changes : [render(nearest.meaning)]),
  );
  return [
    mayChange(table) && el("div", { class: "buttons" }, buttons),
    el("p", { class: "note" }, summary),
    button([icon("sliders"), _("All options…")], () => openOptions(table, told), { class: "outline" }),
  ];
}
