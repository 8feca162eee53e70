// A chip at the edge for each country that matters now and is off the screen.

import { el } from "../../../ui/dom.js";
import { NEUTRAL, emblem } from "../owners.js";
import { boxAt, clamp, distance, overlap } from "./geometry.js";
import { widthOf } from "./names.js";

/** @import {Box, Point} from "./geometry.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Scene} from "../model/scene.js" */

const MOST = 3;
const HEIGHT = 44;
const STEPS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6].map((step) => step * 24);

/**
 * @param {Scene} scene
 * @param {readonly number[]} countries
 * @param {Camera} camera
 * @param {Box[]} obstacles on the screen
 * @param {(country: number) => void} choose
 */
export function edgeChips(scene, countries, camera, obstacles, choose) {
  /** @type {Point} */
  const middle = [camera.width / 2, camera.height / 2];
  const hidden = countries
    .filter((country) => !camera.shows(scene.map.countries[country].token))
    .map((country) => ({ country, at: camera.toScreen(scene.map.countries[country].token) }))
    .sort((a, b) => distance(a.at, middle) - distance(b.at, middle));
  return hidden.slice(0, MOST).flatMap(({ country, at: [x, y] }) => {
    const [name, armies] = [scene.map.countries[country].short_name, String(scene.view.armies[country])];
    const width = Math.ceil(Math.min(96, widthOf(name, 13))) + 76 + 13 * armies.length;
    const isSideways = Math.max(-x, x - camera.width) > Math.max(-y, y - camera.height);
    /** @type {(x: number, y: number) => Point} */
    const onScreen = (x, y) => [
      clamp(x, width / 2 + 6, camera.width - width / 2 - 6),
      clamp(y, HEIGHT / 2 + 4, camera.height - HEIGHT / 2 - 4),
    ];
    // The steps begin at the edge. From far beyond a corner, they would all end in that corner.
    const [left, top] = onScreen(x, y);
    const box = STEPS.map((step) => (isSideways ? onScreen(left, top + step) : onScreen(left + step, top)))
      .map((at) => boxAt(at, width, HEIGHT))
      .find((each) => !obstacles.some((other) => overlap(each, other)));
    if (!box) return [];
    obstacles.push(box);
    const side = isSideways ? (x < 0 ? "left" : "right") : y < 0 ? "up" : "down";
    const isNeutral = scene.view.owners[country] === NEUTRAL;
    const kind = isNeutral ? "cq-token is-neutral" : scene.owns(country) ? "cq-token is-own" : "cq-token";
    const token = el("span", { class: kind }, !isNeutral && emblem(scene.lookOf(country)), el("b", {}, armies));
    token.style.setProperty("--owner", scene.lookOf(country).colour);
    const chip = el("div", { class: `cq-chip is-${side}` }, el("span", {}, name), token);
    Object.assign(chip.style, { left: `${box.left}px`, top: `${box.top}px`, width: `${width}px` });
    chip.addEventListener("click", () => choose(country));
    return [chip];
  });
}
