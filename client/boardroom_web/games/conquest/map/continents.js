// Each continent's label, with its bonus and its holder, and the card that counts one's countries there.

import { el } from "../../../ui/dom.js";
import { _ } from "../../../ui/words.js";
import { emblem } from "../owners.js";
import { boxAround, boxAt, clamp, contains, middleOf, overlap } from "./geometry.js";
import { widthOf } from "./names.js";

/** @import {Box, TakenBoxes} from "./geometry.js" */
/** @import {Scene} from "../model/scene.js" */
/** @import {GameMap} from "../../../net/wire.js" */

const HEIGHT = 22;
const MOST_EMBLEMS = 24;
const STEPS = [0, -24, 24].flatMap((x) => [0, -14, 14].map((y) => [x, y]));
const FAR_STEPS = [-72, -48, -24, 0, 24, 48, 72]
  .flatMap((x) => [-70, -56, -42, -28, -14, 0, 14, 28, 42, 56, 70].map((y) => [x, y]))
  .sort((a, b) => Math.hypot(...a) - Math.hypot(...b));

export class ContinentLabels {
  /** @type {(Box | undefined)[]} */
  boxes = [];
  /** @type {string[]} */
  #drawn = [];

  /** @param {GameMap} map @param {Box} extent */
  constructor(map, extent) {
    this.extent = extent;
    this.lands = map.countries.map(({ shape }) => ({ shape, box: boxAround(shape.flat()) }));
    this.members = map.continents.map(() => /** @type {number[]} */ ([]));
    map.countries.forEach((country, number) => this.members[country.continent].push(number));
    this.widths = map.continents.map(({ name }) => widthOf(name, 11) * 1.2 + name.length + 14);
    this.buttons = map.continents.map(({ colour }, continent) => {
      const button = el("button", { type: "button", class: "cq-continent", tabindex: -1 });
      button.dataset.continent = String(continent);
      button.style.setProperty("--continent", colour);
      return button;
    });
    this.element = el("div", {}, ...this.buttons);
  }

  /** @param {Scene} scene @param {number} scale @param {boolean} hasNames @param {TakenBoxes} taken */
  show(scene, scale, hasNames, taken) {
    scene.map.continents.forEach(({ name, bonus, label }, continent) => {
      const holder = scene.view.holders?.[continent] ?? -1;
      const short = 32 + (holder < 0 ? 0 : HEIGHT + 2);
      /** @type {(width: number, steps: number[][]) => Box[]} */
      const freePlaces = (width, steps) =>
        steps.map((step) => this.#boxNear(label, step, width, scale)).filter((each) => taken.isFree(each));
      /** @type {(width: number) => Box | undefined} */
      const place = (width) =>
        freePlaces(width, STEPS)[0] ??
        (hasNames ? freePlaces(width, FAR_STEPS).find((each) => this.#isAtSea(each, scale)) : undefined);
      const box = (hasNames && place(short + this.widths[continent])) || place(short);
      const button = this.buttons[continent];
      this.boxes[continent] = box;
      button.hidden = !box;
      if (!box) return;
      taken.take(box);
      const key = [Object.values(box), holder].join();
      if (key === this.#drawn[continent]) return;
      this.#drawn[continent] = key;
      [button.style.left, button.style.top] = middleOf(box).map((value) => `${Math.round(value)}px`);
      const description =
        holder < 0
          ? _("{continent}, bonus {bonus}", { continent: name, bonus })
          : _("{continent}, bonus {bonus}, held by {name}", { continent: name, bonus, name: scene.seats[holder].name });
      const words = box.right - box.left > short + 1 ? [el("span", {}, name)] : [];
      button.replaceChildren(
        ...(holder < 0 ? [] : [emblem(scene.lookOfSeat(holder))]),
        el("span", { class: "cq-pill", "aria-hidden": "true" }, ...words, el("b", {}, `+${bonus}`)),
        el("span", { class: "unseen" }, description),
      );
    });
  }

  /** @param {readonly number[]} label @param {number[]} step @param {number} width @param {number} scale */
  #boxNear(label, [dx, dy], width, scale) {
    const { left, top, right, bottom } = this.extent;
    const x = clamp(label[0] * scale + dx, left * scale + width / 2, right * scale - width / 2);
    return boxAt([x, clamp(label[1] * scale + dy, top * scale + 8, bottom * scale - 8)], width, HEIGHT);
  }

  /** @param {Box} box @param {number} scale */
  #isAtSea(box, scale) {
    const y = middleOf(box)[1] / scale;
    return [0, 0.25, 0.5, 0.75, 1].every((part) => {
      const x = (box.left + part * (box.right - box.left)) / scale;
      return !this.lands.some((land) => overlap(land.box, boxAt([x, y], 1, 1)) && contains(land.shape, [x, y]));
    });
  }

  /** @param {Scene} scene @param {number} continent */
  inPlay(scene, continent) {
    return this.members[continent].filter((country) => !scene.isClosed(country));
  }

  /** @param {Scene} scene @param {number} continent */
  card(scene, continent) {
    const { name, bonus } = scene.map.continents[continent];
    const members = this.inPlay(scene, continent);
    const own = members.filter((each) => scene.owns(each));
    const ofMates = members.filter((each) => scene.isFriendly(each) && !scene.owns(each));
    const others = members.filter((each) => !scene.isFriendly(each));
    const holder = scene.view.holders?.[continent] ?? -1;
    const missing = others.map((country) => scene.countryName(country));
    let advice = _("Whoever holds it all gets +{bonus}.", { bonus });
    if (holder === scene.seat) advice = _("It brings you +{bonus}.", { bonus });
    else if (holder >= 0) advice = _("It brings {name} +{bonus}.", { name: scene.seats[holder].name, bonus });
    else if (others.length && others.length < members.length && others.length <= 3)
      advice = _("Take {countries} for +{bonus}.", { countries: missing, bonus });
    const emblems = [...own, ...ofMates, ...others]
      .slice(0, MOST_EMBLEMS)
      .map((country) => emblem(scene.lookOf(country)));
    return [
      el("small", {}, name),
      ...(scene.seat === null
        ? []
        : [el("strong", {}, _("You hold {have} of {need}", { have: own.length, need: members.length }))]),
      el("div", {}, ...emblems),
      ...(ofMates.length ? [el("p", {}, _("Your team holds {have}.", { have: own.length + ofMates.length }))] : []),
      el("p", {}, advice),
    ];
  }
}
