// Pointing at a country for the team or for everyone, and the marks of those who point.

import { isMuted } from "../../../screens/table/chat.js";
import { announce, button, el, fill } from "../../../ui/dom.js";
import { emblem, flagStyle } from "../../../ui/flags.js";
import { icon } from "../../../ui/icons.js";
import { keyOf } from "../../../ui/keys.js";
import { _ } from "../../../ui/words.js";
import { clamp } from "./geometry.js";

/** @import {Table} from "../../../net/table.js" */
/** @import {Pointed} from "../../../net/wire.js" */
/** @import {Board} from "./board.js" */

const MARK_MS = 5000;

/** G or a click with Alt points at once. After its button, the next choice of a country does. */
export class Pointing {
  /** For the notices over the map: what it waits for. */
  notices = el("div", { class: "banners" });
  #question = el("div", { class: "banner cq-pointing" });
  button = button(icon("target"), () => this.#wait(this.#isForTeam === null ? this.#hasTeam : null), {
    class: "square cq-point-button",
    "aria-label": _("Point at a country"),
    title: _("Point at a country. G does it at once."),
  });
  /** Null unless it waits for a country. @type {boolean | null} */
  #isForTeam = null;
  #held = { altKey: false, shiftKey: false };
  /** @type {Map<string, HTMLElement[]>} */
  #marks = new Map();

  /** @param {Table} table @param {Board} board @param {AbortSignal} signal */
  constructor(table, board, signal) {
    this.table = table;
    this.board = board;
    const stop = table.listen((update) => {
      if (update.type === "pointed") this.#show(update);
      else this.#follow();
    });
    this.#follow();
    signal.addEventListener("abort", stop);
    board.element.addEventListener("pointerdown", ({ altKey, shiftKey }) => (this.#held = { altKey, shiftKey }), true);
    addEventListener("keydown", (event) => this.#takeKey(event), { signal });
  }

  /** It is on offer if there is anybody to point for. */
  #follow() {
    const { snapshot, people, player } = this.table;
    const hasCompany = [...people, ...snapshot.seats].some((other) => other.player && other.player !== player);
    this.button.hidden = !(snapshot.offers?.point && hasCompany);
    if (this.button.hidden) this.#wait(null);
  }

  /** Returns whether that choice was for pointing. @param {number | null} country */
  take(country) {
    const { altKey, shiftKey } = this.#held;
    this.#held = { altKey: false, shiftKey: false };
    if (this.#isForTeam === null && (!altKey || this.button.hidden)) return false;
    if (country !== null) this.#point(country, shiftKey);
    return true;
  }

  get #hasTeam() {
    return Boolean(this.table.snapshot.offers?.say_to_team);
  }

  /** @param {number} place @param {boolean} isShifted */
  #point(place, isShifted) {
    this.table.ask("point", { place, team: this.#isForTeam ?? (this.#hasTeam && !isShifted) });
    this.#wait(null);
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    if (event.key === "Escape") this.#wait(null);
    if (keyOf(event) !== "G" || event.ctrlKey || event.metaKey || event.repeat || this.button.hidden) return;
    if (event.target instanceof Element && event.target.matches("textarea, input:not([type=range])")) return;
    const found = ["[data-country]:focus-visible", "[data-country]:hover"].map((it) =>
      this.board.element.querySelector(it),
    );
    const country = found.find(Boolean)?.getAttribute("data-country");
    if (country) this.#point(Number(country), event.shiftKey);
    else this.#wait(this.#hasTeam && !event.shiftKey);
  }

  /** @param {boolean | null} isForTeam */
  #wait(isForTeam) {
    this.#isForTeam = isForTeam;
    this.button.ariaPressed = String(isForTeam !== null);
    if (isForTeam === null) return this.#question.remove();
    const words = isForTeam ? _("Choose the country to show your team.") : _("Choose the country to show everyone.");
    const other = isForTeam ? _("Point for everyone") : _("Point for my team");
    const actions = [
      this.#hasTeam && button(other, () => this.#wait(!isForTeam), { class: "small", "data-key": "for whom" }),
      button(_("Cancel"), () => this.#wait(null), { class: "small" }),
    ];
    fill(this.#question, el("b", {}, words), el("div", { class: "actions" }, actions));
    if (!this.#question.isConnected) this.notices.prepend(this.#question);
    announce(words);
  }

  /** @param {Pointed} pointed */
  #show({ player, seat, place, team }) {
    const { map, viewport } = this.board;
    const [{ name, flag } = { name: "", flag: "" }, country] = [this.table.snapshot.seats[seat], map.countries[place]];
    if (!country || isMuted(player)) return;
    const about = { name, country: country.name };
    const words = team ? _("{name} points the team to {country}", about) : _("{name} points at {country}", about);
    const [left, top] = country.token.map((at, axis) => `${(100 * at) / map.size[axis]}%`);
    const style = { "--flag": flagStyle(flag).colour };
    const ring = el("div", { class: "cq-point", "aria-hidden": "true", style: { ...style, left, top } });
    // The camera is the player's own, so it moves only if they ask.
    const goThere = () => viewport.steerTo(viewport.camera.centredOn(country.token));
    const { camera } = viewport;
    const isInSight = camera.shows(country.token);
    /** @type {HTMLElement} */
    const label = isInSight
      ? el("div", { class: "cq-point-label" }, emblem(flag), words)
      : button([emblem(flag), words], () => (label.remove(), goThere()), { class: "small cq-point-label", style });
    const parts = [ring, label];
    this.#marks.get(player)?.forEach((part) => part.remove());
    this.#marks.set(player, parts);
    viewport.sheet.append(ring);
    (isInSight ? ring : this.board.element).append(label);
    // Above the ring, or for a country out of sight at the nearest edge, clear of the bars there.
    const [x, y] = camera.toScreen(country.token);
    const half = label.offsetWidth / 2 + 6;
    const at = [
      clamp(x, half, camera.width - half),
      isInSight ? y + (y < 70 ? 50 : -50) : clamp(y, 80, camera.height - 110),
    ];
    label.style.translate = isInSight ? `${at[0] - x}px ${at[1] - y}px` : `${at[0]}px ${at[1]}px`;
    setTimeout(() => parts.forEach((part) => part.remove()), MARK_MS);
    announce(words);
  }
}
