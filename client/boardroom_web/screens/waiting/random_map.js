// The dialog of a table's random map: its size and seed, drawing another, and keeping it.
/** @import { Table } from "../../net/table.js" */
/** @import { GameMap } from "../../net/wire.js" */
import { openDialog, toast } from "../../ui/dialogs.js";
import { announce, button, el, fill } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { _ } from "../../ui/words.js";
import { mapFacts, thumbnail } from "./maps.js";

const FEWEST = 20;
const MOST = 150;
const USUAL = 42;
const LAST_SEED = 2 ** 32 - 1;

/**
 * It follows the table, so guests see each map that the creator draws.
 * @param {Table} table
 * @param {boolean} [drawsFirst]
 */
export function openRandomMap(table, drawsFirst = false) {
  const { snapshot } = table;
  const mayChange = table.isCreator && snapshot.status === "waiting" && !snapshot.chance.inherited;
  const picture = el("div", {}, el("div", { class: "thumbnail" }));
  const status = el("p", { class: "note" });
  const countries = numberField("countries", _("Countries"), FEWEST, MOST);
  const seed = numberField("map_seed", _("Seed"), 0, LAST_SEED);
  const another = button([icon("swap"), _("Draw another")], drawAnother, { class: "main" });
  const keep = button([icon("save"), _("Keep this map")], () => shown && download(shown));
  const dialog = openDialog(
    _("Random map"),
    picture,
    status,
    mayChange && el("div", { class: "settings" }, countries.row, seed.row),
    el("div", { class: "buttons" }, keep, mayChange && another),
    el("p", { class: "note" }, _("A rematch gets a new map.")),
  );
  /** @type {GameMap | null} */
  let shown = null;
  let digest = "";
  let asked = 0;

  /**
   * @param {string} option
   * @param {string} label
   * @param {number} min
   * @param {number} max
   */
  function numberField(option, label, min, max) {
    const input = el("input", { type: "number", inputmode: "numeric", required: true, min, max, class: "number" });
    input.onchange = () => input.reportValidity() && change({ [option]: input.valueAsNumber });
    const show = () => (input.value = String(table.snapshot.options[option] ?? ""));
    return { row: el("label", { class: "setting" }, el("span", {}, label), input), show };
  }

  function drawAnother() {
    // With a change under way, the table does not show its size yet.
    if (!asked) change({ map: "random", countries: table.snapshot.options.countries ?? USUAL, map_seed: null });
  }

  /** @param {Record<string, unknown>} options */
  async function change(options) {
    asked += 1;
    showStatus();
    const answer = await table.ask("set_options", { options });
    asked -= 1;
    if (!answer) [countries, seed].forEach((field) => field.show());
    showStatus();
  }

  function showStatus() {
    another.setAttribute("aria-disabled", String(asked > 0));
    keep.disabled = !shown;
    const facts = shown ? `${shown.name} · ${mapFacts(shown, table)}` : "";
    status.textContent = asked ? _("Drawing a map…") : facts;
  }

  async function redraw() {
    const wanted = table.snapshot.attachments.map;
    if (table.snapshot.options.map_seed == null) return digest && dialog.close();
    if (wanted === digest) return;
    digest = wanted;
    /** @type {GameMap | null} */
    const map = await table.attachment("map").catch(() => null); // Refused if the map changes meanwhile.
    if (!map || wanted !== digest) return;
    shown = map;
    fill(picture, thumbnail(map));
    [countries, seed].forEach((field) => field.show());
    showStatus();
    announce(status.textContent ?? "");
  }

  dialog.addEventListener("close", table.listen(redraw));
  if (drawsFirst) drawAnother();
  else redraw();
}

/**
 * No player may write to a server's folder, so the map goes to the player, as a file.
 * @param {GameMap} map
 */
function download(map) {
  const href = URL.createObjectURL(new Blob([mapText(map)], { type: "application/toml" }));
  el("a", { href, download: `${map.name.toLowerCase()}.toml` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  toast(_("The map is in your downloads. Drop it on the Boardroom window, or give it to this server's host."));
}

/**
 * In Boardroom's own format. JSON's strings, numbers and lists are also TOML's.
 * @param {GameMap} map
 */
function mapText({ format, name, size, divides, continents, countries, routes }) {
  const keys = (/** @type {object} */ values) =>
    Object.entries(values).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  const lines = (/** @type {number[][][]} */ each) => each.map((line) => line.join(" "));
  const names = (/** @type {number[]} */ numbers) => numbers.map((number) => countries[number].name);
  return [
    ...keys({ format, name, size, divides: lines(divides) }),
    ...continents.flatMap(({ name, bonus, colour, label }) => [
      "\n[[continent]]",
      ...keys({ name, bonus, colour, label }),
    ]),
    ...countries.flatMap(({ name, continent, neighbours, token, shape }) => [
      "\n[[country]]",
      ...keys({ name, continent: continents[continent].name, neighbours: names(neighbours), token }),
      ...keys({ shape: lines(shape) }),
    ]),
    ...routes.flatMap((route) => [
      "\n[[route]]",
      ...keys({ countries: names(route.countries), lines: lines(route.lines) }),
    ]),
    "",
  ].join("\n");
}
