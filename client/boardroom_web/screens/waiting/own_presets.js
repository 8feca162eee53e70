// A group's own presets, which this browser keeps.
/** @import { Table } from "../../net/table.js" */
/** @import { Presets } from "../../net/wire.js" */
/** @typedef {{name: string, options: Record<string, unknown>, seat_count?: number}} OwnPreset */
import { recall, remember } from "../../net/storage.js";
import { confirm, iconButton, openDialog, toast } from "../../ui/dialogs.js";
import { button, el, fill } from "../../ui/dom.js";
import { _ } from "../../ui/words.js";

const [MOST_PRESETS, LONGEST_NAME] = [12, 40];

/**
 * @param {string} game
 * @returns {OwnPreset[]}
 */
function savedPresets(game) {
  const saved = recall(`presets.${game}`);
  return Array.isArray(saved) ? saved.filter((each) => typeof each?.name === "string" && each.options) : [];
}

/**
 * Without the map, which another server may lack. Teams and a duel's neutrals need their number of seats.
 * @param {Table} table
 * @param {Presets} told
 */
function presentRules({ snapshot: { options, seats, teams } }, { presets = [], switches = [] }) {
  const names = [...Object.keys(presets[0]?.options ?? {}), ...switches.map((each) => each.option)];
  const needsSeats = teams?.length || (options.neutrals && seats.length === 2);
  return {
    options: Object.fromEntries(names.map((name) => [name, options[name] ?? null])),
    seat_count: needsSeats ? seats.length : undefined,
  };
}

/**
 * The name of the latest saved preset that has just this table's rules.
 * @param {Table} table
 * @param {Presets} told
 */
export function presetInUse(table, told) {
  const now = JSON.stringify(presentRules(table, told));
  return savedPresets(table.snapshot.game)
    .reverse()
    .find(({ options, seat_count }) => JSON.stringify({ options, seat_count }) === now)?.name;
}

/**
 * A guest can save the host's rules too.
 * @param {Table} table
 * @param {Presets} told
 * @param {{mayUse: boolean, onChange: () => unknown}} how
 */
export function openOwnPresets(table, told, { mayUse, onChange }) {
  const { game } = table.snapshot;
  const list = el("ul", { class: "rows own-presets" });
  const label = _("A name for these rules");
  const input = el("input", { class: "field", "aria-label": label, placeholder: label, maxlength: LONGEST_NAME });
  const complaint = el("p", { class: "complaint", role: "alert" });
  const without = (/** @type {string} */ name) => savedPresets(game).filter((each) => each.name !== name);

  /** @param {OwnPreset[]} presets */
  function keep(presets) {
    const lasts = remember(`presets.${game}`, presets);
    redraw();
    onChange();
    return lasts;
  }
  /** @param {Event} event */
  async function save(event) {
    event.preventDefault();
    const name = input.value.trim();
    const fault = !name
      ? _("Type a name first.")
      : without(name).length >= MOST_PRESETS &&
        _("There is room for {most} presets. Delete one, or use its name.", { most: MOST_PRESETS });
    fill(complaint, fault);
    if (fault) return;
    const isTaken = savedPresets(game).some((each) => each.name === name);
    const taken = _("You have a preset of that name already.");
    if (isTaken && !(await confirm(_("Replace {name}?", { name }), taken, _("Replace")))) return;
    dialog.close();
    if (keep([...without(name), { name, ...presentRules(table, told) }]))
      toast(_("{name} is saved under My presets.", { name }));
    else toast(_("This browser blocks storage, so the preset lasts only as long as this tab."), "refusal");
  }
  /** @param {OwnPreset} preset */
  function row({ name, options, seat_count }) {
    const use = async () => (await table.ask("set_options", { options, seat_count })) && dialog.close();
    const remove = async () => {
      const text = _("Tables that use these rules stay as they are.");
      if (await confirm(_("Delete {name}?", { name }), text, _("Delete"))) keep(without(name));
    };
    return el(
      "li",
      {},
      button(name, use, { disabled: !mayUse, "aria-pressed": name === presetInUse(table, told) }),
      iconButton("close", _("Delete {name}", { name }), remove),
    );
  }
  const redraw = () => (fill(list, savedPresets(game).map(row)).hidden = !list.childElementCount);

  redraw();
  const dialog = openDialog(
    _("My presets"),
    list,
    el("p", { class: "muted" }, _("The rules and teams are kept in this browser, for this server. The map is not.")),
    el("form", { class: "link-field", onsubmit: save }, input, el("button", { class: "button main" }, _("Save"))),
    complaint,
  );
}
