// The 3D picture, the flat levels and the piles' controls as one: they share the ghost cube, and the keys.
/** @import { Position } from "./scene.js" */
/** @import { Cube } from "./solid.js" */
import { button, el, loadStyle } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { keyOf } from "../../ui/keys.js";
import { _ } from "../../ui/words.js";
import { Board } from "./board.js";
import { PileControls } from "./piles.js";
import { Planes } from "./planes.js";
import { pileName } from "./solid.js";

const TURN_DEGREES = 45;

/**
 * @typedef {object} Player
 * @property {string | null} chosen
 * @property {string | null} hinted
 * @property {(pile: string, isMouse: boolean, level?: number) => void} press
 * @property {(pile: string) => void} drop
 */

export function loadStyles() {
  const names = ["parts.css", "board.css", "phone.css", "wide.css"];
  return Promise.all(names.map((name) => loadStyle(new URL(name, import.meta.url))));
}

export class PlayArea {
  turnLeft = button([icon("turn-left"), el("span", {}, _("Turn left"))], () => this.board.turn(-TURN_DEGREES));
  turnRight = button([icon("turn-right"), el("span", {}, _("Turn right"))], () => this.board.turn(TURN_DEGREES));
  #closing = new AbortController();
  /** The piles under the mouse and under the keyboard's focus. */
  #hovered = /** @type {string | null} */ (null);
  #focused = /** @type {string | null} */ (null);
  #position = /** @type {Position | null} */ (null);
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    const hover = (/** @type {string | null} */ pile) => {
      if (pile === this.#hovered) return;
      this.#hovered = pile;
      this.#drawGhost();
    };
    const focus = (/** @type {string | null} */ pile) => {
      [this.#focused, this.#hovered] = [pile, null];
      this.#drawGhost();
    };
    this.board = new Board({ hover, press: (pile, isMouse) => player.press(pile, isMouse) });
    this.planes = new Planes({ hover, press: (place, isMouse) => player.press(pileName(place), isMouse, place.level) });
    this.piles = new PileControls(this.board, { focus, drop: (pile) => player.drop(pile) });
    document.addEventListener("keydown", (event) => this.#takeKey(event), { signal: this.#closing.signal });
  }

  /**
   * @param {Position} position
   * @param {Cube[]} cubes
   * @param {boolean} isLocked
   */
  show(position, cubes, isLocked) {
    this.#position = position;
    this.piles.show(position, isLocked);
    this.board.show(cubes, position.line);
    this.planes.show(position, cubes);
    this.#drawGhost();
  }

  close() {
    this.#closing.abort();
    this.board.close();
  }

  #drawGhost() {
    const pile = this.#hovered ?? this.#focused ?? this.#player.chosen;
    const ghost = this.#position?.landing(pile) ?? null;
    for (const part of [this.board, this.planes]) part.showGhost(ghost, pile === this.#player.hinted);
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    if (this.piles.takeKey(keyOf(event))) event.preventDefault();
    else if (event.key === "ArrowLeft") this.board.turn(-TURN_DEGREES);
    else if (event.key === "ArrowRight") this.board.turn(TURN_DEGREES);
    else if (event.key === "Escape") this.planes.enlarge(null);
  }
}
