// C12, C14: the four levels as flat grids. On a phone each is small and one target, and a tap enlarges it.
/** @import { Place } from "./projection.js" */
/** @import { Position } from "./scene.js" */
/** @import { Cube } from "./solid.js" */
import { el, setAttributes } from "../../ui/dom.js";
import { _, pgettext } from "../../ui/words.js";
import { isSame } from "./scene.js";
import { FOUR, LETTERS, pileName } from "./solid.js";

/**
 * @typedef {object} Pointing
 * @property {(place: Place, isMouse: boolean) => void} press
 * @property {(pile: string | null) => void} hover
 */

const BACK_TO_FRONT = [3, 2, 1, 0];

export class Planes {
  /** @type {{place: Place, small: HTMLElement, large: HTMLElement}[]} */
  #fields = [];
  /** @type {HTMLElement[]} */
  #tabs = [];
  /** @type {HTMLElement[]} */
  #grids = [];
  #pointing;

  /** @param {Pointing} pointing */
  constructor(pointing) {
    this.#pointing = pointing;
    for (const level of FOUR) this.#addLevel(level);
    this.element = el("div", { class: "cubes-planes" }, this.#tabs, this.#grids);
  }

  /**
   * @param {Position} position
   * @param {Cube[]} cubes
   */
  show(position, cubes) {
    for (const { place, small, large } of this.#fields) {
      const [pile, cube] = [pileName(place), cubes.find((each) => isSame(each, place))];
      const seats = position.seatsOn(pile);
      const isNext = !position.view.result && seats.length === place.level;
      const look = {
        "data-colour": cube?.colour ?? (isNext ? "lit" : null),
        "data-dot": cube?.hasDot,
        "data-last": isSame(place, position.last),
      };
      const name = _("{pile} level {level}", { pile, level: place.level + 1 });
      setAttributes(small, look);
      setAttributes(large, {
        ...look,
        "aria-label": cube ? `${name} · ${position.colourName(seats[place.level])}` : name,
      });
    }
  }

  /**
   * @param {Place | null} ghost
   * @param {boolean} isHint
   */
  showGhost(ghost, isHint) {
    for (const { place, small, large } of this.#fields)
      for (const field of [small, large])
        setAttributes(field, { "data-ghost": isSame(place, ghost) && (isHint ? "hint" : "chosen") });
    this.#tabs.forEach((tab, level) => tab.classList.toggle("has-ghost", level === ghost?.level));
  }

  /** @param {number | null} open */
  enlarge(open) {
    this.element.classList.toggle("is-enlarged", open != null);
    this.#tabs.forEach((tab, level) => setAttributes(tab, { "aria-expanded": level === open }));
    this.#grids.forEach((grid, level) => grid.classList.toggle("is-open", level === open));
  }

  /** @param {number} level */
  #addLevel(level) {
    const fields = BACK_TO_FRONT.map((row) => FOUR.map((column) => this.#addField({ column, row, level })));
    const note = { 0: pgettext("of the board", "bottom"), 3: pgettext("of the board", "top") }[level];
    const name = _("Level {level}", { level: level + 1 });
    const onclick = () => this.enlarge(this.#grids[level].classList.contains("is-open") ? null : level);
    this.#tabs.push(
      el(
        "button",
        { type: "button", class: "cubes-tab", "aria-expanded": false, onclick },
        el("span", {}, note ? `${level + 1} · ${note}` : name),
        el(
          "span",
          { class: "cubes-small" },
          fields.flat().map(({ small }) => small),
        ),
      ),
    );
    const mark = (/** @type {string | number} */ text) => el("small", { "aria-hidden": "true" }, text);
    const rows = fields.flatMap((row) => [mark(row[0].place.row + 1), ...row.map(({ large }) => large)]);
    this.#grids.push(
      el(
        "div",
        { class: "cubes-plane", role: "group", "aria-label": name },
        el(
          "div",
          { class: "cubes-level", "aria-hidden": "true" },
          el("span", { class: "capitals" }, pgettext("of the board", "LEVEL")),
          el("b", {}, level + 1),
          note,
        ),
        el("div", { class: "cubes-large" }, rows),
        el("div", { class: "cubes-letters" }, ["", ...LETTERS].map(mark)),
      ),
    );
  }

  /** @param {Place} place */
  #addField(place) {
    // Not every browser says on the click itself what has made it.
    let isFinger = false;
    /** @type {HTMLElement} */
    const large = el("button", {
      type: "button",
      class: "cubes-field",
      tabindex: -1,
      onpointerdown: (/** @type {PointerEvent} */ event) => (isFinger = event.pointerType !== "mouse"),
      onclick: () => this.#pointing.press(place, !isFinger),
      onpointerenter: (/** @type {PointerEvent} */ event) =>
        event.pointerType === "mouse" && large.dataset.colour === "lit" && this.#pointing.hover(pileName(place)),
      onpointerleave: () => this.#pointing.hover(null),
    });
    const field = { place, large, small: el("span", { class: "cubes-field" }) };
    this.#fields.push(field);
    return field;
  }
}
