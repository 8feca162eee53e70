// Draws the board and its cubes in perspective. It needs no style sheet, since the join screen shows it too.
/** @import { Attributes } from "../../ui/dom.js" */
/** @import { Place, Point, Projection } from "./projection.js" */
import { svg } from "../../ui/dom.js";

/**
 * The opponent's cubes carry a dot, so that they can be told apart when yellow, and without colour.
 * @typedef {Place & {colour: keyof typeof PAINTS, hasDot: boolean}} Cube
 */

export const LETTERS = "abcd";
export const FOUR = [0, 1, 2, 3];
const EDGE = 0.6;
const MIDDLE = 1.5;
const BOARD_HALF = 2.46;
const THICKNESS = 0.22;
const LABELS_AT = 2.18;
/** In full light, and in the shade. */
const PAINTS = { white: ["#F4F1E8", "#2F3E60"], red: ["#D8453E", "#45101C"], yellow: ["#FFD23F", "#9C5400"] };
/** @type {Point[]} */
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
/**
 * The way that each side faces. A side runs from its corner in CORNERS to the next.
 * @type {Point[]}
 */
const NORMALS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** @param {{column: number, row: number}} place */
export function pileName({ column, row }) {
  return `${LETTERS[column]}${row + 1}`;
}

/**
 * @param {Projection} view
 * @param {Place} place A level may be a fraction: 0 is on the board, and 0.5 the middle of the lowest cube.
 */
export function pointOf(view, { column, row, level }) {
  return view.at(column - MIDDLE, row - MIDDLE, level * EDGE);
}

/**
 * @param {Point[]} points
 * @param {Attributes} attributes
 */
export function polygon(points, attributes) {
  return svg("polygon", { points: points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" "), ...attributes });
}

/**
 * The outline of the square on which a pile stands.
 * @param {Projection} view
 * @param {{column: number, row: number}} place
 */
function footOf(view, { column, row }) {
  return roundedSquare(0.41, 0.09).map(([x, y]) => view.at(x + column - MIDDLE, y + row - MIDDLE, 0));
}

/**
 * The faces that are turned to the viewer. The top comes last.
 * @param {Projection} view
 * @param {Place} place
 */
export function facesOf(view, { column, row, level }) {
  const [x, y, half] = [column - MIDDLE, row - MIDDLE, EDGE / 2 - 0.006];
  const [low, high] = [-half, half].map((z) =>
    CORNERS.map(([a, b]) => view.at(x + a * half, y + b * half, (level + 0.5) * EDGE + z)),
  );
  const sides = NORMALS.flatMap(([a, b], side) => {
    const [[right, away], next] = [view.turned(a, b), (side + 1) % 4];
    const corners = [low[side], low[next], high[next], high[side]];
    return (view.eye.x - x) * a + (view.eye.y - y) * b > half
      ? [{ light: 0.73 - 0.15 * right - 0.13 * away, corners }]
      : [];
  });
  return [...sides, { light: 1, corners: high }];
}

/**
 * Whatever belongs to a pile has its name in `data-pile`.
 * @param {Projection} view
 * @param {Cube[]} cubes One that is falling has a fraction for its level.
 */
export function drawSolid(view, cubes) {
  // On a grid, a pile can hide only those that are at least as far away along both axes.
  const distance = (/** @type {Cube} */ { column, row }) =>
    Math.abs(column - MIDDLE - view.eye.x) + Math.abs(row - MIDDLE - view.eye.y);
  const inOrder = [...cubes].sort((a, b) => distance(b) - distance(a) || a.level - b.level);
  return svg(
    "g",
    { "stroke-linejoin": "round" },
    drawBoard(view),
    drawShadows(view, cubes),
    drawLabels(view),
    inOrder.map((cube) => drawCube(view, cube)),
  );
}

/** @param {Projection} view */
function drawBoard(view) {
  const outline = roundedSquare(BOARD_HALF, 0.3);
  const [top, bottom, floor] = [0, -THICKNESS, -0.6].map((z) => outline.map(([x, y]) => view.at(x, y, z)));
  const walls = top.map((start, index) => {
    const next = (index + 1) % top.length;
    const [across, down] = [top[next][0] - start[0], top[next][1] - start[1]];
    const fill = mixed("#182940", "#2B4465", (across / Math.hypot(across, down)) * (down > 0 ? 1 : 0.6));
    return across > 0 && polygon([start, top[next], bottom[next], bottom[index]], { fill, stroke: fill });
  });
  const piles = FOUR.flatMap((row) =>
    FOUR.map((column) => {
      // It takes the taps on the gaps round it, and on the rim beside it.
      const reach = (/** @type {number} */ line, /** @type {number} */ way) =>
        line + way < 0 || line + way > 3 ? way * BOARD_HALF : line - MIDDLE + way / 2;
      const area = CORNERS.map(([a, b]) => view.at(reach(column, a), reach(row, b), 0));
      return svg(
        "g",
        { "data-pile": pileName({ column, row }) },
        polygon(area, { fill: "transparent" }),
        polygon(footOf(view, { column, row }), {
          class: "cubes-foot",
          fill: "#2C4260",
          stroke: "#4A6890",
          "stroke-width": 1.2,
        }),
      );
    }),
  );
  return [
    blur("cubes-far", 16),
    polygon(floor, { fill: "#03070D", opacity: 0.5, filter: "url(#cubes-far)" }),
    ...walls,
    polygon(top, { fill: "#3A5474", stroke: "#6488B4", "stroke-width": 1.5 }),
    ...piles,
  ];
}

