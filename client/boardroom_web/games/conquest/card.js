// Conquest on the screens before the game.

import { svg } from "../../ui/dom.js";
import { FLAGS } from "../../ui/flags.js";
import { _ } from "../../ui/words.js";

/** @import {GameCard} from "../game.js" */

/** @type {GameCard["title"]} */
export const title = () => _("Conquest");

/** @type {GameCard["motto"]} */
export const motto = () => _("Take the world, one country at a time.");

/** @type {GameCard["seats"]} */
export const seats = { least: 2, most: 8, usual: 4 };

const [INK, SEA] = ["#0B1420", "#12283D"];
/** Three islands, for where no table has a map yet. @type {{continent: number, shape: number[][][]}[]} */
const ISLANDS = [
  [0, "20,50 50,22 104,16 132,36 118,70 86,84 52,92 30,76"],
  [0, "52,92 86,84 118,70 126,104 104,128 96,164 74,150 68,116"],
  [1, "168,44 200,20 250,24 246,62 214,86 176,78"],
  [2, "250,24 304,14 344,40 332,78 290,96 246,62"],
  [3, "176,78 214,86 246,62 290,96 262,124 240,166 212,150 202,118 170,106"],
].map(([continent, ring]) => ({
  continent: Number(continent),
  shape: [
    String(ring)
      .split(" ")
      .map((point) => point.split(",").map(Number)),
  ],
}));

/** The table's own map, with each continent in a seat's colour. @type {GameCard["picture"]} */
export function picture(map) {
  const [width, height] = map?.size ?? [360, 180];
  const lands = Object.values(FLAGS).map(({ land }) => land);
  const countries = map?.countries ?? ISLANDS;
  const outlines = countries.map(({ shape }) => shape.map((ring) => `M${ring.join("L")}Z`).join(""));
  /** @type {(d: string, attributes: Record<string, string | number>) => SVGElement} */
  const path = (d, attributes) => svg("path", { d, "vector-effect": "non-scaling-stroke", ...attributes });
  const coasts = outlines.join("");
  const routes = (map?.routes ?? []).flatMap(({ lines }) => lines.map((line) => `M${line.join("L")}`)).join("");
  return svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      preserveAspectRatio: "xMidYMid slice",
      width: "100%",
      height: "100%",
      fill: "none",
      "fill-rule": "evenodd",
      "stroke-linejoin": "round",
      "aria-hidden": "true",
      style: { display: "block", background: SEA },
    },
    path(coasts, { stroke: "#2F4B69", "stroke-width": 8 }),
    path(coasts, { stroke: SEA, "stroke-width": 6 }),
    path(coasts, { stroke: INK, "stroke-width": 3 }),
    countries.map(({ continent }, n) => path(outlines[n], { fill: lands[continent % lands.length], stroke: INK })),
    path(routes, { stroke: "#DFE5EA", "stroke-dasharray": "3 3" }),
  );
}
