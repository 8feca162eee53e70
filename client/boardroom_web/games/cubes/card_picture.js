// The position on the game's card.
/** @import { Cube } from "./solid.js" */
import { svg } from "../../ui/dom.js";
import { BOX, Projection } from "./projection.js";
import { drawSolid } from "./solid.js";

/** The piles from a1 to d4, each from the bottom: white, red, or the yellow of a line that climbs to a win. */
const PILES = ["y", "", "", "r", "", "ry", "w", "", "w", "", "wry", "r", "rw", "", "", "rwry"];
const COLOURS = /** @type {Record<string, Cube["colour"]>} */ ({ w: "white", r: "red", y: "yellow" });

/** @param {Element} picture An empty drawing. */
export function drawSample(picture) {
  const cubes = PILES.flatMap((pile, number) =>
    [...pile].map((letter, level) => {
      return {
        column: number % 4,
        row: Math.floor(number / 4),
        level,
        colour: COLOURS[letter],
        hasDot: letter === "r",
      };
    }),
  );
  picture.setAttribute("viewBox", `${BOX.left} ${BOX.top} ${BOX.width} ${BOX.height}`);
  picture.append(svg("g", {}, drawSolid(new Projection(-20), cubes)));
}
