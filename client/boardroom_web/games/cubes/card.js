// Cubes on the screens before the game.
import { svg } from "../../ui/dom.js";
import { _, loadMoreWords } from "../../ui/words.js";

export const title = () => _("Cubes");
export const motto = () => _("Four in a row, in three dimensions.");
export const seats = { least: 2, most: 2, usual: 2 };
export const hasPuzzles = true;

export function picture() {
  const style = { display: "block", background: "radial-gradient(closest-side, #27425f, #12283d)" };
  const picture = svg("svg", { width: "100%", height: "100%", style, "aria-hidden": "true" });
  // Every first visit loads this card, also for another game.
  import("./card_picture.js").then(({ drawSample }) => drawSample(picture)).catch(() => {});
  return picture;
}

export const loadWords = () => loadMoreWords("cubes");
