// The arrow of an attack or a move.

import { svg } from "../../../ui/dom.js";
import { clamp, distance, middleOf } from "./geometry.js";

/** @import {Box, Point} from "./geometry.js" */
/** @import {GameMap} from "../../../net/wire.js" */

const SHORTEST = 20;

/**
 * In pixels from the map's corner. A route that leaves by one edge and returns by the other gets an arrow at each.
 * @param {GameMap} map
 * @param {{source: number, target: number, colour: string}} arrow
 * @param {readonly Box[]} tokens
 * @param {number} scale
 */
export function arrowPaths(map, { source, target, colour }, tokens, scale) {
  const [from, to] = [middleOf(tokens[source]), middleOf(tokens[target])];
  const lines = map.routes.find(({ countries }) => countries.includes(source) && countries.includes(target))?.lines;
  let legs = [[rim(tokens[source], to), rim(tokens[target], from)]];
  // Between tokens that nearly touch there is no room, so it goes over or beside them.
  if (distance(legs[0][0], legs[0][1]) < SHORTEST) {
    const isLevel = Math.abs(to[0] - from[0]) > Math.abs(to[1] - from[1]);
    const side = Math.max(tokens[source].right, tokens[target].right) + 8;
    legs = [
      [source, target].map((end) =>
        isLevel ? [middleOf(tokens[end])[0], tokens[end].top - 6] : [side, middleOf(tokens[end])[1]],
      ),
    ];
  }
  if (lines?.length === 2) {
    const ends = lines.flatMap((line) => [line[0], line[line.length - 1]]).sort((a, b) => a[0] - b[0]);
    const edges = [ends[0], ends[3]].map(([x, y]) => /** @type {Point} */ ([x * scale, y * scale]));
    const [out, back] = edges.sort((a, b) => distance(a, from) - distance(b, from));
    legs = [
      [rim(tokens[source], out), out],
      [back, rim(tokens[target], back)],
    ];
  }
  return legs.map(([start, end]) => svg("path", { d: outline(start, end), fill: colour }));
}

/** Where the way to a point leaves the box. @param {Box} box @param {Point} toward @returns {Point} */
function rim(box, toward) {
  const [x, y] = middleOf(box);
  const [dx, dy] = [toward[0] - x, toward[1] - y];
  const share = Math.min(0.36, (box.right - x + 4) / Math.abs(dx), (box.bottom - y + 4) / Math.abs(dy));
  return [x + dx * share, y + dy * share];
}

/** It bows upwards, and widens towards its head. @param {Point} start @param {Point} end */
function outline(start, end) {
  const length = Math.max(1, distance(start, end));
  const bow = (end[0] > start[0] ? 1 : -1) * 0.18;
  /** @type {Point} */
  const bend = [
    (start[0] + end[0]) / 2 + (end[1] - start[1]) * bow,
    (start[1] + end[1]) / 2 - (end[0] - start[0]) * bow,
  ];
  const head = clamp(length * 0.42, 11, 28);
  const last = Math.max(1, distance(bend, end));
  const [ux, uy] = [(end[0] - bend[0]) / last, (end[1] - bend[1]) / last];
  /** @type {Point} */
  const neck = [end[0] - ux * head, end[1] - uy * head];
  /** @type {(point: Point, side: number) => string} */
  const beside = ([x, y], side) => `${x - uy * side} ${y + ux * side}`;
  const [shaft, barb] = [head * 0.24, head * 0.6];
  return (
    `M${beside(start, 2)}Q${beside(bend, shaft * 0.8)} ${beside(neck, shaft)}L${beside(neck, barb)}L${end.join(" ")}` +
    `L${beside(neck, -barb)}L${beside(neck, -shaft)}Q${beside(bend, -shaft * 0.8)} ${beside(start, -2)}Z`
  );
}
