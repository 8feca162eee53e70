// Brings every layer of the map up to date, for the scale at which it is laid out.

import { recall } from "../../../net/storage.js";
import { FOG, isLight, mix } from "../owners.js";
import { arrowPaths } from "./arrow.js";
import { TakenBoxes, boxAt, clamp, middleOf } from "./geometry.js";

const NAMES_FROM_GAP = { phone: 46, desktop: 36 };
// K15: where every country has its figures on a desktop.
const FIGURES = { mostCountries: 60, fromGap: 64, zoomedGap: 100 };
const DIM = "#171C36";

/** @param {import("./board.js").Board} board @param {number | null} continent the one that is pointed at */
export function drawMap(board, continent) {
  const { scene, marks, layout, map } = board;
  const { scale, camera } = board.viewport;
  const gap = board.spacing * scale;
  const asked = continent === null ? marks.highlighted : board.continents.inPlay(scene, continent);
  const pointed = asked.length ? asked : null;
  const glowing = pointed ?? marks.chosen;
  const lit = new Set([...glowing, ...(pointed ? [] : marks.outlined)]);
  const dimming = pointed || layout !== "portrait" ? 0.22 : 0.48;
  const isDim = map.countries.map(
    (unused, n) => !lit.has(n) && Boolean(pointed ?? (marks.bright && !marks.bright.has(n))),
  );
  const looks = map.countries.map((unused, country) => scene.lookOf(country));
  const fills = looks.map(({ land, colour }, country) =>
    lit.has(country) && looks[country] !== FOG
      ? mix(colour, "#FFFFFF", 0.16)
      : mix(land, DIM, isDim[country] && looks[country] !== FOG ? dimming : 0),
  );
  board.land.setPen(clamp(gap / 66, 0.42, 1.2) / scale);
  board.land.paint(fills, pointed ? [] : marks.outlined, glowing, marks.lost);
  board.land.setPatterns(looks.map((look) => look.pattern));
  board.overview.paint(looks.map((look) => look.land));

  const taken = new TakenBoxes();
  const isFitted = scale < camera.fittedScale * 1.02;
  const isPlain = map.countries.length > FIGURES.mostCountries || recall("conquest.plain_tokens");
  const allHaveFigures =
    layout === "desktop" && (isPlain ? !isFitted && gap >= FIGURES.zoomedGap : gap >= FIGURES.fromGap);
  board.tokens.show(scene, marks, { scale, gap, layout, isFitted, allHaveFigures }, taken);
  const { boxes } = board.tokens;
  const hasNames =
    gap >= (layout === "desktop" ? NAMES_FROM_GAP.desktop : NAMES_FROM_GAP.phone) &&
    !(layout === "landscape" && isFitted && camera.isRoomy);
  /** @type {(country: number, size: number) => void} */
  const name = (country, size) => {
    const isOnLight =
      isLight(lit.has(country) ? fills[country] : looks[country].land) && !(isDim[country] && dimming > 0.3);
    const how = { token: boxes[country], scale, size, isLight: isOnLight, isFaint: scene.isClosed(country) };
    board.names.show(country, size ? how : null, taken);
  };
  for (const country of marks.chosen) name(country, hasNames ? 14 : 12);
  for (const country of marks.chosen) taken.take(boxAt([middleOf(boxes[country])[0], boxes[country].top - 18], 70, 36));
  board.continents.show(scene, scale, hasNames, taken);
  for (const country of map.countries.keys()) {
    if (!marks.chosen.includes(country))
      name(country, hasNames || pointed?.includes(country) ? (gap > 80 ? 12 : 11) : 0);
  }
  board.arrow.replaceChildren(...(marks.arrow ? arrowPaths(map, marks.arrow, boxes, scale) : []));
  board.burst.hidden = marks.conquered === null;
  if (marks.conquered !== null) {
    [board.burst.style.left, board.burst.style.top] = middleOf(boxes[marks.conquered]).map((value) => `${value}px`);
    board.burst.style.fontSize = `${Math.min(100, gap)}px`;
  }
  if (!board.tokens.element.contains(document.activeElement)) {
    board.tokens.setTabStop(marks.chosen[0] ?? marks.frame.countries[0] ?? 0);
  }
}
