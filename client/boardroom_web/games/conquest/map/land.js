// The land and the sea routes, as one drawing in the map's own units.

import { setAttributes, svg } from "../../../ui/dom.js";
import { pathOf, roughPathOf } from "./geometry.js";

/** @import {GameMap} from "../../../net/wire.js" */

const ONE_WAY_ARROW = "M-9-2.4H1V-6.5L10 0 1 6.5V2.4H-9Z";

export class Land {
  #lit = svg("g", { class: "cq-lit" });
  #litKey = "";
  #patterned = svg("g", { stroke: "none" });
  #patternKey = "";
  #patterns = [
    svg("pattern", { id: "cq-dots" }, svg("circle", { cx: 3.5, cy: 3.5, r: 1, fill: "#8995A4", stroke: "none" })),
    svg("pattern", { id: "cq-hatching" }, svg("path", { d: "M3.5 0V7", stroke: "#31465F", "stroke-width": 1.4 })),
  ].map((pattern) => setAttributes(pattern, { width: 7, height: 7, patternUnits: "userSpaceOnUse" }));

  /** @param {GameMap} map @param {number} spacing */
  constructor(map, spacing) {
    const [width, height] = map.size;
    this.paths = map.countries.map((country) => pathOf(country.shape, "Z"));
    this.rough = map.countries.map((country) => roughPathOf(country.shape, spacing / 14));
    this.countries = this.paths.map((d, country) => svg("path", { d, "data-country": country }));
    const colours = map.countries.map((country) => map.continents[country.continent].colour);
    // A path for each country, so that the browser can leave out those that are far from what it paints.
    /** @type {(name: string, paths: string[], strokes?: string[]) => SVGElement} */
    const layer = (name, paths, strokes) =>
      svg("g", { class: name }, ...paths.map((d, n) => svg("path", strokes ? { d, stroke: strokes[n] } : { d })));
    const divides = map.divides.map((line) => pathOf([line]));
    const lines = map.routes.flatMap((route) => route.lines);
    const routes = lines.map((line) => pathOf([line]));
    const ports = lines
      .flatMap((line) => [line[0], line[line.length - 1]])
      .filter(([x, y]) => x > 0 && x < width && y > 0 && y < height)
      .map((point) => `M${point.join()}h0`);
    const arrows = (map.arrows ?? []).map(({ at, heading }) =>
      svg("g", { transform: `translate(${at.join()}) rotate(${heading})` }, svg("path", { d: ONE_WAY_ARROW })),
    );
    this.element = svg(
      "svg",
      { class: "cq-land", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
      svg("defs", {}, this.#patterns),
      layer("cq-haze", this.rough),
      layer("cq-rims", this.rough, colours),
      layer("cq-shallows", this.rough),
      layer("cq-coasts", this.paths),
      svg("g", { class: "cq-countries" }, ...this.countries),
      this.#patterned,
      layer("cq-divides", divides),
      layer("cq-divide-cores", divides),
      this.#lit,
      layer("cq-route-beds", routes),
      layer("cq-routes", routes),
      layer("cq-port-rings", [ports.join("")]),
      layer("cq-ports", [ports.join("")]),
      svg("g", { class: "cq-one-way" }, ...arrows),
    );
  }

  /** @param {number} pen map units for a pixel of a line's width */
  setPen(pen) {
    this.element.style.setProperty("--pen", pen.toPrecision(3));
    const patternTransform = `rotate(45) scale(${(pen * 1.3).toPrecision(3)})`;
    for (const pattern of this.#patterns) {
      if (pattern.getAttribute("patternTransform") !== patternTransform) setAttributes(pattern, { patternTransform });
    }
  }

  /** Neutral and closed land can be told without colour. @param {readonly (string | undefined)[]} patterns */
  setPatterns(patterns) {
    if (patterns.join() === this.#patternKey) return;
    this.#patternKey = patterns.join();
    this.#patterned.replaceChildren(
      ...patterns.flatMap((name, n) => (name ? [svg("path", { d: this.paths[n], fill: `url(#cq-${name})` })] : [])),
    );
  }

  /**
   * @param {readonly string[]} fills
   * @param {readonly number[]} outlined
   * @param {readonly number[]} glowing
   * @param {readonly number[]} lost
   */
  paint(fills, outlined = [], glowing = [], lost = []) {
    this.countries.forEach((path, country) => {
      if (path.getAttribute("fill") !== fills[country]) path.setAttribute("fill", fills[country]);
    });
    const key = [outlined, lost, glowing, glowing.map((country) => fills[country])].join(";");
    if (key === this.#litKey) return;
    this.#litKey = key;
    const glows = [1, 2, 3, 4].flatMap((ring) =>
      glowing.map((country) => svg("path", { class: `cq-glow cq-glow-${ring}`, d: this.rough[country] })),
    );
    this.#lit.replaceChildren(
      ...glows,
      ...lost.map((country) => svg("path", { class: "cq-lost", d: this.paths[country] })),
      ...outlined.map((country) => svg("path", { d: this.paths[country], fill: "none" })),
      ...glowing.map((country) => svg("path", { class: "cq-chosen", d: this.paths[country], fill: fills[country] })),
    );
  }
}
