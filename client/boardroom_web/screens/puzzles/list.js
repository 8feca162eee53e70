// The puzzles to choose from, with how far the player has got.
/** @import { ListedPuzzle, PuzzleList } from "../../net/wire.js" */
import { twoLines } from "../../ui/controls.js";
import { button, el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { _, locale, ngettext, render } from "../../ui/words.js";
import { labels } from "../phrases.js";

/** More of one's own are folded away, so that they do not push the others out of sight. */
const OWN_IN_SIGHT = 3;

/** @param {ListedPuzzle} puzzle */
export const isSolved = ({ standing }) => standing === "solved" || standing === "helped";

/** @param {ListedPuzzle[]} puzzles */
function progress(puzzles) {
  return _("{solved} of {total} solved", { solved: puzzles.filter(isSolved).length, total: puzzles.length });
}

/**
 * @param {PuzzleList} list
 * @param {string | undefined} current
 * @param {(id: string) => unknown} open
 */
export function puzzleList({ sets, own, unsearched }, current, open) {
  /** @type {(puzzle: ListedPuzzle, kind: string) => import("../../ui/dom.js").Attributes} */
  const marked = ({ id, standing }, kind) => ({
    class: kind,
    "data-key": id,
    "data-standing": standing,
    "aria-current": id === current,
  });
  const tile = (/** @type {ListedPuzzle} */ puzzle) =>
    button(puzzle.number, () => open(puzzle.id), {
      ...marked(puzzle, "puzzle-tile"),
      "aria-label": labels(_("Puzzle {number}", { number: puzzle.number }), render(puzzle.goal), standing(puzzle)),
    });
  const date = new Intl.DateTimeFormat(locale(), { day: "numeric", month: "short" });
  const row = (/** @type {ListedPuzzle} */ puzzle) =>
    button(
      [
        twoLines(render(puzzle.goal), labels(render(puzzle.origin ?? {}), date.format(1000 * (puzzle.time ?? 0)))),
        el("span", { class: "unseen" }, standing(puzzle)),
        icon(isSolved(puzzle) ? "check" : "arrow"),
      ],
      () => open(puzzle.id),
      marked(puzzle, "puzzle-own"),
    );
  const note = unsearched
    ? ngettext("Searching {count} more game…", "Searching {count} more games…", unsearched)
    : !own.length && _("When you miss a win in a game, it waits here as a puzzle.");
  const older = own.slice(OWN_IN_SIGHT);
  const folded = el(
    "details",
    { open: older.some((puzzle) => puzzle.id === current) },
    el("summary", {}, ngettext("{count} older one", "{count} older ones", older.length)),
    el("div", { class: "puzzle-owns" }, older.map(row)),
  );
  return [
    section(
      render({ key: "puzzle_own" }),
      own,
      el("div", { class: "puzzle-owns" }, own.slice(0, OWN_IN_SIGHT).map(row)),
      older.length > 0 && folded,
      note && el("p", { class: "note" }, note),
    ),
    ...sets.map(({ title, puzzles }) =>
      section(render(title), puzzles, el("div", { class: "puzzle-tiles" }, puzzles.map(tile))),
    ),
  ];
}

/**
 * @param {string} title
 * @param {ListedPuzzle[]} puzzles
 * @param {...import("../../ui/dom.js").Child} children
 */
function section(title, puzzles, ...children) {
  const count = puzzles.length > 0 && el("small", { class: "muted" }, progress(puzzles));
  return el("section", {}, el("div", { class: "puzzle-set" }, el("h2", {}, title), count), ...children);
}

/** @param {ListedPuzzle} puzzle */
function standing(puzzle) {
  return { tried: _("Tried"), helped: _("Solved with help"), solved: _("Solved") }[puzzle.standing] ?? "";
}
