// Cubes on the screens before the game.
/** @import { Cube } from "./solid.js" */
import { svg } from "../../ui/dom.js";
import { _ } from "../../ui/words.js";
import { BOX, Projection } from "./projection.js";
import { drawSolid } from "./solid.js";

/** The piles from a1 to d4, each from the bottom: white, red, or the yellow of a line that climbs to a win. */
const PILES = ["y", "", "", "r", "", "ry", "w", "", "w", "", "wry", "r", "rw", "", "", "rwry"];
const COLOURS = /** @type {Record<string, Cube["colour"]>} */ ({ w: "white", r: "red", y: "yellow" });

export const title = () => _("Cubes");
export const motto = () => _("Four in a row, in three dimensions.");
export const seats = { least: 2, most: 2, usual: 2 };

export function picture() {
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
  const style = { display: "block", background: "radial-gradient(closest-side, #27425f, #12283d)" };
  const viewBox = `${BOX.left} ${BOX.top} ${BOX.width} ${BOX.height}`;
  return svg(
    "svg",
    { viewBox, width: "100%", height: "100%", style, "aria-hidden": "true" },
    drawSolid(new Projection(-20), cubes),
  );
}
