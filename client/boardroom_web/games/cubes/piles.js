// The piles as named controls, for the keyboard and for screen readers. Pointers go through them to the picture.
/** @import { Board } from "./board.js" */
/** @import { Position } from "./scene.js" */
import { el, setAttributes } from "../../ui/dom.js";
import { _, listed } from "../../ui/words.js";
import { PILES, placeOn } from "./scene.js";
import { LETTERS, pileName } from "./solid.js";

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class PileControls {
  /** The one that Tab leads to. */
  #current = PILES[0];
  /** @type {Map<string, HTMLElement>} */
  #controls = new Map();
  #board;

  /**
   * @param {Board} board
   * @param {{drop: (pile: string) => void, focus: (pile: string | null) => void}} actions
   */
  constructor(board, { drop, focus }) {
    this.#board = board;
    for (const pile of PILES) {
      const onfocus = () => {
        this.#controls.get(this.#current)?.setAttribute("tabindex", "-1");
        this.#controls.get(pile)?.setAttribute("tabindex", "0");
        this.#current = pile;
        focus(pile);
      };
      const tabindex = pile === this.#current ? 0 : -1;
      const listeners = { onfocus, onblur: () => focus(null), onclick: () => drop(pile) };
      this.#controls.set(pile, el("button", { type: "button", class: "cubes-pile", tabindex, ...listeners }));
    }
    const help = _("Piles. Choose one with the arrow keys or by typing its name, and press Enter to drop a cube.");
    this.element = el("div", { role: "group", "aria-label": help }, [...this.#controls.values()]);
    board.box.append(this.element);
  }

  /**
   * @param {Position} position
   * @param {boolean} isLocked
   */
  show(position, isLocked) {
    for (const [pile, control] of this.#controls) {
      const seats = position.seatsOn(pile);
      const cubes = listed(seats.map((seat) => position.colourName(seat)));
      const label = seats.length
        ? _("Pile {pile}, from the bottom: {cubes}", { pile, cubes })
        : _("Pile {pile}, empty", { pile });
      setAttributes(control, { "aria-label": label, "aria-disabled": isLocked || !position.landing(pile) });
      this.#board.pinned.set(control, placeOn(pile, Math.min(seats.length, 3) + 0.5));
    }
  }

  /** @param {string} pile */
  focus(pile = this.#current) {
    this.#controls.get(pile)?.focus();
  }

  /**
   * A letter or a digit changes that half of the pile's name. Among the piles, the arrows move too.
   * @param {string} key
   * @returns {boolean} Whether it was such a key.
   */
  takeKey(key) {
    const { column, row } = placeOn(this.#current, 0);
    const step = this.element.contains(document.activeElement) && STEPS[key];
    if (step) this.focus(pileName({ column: column + step[0], row: row + step[1] }));
    else if (/^[a-d]$/i.test(key)) this.focus(pileName({ column: LETTERS.indexOf(key.toLowerCase()), row }));
    else if (/^[1-4]$/.test(key)) this.focus(pileName({ column, row: Number(key) - 1 }));
    else return false;
    return true;
  }
}
