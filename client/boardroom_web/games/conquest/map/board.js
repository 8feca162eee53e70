// The map on the screen: puts its layers together, frames the action, and says which country was picked.

import { el, svg } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { _ } from "../../../ui/words.js";
import { Camera } from "./camera.js";
import { placeBeside } from "./card_place.js";
import { ContinentLabels } from "./continents.js";
import { drawMap } from "./drawing.js";
import { edgeChips } from "./edge_chips.js";
import { boxAt, distance, extentOf, middleOf, spacingOf } from "./geometry.js";
import { ZOOM_STEP, takeMapKey } from "./keys.js";
import { Land } from "./land.js";
import { Names } from "./names.js";
import { Overview } from "./overview.js";
import { Tokens } from "./tokens.js";
import { Viewport } from "./viewport.js";

/** @import {Box, Point} from "./geometry.js" */
/** @import {Marks} from "./marks.js" */
/** @import {Scene} from "../model/scene.js" */
/** @import {Layout} from "../layout.js" */
/** @typedef {{isBack?: boolean, shiftKey?: boolean, ctrlKey?: boolean, metaKey?: boolean, by?: Device, isDrop?: boolean}} Modifiers */
/** @typedef {"mouse" | "touch" | "keys"} Device */

const REACH = 22;

export class Board {
  /** @type {Layout} */
  layout = "portrait";
  /** What floats over the map, which chips keep clear of. @type {Element[]} */
  floating = [];
  /** Told where the tokens are on the screen, whenever the map has come to rest. @type {(tokens: Box[]) => void} */
  onRest = () => {};
  /** Told which country the mouse is on. @type {(country: number | null) => void} */
  onPoint = () => {};
  /** A drag begins there. Says whether it carries armies, and not the map. @type {(country: number | null) => boolean} */
  grab = () => false;
  /** @type {number | null} */
  #continent = null;
  /** @type {Marks["frame"]} */
  #framed = { key: "", countries: [], isOwn: false };
  #hasFramed = false;
  #shown = "";
  arrow = svg("svg", { class: "cq-arrow", "aria-hidden": "true" });
  burst = el("div", { class: "cq-burst", hidden: true });
  #card = el("div", { class: "cq-continent-card", role: "status", hidden: true });
  #odds = el("div", { class: "cq-odds-card", "aria-hidden": "true", hidden: true });
  #chips = el("div", { "aria-hidden": "true" });

