// The whole map in small, with the view outlined. A tap jumps there.

import { el } from "../../../ui/dom.js";

/** @import {Camera} from "./camera.js" */
/** @import {Point} from "./geometry.js" */

const [WIDTH, HEIGHT, MARGIN] = [124, 68, 5];

export class Overview {
  #canvas = el("canvas");
  #outline = el("div");
  #painted = "";
  // Keys and screen readers reach every country without it.
  element = el("div", { class: "cq-overview", "aria-hidden": "true" }, this.#canvas, this.#outline);

  /** @param {Point} size @param {readonly string[]} paths @param {(point: Point) => void} jump */
  constructor(size, paths, jump) {
    this.paths = paths.map((path) => new Path2D(path));
    this.scale = Math.min((WIDTH - 2 * MARGIN) / size[0], (HEIGHT - 2 * MARGIN) / size[1]);
    this.corner = [(WIDTH - size[0] * this.scale) / 2, (HEIGHT - size[1] * this.scale) / 2];
    this.element.addEventListener("click", ({ clientX, clientY }) => {
      const { left, top } = this.element.getBoundingClientRect();
      jump([(clientX - left - this.corner[0]) / this.scale, (clientY - top - this.corner[1]) / this.scale]);
    });
  }

  /** @param {readonly string[]} fills */
  paint(fills) {
    const context = this.#canvas.getContext("2d");
    if (!context || fills.join() === this.#painted) return;
    this.#painted = fills.join();
    const density = Math.ceil(devicePixelRatio);
    Object.assign(this.#canvas, { width: WIDTH * density, height: HEIGHT * density });
    context.scale(density, density);
    context.transform(this.scale, 0, 0, this.scale, this.corner[0], this.corner[1]);
    this.paths.forEach((path, country) => {
      context.fillStyle = fills[country];
      context.fill(path, "evenodd");
    });
  }

  /** A drag changes only the outline's transform, which needs no painting. @param {Camera} camera */
  follow(camera) {
    const [x, y] = camera.toMap([0, 0]).map((value, axis) => value * this.scale + this.corner[axis]);
    const { style } = this.#outline;
    [style.width, style.height] = [camera.width, camera.height].map(
      (side) => `${Math.round((side / camera.shot.scale) * this.scale)}px`,
    );
    style.transform = `translate(${x}px, ${y}px)`;
    if (this.element.hidden !== camera.isFitted) this.element.hidden = camera.isFitted;
  }
}
