// C12-C14: the 3D picture. It turns, lets cubes fall, shows the ghost, and says which pile is pointed at.
/** @import { Place } from "./projection.js" */
/** @import { Cube } from "./solid.js" */
import { el, prefersStillness, setAttributes, svg } from "../../ui/dom.js";
import { _ } from "../../ui/words.js";
import { BOX, FIRST_ANGLE, Projection } from "./projection.js";
import { isSame } from "./scene.js";
import { drawSolid, facesOf, pileName, pointOf, polygon } from "./solid.js";

const TURN_MS = 300;
const FALL_MS = 250;
const FALL_LEVELS = 2.2;
const DEGREES_A_PIXEL = 0.45;
/** A finger that moves less than this has tapped. */
const TAP_PIXELS = 8;

/**
 * @typedef {object} Pointing
 * @property {(pile: string, isMouse: boolean) => void} press
 * @property {(pile: string | null) => void} hover
 */

export class Board {
  /**
   * Other elements that stand on a place, and turn with the board.
   * @type {Map<HTMLElement, Place>}
   */
  pinned = new Map();
  #solid = svg("g");
  #marks = svg("g", { "pointer-events": "none" });
  #label = el("div", { class: "cubes-ghost-label", "aria-hidden": "true", hidden: true });
  #picture = svg(
    "svg",
    { viewBox: `${BOX.left} ${BOX.top} ${BOX.width} ${BOX.height}`, "aria-hidden": "true" },
    this.#solid,
    this.#marks,
  );
  box = el("div", { class: "cubes-box" }, this.#picture, this.#label);
  element = el("div", { class: "cubes-board" }, this.box);
  /** @type {Cube[]} */
  #cubes = [];
  /** @type {Place[]} */
  #line = [];
  /** @type {{place: Place, isHint: boolean} | null} */
  #ghost = null;
  #turn = { from: FIRST_ANGLE, to: FIRST_ANGLE, at: -Infinity };
  /** @type {{place: Place | null, at: number}} */
  #fall = { place: null, at: -Infinity };
  #view = new Projection(FIRST_ANGLE);
  #frame = 0;

  /** @param {Pointing} pointing */
  constructor(pointing) {
    /** @type {{id: number, x: number, y: number, angle: number, isDrag: boolean} | null} */
    let grip = null;
    setAttributes(this.element, {
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        if (!event.isPrimary || event.button !== 0) return;
        grip = { id: event.pointerId, x: event.clientX, y: event.clientY, angle: this.#angle, isDrag: false };
        this.element.setPointerCapture(event.pointerId);
      },
      onpointermove: (/** @type {PointerEvent} */ event) => {
        if (grip?.id !== event.pointerId) return event.pointerType === "mouse" && pointing.hover(pileAt(event));
        grip.isDrag ||= Math.hypot(event.clientX - grip.x, event.clientY - grip.y) > TAP_PIXELS;
        if (!grip.isDrag) return;
        const angle = grip.angle + (event.clientX - grip.x) * DEGREES_A_PIXEL;
        this.#turn = { from: angle, to: angle, at: -Infinity };
        pointing.hover(null);
        this.#drawSoon();
      },
      onpointerup: (/** @type {PointerEvent} */ event) => {
        if (grip?.id !== event.pointerId) return;
        const pile = grip.isDrag ? null : pileAt(event);
        grip = null;
        if (pile) pointing.press(pile, event.pointerType === "mouse");
      },
      onpointercancel: () => (grip = null),
      onpointerleave: () => pointing.hover(null),
    });
  }

  /**
   * @param {Cube[]} cubes
   * @param {Place[]} line
   */
  show(cubes, line) {
    this.#cubes = cubes;
    this.#line = line;
    this.#draw();
  }

  /**
   * @param {Place | null} place
   * @param {boolean} isHint
   */
  showGhost(place, isHint) {
    this.#ghost = place && { place, isHint };
    this.#drawMarks();
  }

  /** @param {number} degrees */
  turn(degrees) {
    this.#turn = { from: this.#angle, to: this.#turn.to + degrees, at: startOfMotion() };
    this.#drawSoon();
  }

  /** @param {Place | null} place */
  letFall(place) {
    this.#fall = { place, at: startOfMotion() };
  }

  close() {
    cancelAnimationFrame(this.#frame);
  }

  get #angle() {
    const { from, to, at } = this.#turn;
    return to + (from - to) * (1 - progress(at, TURN_MS)) ** 3;
  }

  #drawSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const fallen = progress(this.#fall.at, FALL_MS);
    if (fallen < 1 || progress(this.#turn.at, TURN_MS) < 1) this.#drawSoon();
    const lift = FALL_LEVELS * (1 - fallen ** 2);
    const cubes = this.#cubes.map((cube) =>
      isSame(cube, this.#fall.place) ? { ...cube, level: cube.level + lift } : cube,
    );
    this.#view = new Projection(this.#angle);
    this.#solid.replaceChildren(drawSolid(this.#view, cubes));
    for (const [element, place] of this.pinned) this.#pin(element, place);
    this.#drawMarks();
  }

  /** Over everything, since piles may hide the ghost or a winning line. */
  #drawMarks() {
    const [view, ghost] = [this.#view, this.#ghost];
    const beads = this.#line.map((place) => pointOf(view, { ...place, level: place.level + 0.5 }));
    // The fields of several lines come mixed, so a string through them would zigzag.
    const string = beads.length === 4 ? [0, 1].map(() => svg("polyline", { points: beads.join(" ") })) : [];
    const line = svg(
      "g",
      { class: "cubes-line" },
      string,
      beads.map(([cx, cy]) => svg("circle", { cx, cy, r: 8 })),
    );
    this.#marks.replaceChildren(line);
    this.#label.hidden = !ghost;
    for (const foot of this.#solid.querySelectorAll(".cubes-foot"))
      foot.classList.toggle("is-lit", ghost != null && foot.parentElement?.dataset.pile === pileName(ghost.place));
    if (!ghost) return;
    const { place, isHint } = ghost;
    const faces = facesOf(view, place).map(({ corners, light }) => polygon(corners, { "fill-opacity": light - 0.3 }));
    this.#marks.append(svg("g", { class: `cubes-ghost ${isHint ? "is-hint" : ""}` }, faces));
    this.#label.textContent = `${pileName(place)} · ${_("level {level}", { level: place.level + 1 })}`;
    this.#pin(this.#label, { ...place, level: place.level + 1.5 });
  }

  /**
   * @param {HTMLElement} element
   * @param {Place} place
   */
  #pin(element, place) {
    const [x, y] = pointOf(this.#view, place);
    element.style.left = `${(100 * (x - BOX.left)) / BOX.width}%`;
    element.style.top = `${(100 * (y - BOX.top)) / BOX.height}%`;
  }
}

/** @param {PointerEvent} event */
function pileAt({ clientX, clientY }) {
  return document.elementFromPoint(clientX, clientY)?.closest("[data-pile]")?.getAttribute("data-pile") ?? null;
}

function startOfMotion() {
  return prefersStillness() ? -Infinity : performance.now();
}

/**
 * @param {number} start
 * @param {number} milliseconds
 */
function progress(start, milliseconds) {
  return Math.min(1, (performance.now() - start) / milliseconds);
}
