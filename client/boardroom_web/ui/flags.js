// The seats' colours and emblems.
import { svg } from "./dom.js";
import { _, pgettext } from "./words.js";

/** `emblem` is a path round the point (17, 13), about 15 wide. */
export const FLAGS = {
  star: {
    colour: "#86BFF8",
    land: "#80AEE0",
    emblem: "M17 5.5l2.2 5 5.4.5-4.1 3.6 1.2 5.3-4.7-2.8-4.7 2.8 1.2-5.3L9.4 11l5.4-.5Z",
  },
  disc: { colour: "#F4C04E", land: "#E0B85E", emblem: "M11.2 13a5.8 5.8 0 1 0 11.6 0a5.8 5.8 0 1 0-11.6 0Z" },
  peak: { colour: "#2FA797", land: "#48A094", emblem: "M17 6l7.2 13H9.8Z" },
  cross: { colour: "#D9633F", land: "#C96E4E", emblem: "M14.8 6.5h4.4v4.3h4.3v4.4h-4.3v4.3h-4.4v-4.3h-4.3v-4.4h4.3Z" },
  diamond: { colour: "#8B6FE8", land: "#9580DC", emblem: "M17 5.5l7 7.5-7 7.5-7-7.5Z" },
  bars: { colour: "#F1ECE0", land: "#C9C3B4", emblem: "M10 7.5h14v4H10ZM10 14.5h14v4H10Z" },
  moon: { colour: "#C6F08C", land: "#C2E89E", emblem: "M19.5 6.2A7 7 0 1 0 23.5 17A6.2 6.2 0 0 1 19.5 6.2Z" },
  tower: {
    colour: "#DE72C6",
    land: "#9C4690",
    emblem: "M11 6.5h3v2.5h1.5V6.5h3V9H20V6.5h3V12l-1.5 1v6.5h-9V13L11 12Z",
  },
};
const INK = "#0B1420";

/** @param {string | undefined} name */
export function flagStyle(name = "") {
  return Object.hasOwn(FLAGS, name) ? FLAGS[/** @type {keyof FLAGS} */ (name)] : FLAGS.bars;
}

/** @returns {Record<string, string>} */
export function flagNames() {
  return {
    star: pgettext("flag", "Star"),
    disc: pgettext("flag", "Disc"),
    peak: pgettext("flag", "Peak"),
    cross: pgettext("flag", "Cross"),
    diamond: pgettext("flag", "Diamond"),
    bars: pgettext("flag", "Bars"),
    moon: pgettext("flag", "Moon"),
    tower: pgettext("flag", "Tower"),
  };
}

/**
 * The emblem on a disc of the seat's colour.
 * @param {string | undefined} name
 */
export function emblem(name) {
  const style = flagStyle(name);
  return svg(
    "svg",
    { class: "emblem", viewBox: "5 1 24 24", "aria-hidden": "true" },
    svg("circle", { cx: 17, cy: 13, r: 12, fill: style.colour }),
    svg("path", { d: style.emblem, fill: INK }),
  );
}

/**
 * The flag on its pole. Without a name it is an outline.
 * @param {string | undefined} name
 */
export function flag(name) {
  const style = flagStyle(name);
  const cloth = name ? { fill: style.colour } : { fill: "none", stroke: "#64778E", "stroke-dasharray": "3 2.5" };
  return svg(
    "svg",
    { class: "flag", viewBox: "0 0 34 44", "aria-hidden": "true" },
    svg("path", { d: "M4 3q7-2 13 0t14 0v20q-7 2-14 0t-13 0Z", ...cloth }),
    name && svg("path", { d: style.emblem, transform: "translate(1 0)", fill: INK }),
    svg("path", {
      d: "M3.5 2.5V41.5",
      stroke: name ? "#FBF6EA" : "#64778E",
      "stroke-width": 1.7,
      "stroke-linecap": "round",
    }),
  );
}

/**
 * The server stores a bot's name in English. It numbers one whose name a person has taken, and that one stays.
 * @param {import("../net/wire.js").Seat} seat
 */
export function seatName({ name = "", player, level, flag = "" }) {
  /** @type {Record<string, string>} */
  const names = {
    star: _("Sky Bot"),
    disc: _("Amber Bot"),
    peak: _("Teal Bot"),
    cross: _("Rust Bot"),
    diamond: _("Violet Bot"),
    bars: _("Ivory Bot"),
    moon: _("Lime Bot"),
    tower: _("Plum Bot"),
  };
  return (!player && level && /\D$/.test(name) && names[flag]) || name;
}
