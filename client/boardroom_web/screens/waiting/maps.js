// Small pictures of maps, and the dialog that chooses one.
/** @import { Table } from "../../net/table.js" */
/** @import { GameMap } from "../../net/wire.js" */
import { twoLines } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { button, el, svg } from "../../ui/dom.js";
import { _, ngettext } from "../../ui/words.js";

/** @param {GameMap} map */
export function thumbnail({ size, countries, continents }) {
  const land = countries.map(({ shape, continent }) =>
    svg("path", { d: shape.map((ring) => `M${ring.join(" ")}Z`).join(""), fill: continents[continent].colour }),
  );
  return svg("svg", { class: "thumbnail", viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": "true" }, land);
}

/** @param {GameMap} map */
export function countryCount(map) {
  return ngettext("{count} country", "{count} countries", map.country_count ?? map.countries.length);
}

/** @param {Table} table */
export function openMapChooser(table) {
  const grid = el("div", { class: "map-choices" });
  const more = button(_("More maps"), fetchPage, { hidden: true });
  const dialog = openDialog(_("Choose a map"), grid, more);

  async function fetchPage() {
    more.hidden = true;
    const fields = { game: table.snapshot.game, option: "map", offset: grid.childElementCount };
    const page = (await table.ask("get_choices", fields))?.choices;
    for (const { value, preview } of page?.choices ?? []) {
      // The schema calls a preview bytes, but in JSON it comes unpacked.
      const map = /** @type {GameMap} */ (/** @type {unknown} */ (preview));
      const choose = () => (dialog.close(), table.ask("set_options", { options: { map: value } }));
      const isChosen = value === table.snapshot.options.map;
      grid.append(
        button([thumbnail(map), twoLines(map.name, countryCount(map))], choose, { "aria-pressed": isChosen }),
      );
    }
    more.hidden = Boolean(page && grid.childElementCount >= page.count);
  }
  fetchPage();
}