  /** @param {Scene} scene @param {Marks} marks @param {(country: number | null, how: Modifiers) => void} pick */
  constructor(scene, marks, pick) {
    this.scene = scene;
    this.marks = marks;
    this.pick = pick;
    const map = (this.map = scene.map);
    this.spacing = spacingOf(map);
    this.extent = extentOf(map, this.spacing);
    this.land = new Land(map, this.spacing);
    this.tokens = new Tokens(map.countries.length);
    this.names = new Names(map);
    this.continents = new ContinentLabels(map, this.extent);
    const camera = new Camera(this.extent, this.spacing);
    const viewport = (this.viewport = new Viewport(map.size, camera, {
      layOut: () => this.draw(),
      move: () => this.#follow(),
      rest: () => this.#placeFloating(),
      resize: () => this.#frame(),
      tap: (at, event, isTouch) => this.#tap(at, event, isTouch),
      grab: (at) => this.grab(numberOf(this.#elementsAt(at)[0], "country")),
      drop: (at) => this.pick(numberOf(this.#elementsAt(at)[0], "country"), { by: "mouse", isDrop: true }),
    }));
    this.overview = new Overview(map.size, this.land.rough, (point) => viewport.steerTo(camera.centredOn(point)));
    const layers = [this.land.element, this.burst, this.arrow, this.names.element, this.tokens.element];
    viewport.sheet.append(...layers, this.continents.element);
    /** @type {(name: "plus" | "minus" | "fit", label: string, onclick: () => void) => HTMLElement} */
    const tool = (name, label, onclick) => el("button", { type: "button", "aria-label": label, onclick }, icon(name));
    this.tools = el(
      "div",
      { class: "cq-zoom" },
      tool("plus", _("Zoom in"), () => viewport.zoom(ZOOM_STEP)),
      tool("minus", _("Zoom out"), () => viewport.zoom(1 / ZOOM_STEP)),
      tool("fit", _("Fit the map"), () => viewport.steerTo(camera.fitted())),
    );
    const keys = _("Arrows go from country to country, and N to the next that you can choose. Enter chooses it.");
    this.element = el(
      "div",
      { class: "cq-board", role: "group", "aria-label": map.name, "aria-describedby": "cq-keys" },
      viewport.element,
      this.overview.element,
      this.#chips,
      this.#card,
      this.#odds,
      this.tools,
      el("p", { id: "cq-keys" }, keys),
    );
    this.#listen();
  }

  /** @param {Scene} scene @param {Marks} marks @param {Layout} layout */
  show(scene, marks, layout) {
    const key = JSON.stringify([marks, layout], (name, value) =>
      value instanceof Set || value instanceof Map ? [...value] : value,
    );
    const isSame = scene === this.scene && key === this.#shown;
    this.#shown = key;
    Object.assign(this, { scene, marks, layout });
    if (isSame) return;
    const isNew = marks.frame.countries.length > 0 && marks.frame.key !== this.#framed.key;
    if (isNew) this.#framed = marks.frame;
    if (isNew && marks.frame.isOwn) this.viewport.isMovedByHand = false;
    if (!this.viewport.scale) return;
    this.draw();
    if (isNew) this.#frame();
    if (!this.viewport.isMoving) this.#placeFloating();
  }

  /** For a control that comes late. The next `show` moves the chips from under it. @param {HTMLElement} control */
  keepClearOf(control) {
    this.floating.push(control);
    this.#shown = "";
  }

  /** @param {number} country */
  focus(country) {
    this.tokens.buttons[country].focus({ preventScroll: true });
  }

  #listen() {
    const { element: surface, camera } = this.viewport;
    surface.addEventListener("click", (event) => {
      // Keys and screen readers click without a pointer.
      if (!event.detail) this.#choose(event.target, event, "keys");
    });
    // A click must not take the focus, or the arrows would stop scrolling.
    surface.addEventListener("mousedown", (event) => event.preventDefault());
    surface.addEventListener("pointerover", ({ target, pointerType }) => {
      if (pointerType === "mouse") this.onPoint(numberOf(target, "country"));
    });
    surface.addEventListener("pointerleave", () => this.onPoint(null));
    surface.addEventListener("keydown", (event) => {
      const country = numberOf(event.target, "country");
      // Digits are left to the screen, where they may be a number of armies.
      if (country === null || event.key === "0") return;
      if (event.key === "Backspace" || event.key === "Delete") this.pick(country, { isBack: true });
      else if (!takeMapKey(this, country, event)) return;
      event.preventDefault();
    });
    surface.addEventListener("focusin", ({ target }) => {
      const country = numberOf(target, "country");
      if (country === null) return;
      this.tokens.setTabStop(country);
      const { token } = this.map.countries[country];
      const isByKey = this.tokens.buttons[country].matches(":focus-visible");
      if (isByKey && !camera.shows(token, 24)) this.viewport.steerTo(camera.centredOn(token));
    });
    for (const type of /** @type {const} */ (["pointerover", "pointerout"])) {
      this.continents.element.addEventListener(type, ({ target, pointerType }) => {
        if (pointerType === "mouse") this.#showContinent(type === "pointerover" ? numberOf(target, "continent") : null);
      });
    }
  }

  /** @param {EventTarget | null} target @param {MouseEvent} event @param {Device} by */
  #choose(target, event, by, country = numberOf(target, "country")) {
    const [continent, wasOpen] = [numberOf(target, "continent"), this.#continent !== null];
    this.#showContinent(continent);
    if (continent !== null || (wasOpen && country === null)) return;
    const { shiftKey, ctrlKey, metaKey } = event;
    this.pick(country, { isBack: event.type === "contextmenu", shiftKey, ctrlKey, metaKey, by });
  }

  /** The topmost first. @param {Point} at @returns {Element[]} */
  #elementsAt([x, y]) {
    const corner = this.viewport.element.getBoundingClientRect();
    return document.elementsFromPoint(x + corner.left, y + corner.top);
  }

  /** @param {Point} at @param {MouseEvent} event @param {boolean} isTouch */
  #tap(at, event, isTouch) {
    const { camera, scale } = this.viewport;
    const [top, ...below] = this.#elementsAt(at);
    // A continent's label is larger to a finger than it looks. That margin gives way to land that can be chosen.
    const isInMargin = top?.matches(".cq-continent");
    const target = (isInMargin && below.find((each) => this.marks.legal.has(numberOf(each, "country") ?? -1))) || top;
    const under = numberOf(target, "country");
    const near = [...this.marks.legal].filter((country) => {
      const [x, y] = middleOf(this.tokens.boxes[country]);
      return distance(camera.toScreen([x / scale, y / scale]), at) <= REACH;
    });
    const isTooFine = isTouch && this.spacing * scale < REACH;
    if (near.length > 1 && (under === null || isTooFine)) this.viewport.zoom(2.5, at);
    else this.#choose(target, event, isTouch ? "touch" : "mouse", under ?? near[0] ?? null);
  }

  /** @param {number | null} continent */
  #showContinent(continent) {
    if (continent === this.#continent) return;
    this.#continent = continent;
    this.draw();
    this.#placeFloating();
  }

  #frame() {
    const { viewport } = this;
    const points = this.#framed.countries.map((country) => this.map.countries[country].token);
    if (!points.length || viewport.isMovedByHand) return;
    if (!this.#framed.isOwn && this.#hasFramed && points.every((point) => viewport.camera.shows(point, 30))) return;
    viewport.flyTo(viewport.camera.framing(points), this.#hasFramed ? undefined : true);
    this.#hasFramed = true;
  }

  draw() {
    drawMap(this, this.#continent);
  }

  #follow() {
    this.overview.follow(this.viewport.camera);
    if (this.#chips.firstChild) this.#chips.replaceChildren();
    for (const card of [this.#card, this.#odds]) if (!card.hidden) card.hidden = true;
  }

  #placeFloating() {
    const { camera } = this.viewport;
    const { x, y } = camera.shot;
    /** @type {(box: Box, dx: number, dy: number) => Box} */
    const shifted = (box, dx, dy) => ({
      left: box.left + dx,
      top: box.top + dy,
      right: box.right + dx,
      bottom: box.bottom + dy,
    });
    const label = this.#continent === null ? undefined : this.continents.boxes[this.#continent];
    const tokens = this.tokens.boxes.map((box) => shifted(box, x, y));
    this.#card.hidden = !label;
    if (label && this.#continent !== null) {
      this.#card.replaceChildren(...this.continents.card(this.scene, this.#continent));
      const members = this.continents.members[this.#continent].map((country) => tokens[country]);
      placeBeside(this.#card, shifted(label, x, y), members, camera);
    }
    const { odds, outlined } = this.marks;
    this.#odds.hidden = !odds;
    if (odds) {
      this.#odds.replaceChildren(el("strong", {}, odds.title), ...odds.lines.map((line) => el("p", {}, line)));
      const [source, target] = [odds.source, odds.target].map((country) => boxAt(middleOf(tokens[country]), 70, 64));
      placeBeside(this.#odds, target, [source, source, source, ...outlined.map((country) => tokens[country])], camera);
    }
    this.#chips.replaceChildren();
    const corner = this.element.getBoundingClientRect();
    this.onRest(this.tokens.boxes.map((box) => shifted(box, x + corner.left, y + corner.top)));
    if (camera.isFitted) return;
    const obstacles = [
      ...[this.overview.element, this.tools, ...this.floating].map((each) =>
        shifted(each.getBoundingClientRect(), -corner.left, -corner.top),
      ),
      ...[...this.tokens.boxes, ...this.continents.boxes].flatMap((box) => (box ? [shifted(box, x, y)] : [])),
    ];
    const countries = this.marks.signposted((country) => camera.shows(this.map.countries[country].token));
    const chips = edgeChips(this.scene, countries, camera, obstacles, (country) => {
      if (this.marks.legal.has(country)) this.pick(country, {});
      else this.viewport.steerTo(camera.centredOn(this.map.countries[country].token));
    });
    this.#chips.append(...chips);
  }
}

/** @param {EventTarget | null} target @param {"country" | "continent"} what */
function numberOf(target, what) {
  const number = target instanceof Element ? target.closest(`[data-${what}]`)?.getAttribute(`data-${what}`) : null;
  return number ? Number(number) : null;
}