/**
 * The light stays with the viewer while the board turns.
 * @param {Projection} view
 * @param {Cube[]} cubes
 */
function drawShadows(view, cubes) {
  const shadows = cubes.map(({ column, row, level }) => {
    const foot = CORNERS.map(([a, b]) => view.at(column - MIDDLE + a * 0.32, row - MIDDLE + b * 0.32, 0));
    const reach = 7 + 10 * level;
    return polygon(
      foot.map(([x, y]) => [x + reach, y - 0.15 * reach]),
      { opacity: 0.55 / (1 + level) },
    );
  });
  const attributes = { fill: "#050B14", filter: "url(#cubes-near)", "pointer-events": "none" };
  return [blur("cubes-near", 5), svg("g", attributes, shadows)];
}

/** @param {Projection} view */
function drawLabels(view) {
  // Each kind goes on whichever of its two edges is nearer.
  const [front, side] = [view.eye.y, view.eye.x].map((eye) => (eye > 0 ? LABELS_AT : -LABELS_AT));
  const label = (/** @type {string} */ text, /** @type {Point} */ [x, y]) => svg("text", { x, y, dy: "0.35em" }, text);
  return svg(
    "g",
    {
      class: "cubes-labels",
      fill: "#D3DEEC",
      "font-size": 22,
      "font-weight": 600,
      "text-anchor": "middle",
      "pointer-events": "none",
    },
    FOUR.map((column) => label(LETTERS[column], view.at(column - MIDDLE, front, 0))),
    FOUR.map((row) => label(`${row + 1}`, view.at(side, row - MIDDLE, 0))),
  );
}

/**
 * @param {Projection} view
 * @param {Cube} cube
 */
function drawCube(view, cube) {
  const [lit, shade] = PAINTS[cube.colour];
  const parts = facesOf(view, cube).flatMap(({ light, corners }) => {
    const [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] = corners;
    const [x, y] = [(x0 + x1 + x2 + x3) / 4, (y0 + y1 + y2 + y3) / 4];
    const along = [(x1 + x2) / 2 - x, (y1 + y2) / 2 - y, (x2 + x3) / 2 - x, (y2 + y3) / 2 - y];
    const fill = mixed(shade, lit, light);
    const inner = corners.map(([a, b]) => /** @type {Point} */ ([x + (a - x) * 0.89, y + (b - y) * 0.89]));
    const dot = { r: 0.3, fill: mixed(fill, "#5A1010", 0.42), transform: `matrix(${[...along, x, y].join(" ")})` };
    return [
      polygon(corners, {
        fill: mixed(fill, "#FFFFFF", 0.3 * light),
        stroke: mixed(fill, "#16233A", 0.5),
        "stroke-width": 0.7,
      }),
      polygon(inner, { fill }),
      cube.hasDot && svg("circle", dot),
    ];
  });
  // A tap that is meant for the pile behind goes through a falling cube.
  const through = !Number.isInteger(cube.level) && "none";
  return svg("g", { "data-pile": pileName(cube), "data-colour": cube.colour, "pointer-events": through }, parts);
}

/**
 * @param {string} id
 * @param {number} stdDeviation
 */
function blur(id, stdDeviation) {
  return svg(
    "filter",
    { id, x: -0.3, y: -0.4, width: 1.6, height: 1.8, "color-interpolation-filters": "sRGB" },
    svg("feGaussianBlur", { stdDeviation }),
  );
}

/**
 * @param {number} half
 * @param {number} radius
 * @returns {Point[]}
 */
function roundedSquare(half, radius) {
  return CORNERS.flatMap(([a, b], corner) =>
    [0, 1, 2, 3, 4, 5].map((step) => {
      const angle = Math.PI + ((corner + step / 5) * Math.PI) / 2;
      return /** @type {Point} */ ([
        a * (half - radius) + radius * Math.cos(angle),
        b * (half - radius) + radius * Math.sin(angle),
      ]);
    }),
  );
}

/**
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
function mixed(from, to, share) {
  const channels = [1, 3, 5].map((at) => {
    const [a, b] = [from, to].map((colour) => parseInt(colour.slice(at, at + 2), 16));
    return Math.round(a + (b - a) * Math.min(1, Math.max(0, share)))
      .toString(16)
      .padStart(2, "0");
  });
  return `#${channels.join("")}`;
}
