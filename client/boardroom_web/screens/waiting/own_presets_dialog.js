// The dialog that saves, uses and deletes a group's own presets.
/** @import { Table } from "../../net/table.js" */
/** @import { Presets } from "../../net/wire.js" */
/** @import { OwnPreset } from "./own_presets.js" */
import { remember } from "../../net/storage.js";
import { confirm, iconButton, openDialog, toast } from "../../ui/dialogs.js";
import { button, el, fill } from "../../ui/dom.js";
import { _ } from "../../ui/words.js";
import { presentRules, presetInUse, savedPresets } from "./own_presets.js";

const [MOST_PRESETS, LONGEST_NAME] = [12, 40];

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
