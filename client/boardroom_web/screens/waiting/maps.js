// Small pictures of maps, and the dialog that chooses one.
/** @import { Table } from "../../net/table.js" */
/** @import { GameMap } from "../../net/wire.js" */
import { twoLines } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { button, el, svg } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { _, ngettext, placeName } from "../../ui/words.js";

/** @param {GameMap} map */
export function thumbnail({ size, countries, continents, routes }) {
  const ways = routes.flatMap(({ lines }) => lines.map((line) => `M${line.join(" ")}`));
  const land = countries.map(({ shape, continent }) =>
    svg("path", { d: shape.map((ring) => `M${ring.join(" ")}Z`).join(""), fill: continents[continent].colour }),
  );
  return svg(
    "svg",
    { class: "thumbnail", viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": "true" },
    svg("path", { class: "route", d: ways.join("") }),
    land,
  );
}

/** @param {GameMap} map */
export function countryCount(map) {
  return ngettext("{count} country", "{count} countries", map.country_count ?? map.countries.length);
}

/**
 * @param {GameMap} map The table's own.
 * @param {Table} table
 */
export function mapFacts(map, { snapshot: { options } }) {
  const seed = options.map_seed == null ? [] : [_("Seed {seed}", { seed: String(options.map_seed) })];
  return [countryCount(map), ...seed].join(" · ");
}

/**
 * Few tables need it, so it is loaded only then.
 * @param {Table} table
 */
export async function showRandomMap(table) {
  (await import("./random_map.js")).openRandomMap(table, table.snapshot.options.map_seed == null);
}

/** @param {Table} table */
export function openMapChooser(table) {
  const random = button(
    [el("div", { class: "random" }, icon("globe")), twoLines(_("Random map"), _("A new one every time"))],
    () => (dialog.close(), showRandomMap(table)),
    { "aria-pressed": table.snapshot.options.map_seed != null },
  );
  const grid = el("div", { class: "map-choices" }, random);
  let offset = 0;
  const more = button(_("More maps"), fetchPage, { hidden: true });
  const dialog = openDialog(_("Choose a map"), grid, more);

  async function fetchPage() {
    more.hidden = true;
    const fields = { game: table.snapshot.game, option: "map", offset };
    const page = (await table.ask("get_choices", fields))?.choices;
    for (const { value, preview } of page?.choices ?? []) {
      // The schema calls a preview bytes, but in JSON it comes unpacked.
      const map = /** @type {GameMap} */ (/** @type {unknown} */ (preview));
      const choose = () => (dialog.close(), table.ask("set_options", { options: { map: value } }));
      const isChosen = value === table.snapshot.options.map;
      offset += 1;
      grid.append(
        button([thumbnail(map), twoLines(placeName(map.name, value), countryCount(map))], choose, {
          "aria-pressed": isChosen,
        }),
      );
    }
    more.hidden = Boolean(page && offset >= page.count);
  }
  fetchPage();
}
