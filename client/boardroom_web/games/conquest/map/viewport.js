// Moves the map as its camera says. While it moves, only a transform changes, so nothing is laid out or painted anew.

import { el, prefersStillness } from "../../../ui/dom.js";
import { scrollAtEdges } from "./edge_scrolling.js";
import { watchGestures } from "./gestures.js";

/** @import {Camera, Shot} from "./camera.js" */
/** @import {Point} from "./geometry.js" */

/**
 * @typedef {object} ViewportListener
 * @property {() => void} layOut the map is needed at a new `scale`
 * @property {() => void} move
 * @property {() => void} rest
 * @property {() => void} resize
 * @property {(at: Point, event: MouseEvent, isTouch: boolean) => void} tap
 * @property {(at: Point) => boolean} grab
 * @property {(at: Point) => void} drop
 */

const FLIGHT_MS = 320;
// Shrunk below this, the map would have the browser keep several screens of pixels.
const LEAST_STRETCH = 0.55;

export class Viewport {
  /** What the map is laid out for. The camera's scale differs from it only while it moves. */
  scale = 0;
  isMovedByHand = false;
  isMoving = false;
  sheet = el("div", { class: "cq-map-sheet" });
  element = el("div", { class: "cq-viewport" }, this.sheet);
  #flight = 0;
  #closing = new AbortController();
  #isHeld = false;
  #destination = { scale: 1, x: 0, y: 0 };
  #resizes = new ResizeObserver(() => this.#resize());

  /** @param {Point} size @param {Camera} camera @param {ViewportListener} listener */
  constructor(size, camera, listener) {
    this.size = size;
    this.camera = camera;
    this.listener = listener;
    this.#resizes.observe(this.element);
    /** @type {import("./gestures.js").GestureListener} */
    const hand = {
      ...listener,
      move: (from, to, factor) => {
        cancelAnimationFrame(this.#flight);
        this.isMovedByHand = this.#isHeld = true;
        this.#moveTo(this.camera.moved(from, to, factor));
      },
      rest: () => this.#rest(),
    };
    watchGestures(this.element, hand);
    scrollAtEdges(camera, hand, this.#closing.signal);
  }

  close() {
    this.#closing.abort();
    cancelAnimationFrame(this.#flight);
    this.#resizes.disconnect();
  }

  /** @param {number} factor @param {Point} around on the screen */
  zoom(factor, around = [this.camera.width / 2, this.camera.height / 2]) {
    this.steerTo(this.camera.moved(around, around, factor));
  }

  /** As the player asks. @param {Shot} shot */
  steerTo(shot) {
    this.isMovedByHand = true;
    this.flyTo(shot);
  }

  /** @param {Shot} to */
  flyTo(to, isInstant = prefersStillness()) {
    if (this.#isHeld) return;
    cancelAnimationFrame(this.#flight);
    const from = this.camera.shot;
    this.#destination = to;
    if (isInstant || Math.abs(to.x - from.x) + Math.abs(to.y - from.y) + Math.abs(to.scale - from.scale) * 1000 < 1) {
      this.camera.shot = to;
      this.#rest();
      return;
    }
    if (to.scale < this.scale * LEAST_STRETCH) this.#layOut(to.scale);
    const start = performance.now();
    const step = () => {
      const done = 1 - Math.max(0, 1 - (performance.now() - start) / FLIGHT_MS) ** 3;
      /** @type {(key: keyof Shot) => number} */
      const part = (key) => from[key] + (to[key] - from[key]) * done;
      this.#moveTo({ scale: part("scale"), x: part("x"), y: part("y") });
      if (done < 1) this.#flight = requestAnimationFrame(step);
      else this.#rest();
    };
    step();
  }

  #resize() {
    const { camera } = this;
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!width || !height) return;
    // A flight that the camera makes by itself starts again for the new room, and any other is finished at once.
    if (this.isMovedByHand && this.isMoving && !this.#isHeld) camera.shot = this.#destination;
    const isAfresh = width !== camera.width;
    const staysFitted = isAfresh || camera.isFitted;
    Object.assign(camera, { width, height });
    this.flyTo(staysFitted ? camera.fitted() : camera.moved([0, 0], [0, 0]), true);
    if (isAfresh) this.isMovedByHand = false;
    this.listener.resize();
  }

  /** @param {Shot} shot */
  #moveTo(shot) {
    this.camera.shot = shot;
    if (shot.scale < this.scale * LEAST_STRETCH) this.#layOut(shot.scale);
    this.isMoving = true;
    this.element.toggleAttribute("data-moving", true);
    this.sheet.style.transform = `translate(${shot.x}px, ${shot.y}px) scale(${shot.scale / this.scale})`;
    this.listener.move();
  }

  #rest() {
    const { scale, x, y } = this.camera.shot;
    this.#isHeld = this.isMoving = false;
    this.element.toggleAttribute("data-moving", false);
    if (Math.abs(scale / this.scale - 1) > 1e-6) this.#layOut(scale);
    this.sheet.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
    this.listener.move();
    this.listener.rest();
  }

  /** @param {number} scale */
  #layOut(scale) {
    this.scale = scale;
    [this.sheet.style.width, this.sheet.style.height] = this.size.map((side) => `${side * scale}px`);
    this.listener.layOut();
  }
}
