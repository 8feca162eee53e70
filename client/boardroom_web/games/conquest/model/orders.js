// Turns picks on the map into intents, and holds what has been chosen but not yet sent. It goes by the offers alone.

import { recall, remember } from "../../../net/storage.js";
import { _ } from "../../../ui/words.js";
import { isTouchScreen } from "../layout.js";
import { clamp } from "../map/geometry.js";

/** @import {ConquestIntent} from "../../../net/wire.js" */
/** @import {Modifiers} from "../map/board.js" */
/** @import {Forecasts} from "./odds.js" */
/** @import {Scene} from "./scene.js" */
/**
 * Armies on their way. Nothing is sent until they are confirmed. `arrived` of them are in the target already.
 * @typedef {{source: number, target: number, least: number, most: number, arrived: number, armies: number}} March
 */

const WITH_SHIFT = 5;

export class Orders {
  /** The country that gets armies, becomes the capital, attacks or sends. @type {number | null} */
  source = null;
  /** @type {number | null} */
  target = null;
  /** @type {March | null} */
  march = null;
  /** The armies that an attack without dice will send. @type {March | null} */
  assault = null;
  /** The country under the mouse. @type {number | null} */
  pointed = null;
  /** The attack that follows once the armies have moved in. @type {{source: number, target: number, how: Modifiers} | null} */
  #next = null;
  #isByMouse = false;
  #hasEndedAttack = false;
  /** People at one device each keep their own way to attack. @type {Map<number | null, {dice: number, keep: number, isBlitz: boolean}>} */
  #settings = new Map();
  /** Armies that have been sent and not yet answered, so that quick taps do not ask for too many. */
  #placing = 0;

  /** @param {Scene} scene @param {(intent: ConquestIntent) => Promise<unknown>} act @param {Forecasts} forecasts */
  constructor(scene, act, forecasts) {
    this.forecasts = forecasts;
    this.scene = scene;
    this.act = act;
    this.follow(scene);
  }

  /** @param {Scene} scene */
  follow(scene) {
    const before = this.scene;
    this.scene = scene;
    const { view, offers } = scene;
    /** @type {(each: Scene) => string} */
    const partOf = (each) => [each.view.round, each.view.turn, Boolean(each.offers.capital), isPlacing(each)].join();
    if (partOf(before) !== partOf(scene) || scene.isPlayedFor || view.result) {
      // With a mouse, the attacks begin where the last armies were placed.
      const placedOn = this.#isByMouse && isPlacing(before) && offers.attack && !scene.isPlayedFor ? this.source : null;
      this.cancel();
      this.source = placedOn;
      this.#next = null;
      this.#hasEndedAttack = false;
    } else if (offers.moved && offers.moved !== before.offers.moved) this.cancel();
    if (before.snapshot.prompt !== scene.snapshot.prompt || !(offers.occupy || offers.move)) this.march = null;
    if (offers.occupy && view.battle && !this.march) {
      const { least, most } = offers.occupy;
      const armies = isTouchScreen() ? clamp(most + 1 - this.settings.keep, least, most) : most;
      const { source, target } = view.battle;
      this.march = { source, target, least, most, arrived: view.armies[target], armies };
    }
    if (offers.end_turn && !this.march) {
      if (this.target !== null && scene.owns(this.target) && this.#attacksFrom(this.target).length) {
        this.source = this.target;
      }
      if (!this.attack) this.target = null;
      if (!this.targets.length) this.source = null;
      this.#attackNext();
    }
    this.#prepareAssault(before.snapshot.prompt !== scene.snapshot.prompt);
  }

  get settings() {
    const settings = this.#settings.get(this.scene.seat) ?? {
      dice: recall("conquest.dice_a_roll") ?? 3,
      keep: recall("conquest.keep") ?? 1,
      isBlitz: recall("conquest.blitz") ?? true,
    };
    this.#settings.set(this.scene.seat, settings);
    return settings;
  }

  /** What a click on a target does: a blitz, or one roll with so many dice. @param {number | "blitz"} way */
  chooseWay(way) {
    if (way !== "blitz") this.settings.dice = way;
    if (isTouchScreen()) return;
    remember("conquest.blitz", (this.settings.isBlitz = way === "blitz"));
    remember("conquest.dice_a_roll", this.settings.dice);
  }

  /** @param {number} keep how many armies a blitz leaves at least */
  chooseLimit(keep) {
    this.settings.keep = keep;
    if (!isTouchScreen()) remember("conquest.keep", keep);
  }

  /** The armies whose number is being chosen. */
  get adjustable() {
    return this.march ?? this.assault;
  }

  /** The enemies that the armies can attack from the country that they are moving into. */
  get onwardTargets() {
    const { march, scene } = this;
    return march?.arrived && march.armies > 1 ? scene.enemiesOf(march.target) : [];
  }

  /** The attack that a click would make. */
  get aim() {
    const { pointed: target, march, source } = this;
    if (target === null || this.scene.isPlayedFor) return null;
    if (march) return this.onwardTargets.includes(target) ? { source: march.target, target } : null;
    return source !== null && !this.isMoving && this.targets.includes(target) ? { source, target } : null;
  }

  /** K32: a blitz counts only the armies above its limit. @param {number} source @param {number} target */
  outlook(source, target, isBlitz = true) {
    const { scene, march, assault } = this;
    const armies = march?.target === source ? march.armies : scene.view.armies[source];
    const kept = isBlitz && scene.hasDice ? this.settings.keep : 1;
    const attackers = assault?.target === target ? assault.armies : Math.max(0, armies - kept);
    return { attackers, isCertain: !scene.hasDice || !attackers, ...this.forecasts.of(scene, attackers, target) };
  }

  get isMoving() {
    return Boolean(this.scene.offers.end_turn) && (this.#hasEndedAttack || !this.scene.offers.attack);
  }

  set isMoving(isMoving) {
    this.cancel();
    this.#hasEndedAttack = isMoving;
  }

  /** The countries that can attack or, once the attacks have ended, send armies. */
  get sources() {
    const offers = this.isMoving ? this.scene.offers.move : this.scene.offers.attack;
    return [...new Set(offers?.map((offer) => offer.source))];
  }

  get targets() {
    if (this.isMoving) return this.scene.destinations(this.source);
    return this.#attacksFrom(this.source).map((offer) => offer.target);
  }

  get attack() {
    return this.#attacksFrom(this.source).find((offer) => offer.target === this.target);
  }

  get dice() {
    return Math.min(this.settings.dice, this.attack?.most ?? 1);
  }

  /** How many armies can be taken back from there. @param {number | null} country */
  addedTo(country) {
    return this.scene.offers.take_back?.find((offer) => offer.country === country)?.most ?? 0;
  }

  cancel() {
    if (this.march?.arrived && this.scene.offers.occupy) return;
    this.source = this.target = this.march = this.assault = null;
  }

  /**
   * Null is the sea. Returns advice, if the pick could not mean anything.
   * @param {number | null} country
   * @param {Modifiers} how
   * @returns {string | void}
   */
  pick(country, how) {
    const { scene } = this;
    const { offers } = scene;
    this.#isByMouse = how.by === "mouse";
    if (country === null) return this.cancel();
    if (scene.isClosed(country)) return _("{country} is closed, and left out of this game.", this.#named(country));
    if (offers.claim) return how.isBack ? undefined : void this.act({ type: "claim", country });
    if (offers.occupy) return this.#pickWhileMovingIn(country, how);
    if (isPlacing(scene) || offers.capital) {
      if (!(offers.capital ? scene.owns(country) : scene.isFriendly(country))) {
        return scene.mates.length && !offers.capital
          ? _("Choose one of your team’s countries.")
          : _("Choose one of your own countries.");
      }
      if (offers.must_trade) return _("Trade cards first.");
      this.source = country;
      const armies = how.ctrlKey || how.metaKey ? Infinity : how.shiftKey ? WITH_SHIFT : 1;
      return offers.capital ? undefined : void this.place(how.isBack ? -armies : armies);
    }
    if (how.isBack || (country === this.source && !this.#isByMouse)) return this.cancel();
    if (how.isDrop && scene.destinations(this.source).includes(country)) this.#hasEndedAttack = true;
    return this.isMoving ? this.#pickForMove(country) : this.#pickForAttack(country, how);
  }

  /** K18, K21: a drag chooses the country that it starts from. Returns whether it could. @param {number | null} country */
  grab(country) {
    const { offers, isPlayedFor } = this.scene;
    const canAttack = !this.isMoving && this.#attacksFrom(country).length > 0;
    if (isPlayedFor || !(canAttack || offers.move?.some(({ source }) => source === country))) return false;
    this.cancel();
    this.source = country;
    return true;
  }

  /** On the chosen country, as far as that is offered. Fewer than none takes back. @param {number} wanted */
  async place(wanted) {
    const country = this.source;
    const room = (this.scene.offers.place?.most ?? 0) - this.#placing;
    const armies = Math.min(Math.abs(wanted), wanted > 0 ? room : this.addedTo(country));
    if (country === null || armies <= 0) return false;
    if (wanted < 0) return Boolean(await this.act({ type: "take_back", country, armies }));
    this.#placing += armies;
    return Boolean(await this.act({ type: "place", country, armies }).finally(() => (this.#placing -= armies)));
  }

  roll() {
    const { attack } = this;
    const armies = this.assault?.armies ?? this.dice;
    if (attack) this.act({ type: "attack", source: attack.source, target: attack.target, armies });
  }

  blitz() {
    const { attack } = this;
    if (attack) this.act({ type: "blitz", source: attack.source, target: attack.target, down_to: this.settings.keep });
  }

  /** @param {number} armies more or fewer for the march or the assault */
  step(armies) {
    const { adjustable } = this;
    if (adjustable) adjustable.armies = clamp(adjustable.armies + armies, adjustable.least, adjustable.most);
  }

  finishMarch() {
    if (!this.march) return;
    const { source, target, armies, arrived } = this.march;
    return this.act(arrived ? { type: "occupy", armies } : { type: "move", source, target, armies });
  }

  /** @param {number | null} source */
  #attacksFrom(source) {
    return this.scene.offers.attack?.filter((offer) => offer.source === source) ?? [];
  }

  /** K21. A finger only changes the number. @param {number} country @param {Modifiers} how */
  #pickWhileMovingIn(country, how) {
    const { march } = this;
    if (!march) return;
    if (how.by === "touch" || how.isBack || !this.onwardTargets.includes(country)) {
      return this.step(country === march.target ? 1 : country === march.source ? -1 : 0);
    }
    if (this.#next) return;
    this.#next = { source: march.target, target: country, how };
    this.finishMarch()?.then((answer) => answer || (this.#next = null));
  }

  #attackNext() {
    const next = this.#next;
    this.#next = null;
    if (!next || !this.#attacksFrom(next.source).some(({ target }) => target === next.target)) return;
    [this.source, this.target] = [next.source, next.target];
    // The rest of the screen has yet to take the snapshot in.
    if (next.how.by === "mouse") queueMicrotask(() => this.#strike());
  }

  /** In the chosen way. Returns advice, if that cannot be done. */
  #strike() {
    const { scene, source, settings } = this;
    if (!scene.hasDice || !settings.isBlitz) return this.roll();
    if (source === null || scene.view.armies[source] > settings.keep) return this.blitz();
    return _("{country} has no armies above the blitz’s limit.", this.#named(source));
  }

  /** @param {boolean} isAfresh */
  #prepareAssault(isAfresh) {
    const { attack, assault } = this;
    if (!attack || this.scene.hasDice) this.assault = null;
    else if (isAfresh || assault?.source !== attack.source || assault.target !== attack.target) {
      const { source, target, most } = attack;
      this.assault = { source, target, least: 1, most, arrived: 0, armies: most };
    }
  }

  /**
   * A click on a target of the chosen country attacks it; without dice, the second click does. An enemy that the
   * chosen country cannot reach is only aimed at, from where the odds are best.
   * @param {number} country @param {Modifiers} how
   */
  #pickForAttack(country, how) {
    const { scene } = this;
    if (scene.owns(country)) {
      if (!this.sources.includes(country)) return this.#whyNot(country);
      [this.source, this.target, this.assault] = [country, null, null];
      return;
    }
    if (scene.isFriendly(country))
      return _("{country} is your team’s. Mates cannot attack each other.", this.#named(country));
    const offers = (scene.offers.attack ?? [])
      .filter(({ target }) => target === country)
      .sort((a, b) => b.odds - a.odds);
    const offer = offers.find(({ source }) => source === this.source) ?? offers.at(0);
    if (!offer) return _("None of your countries can attack {country}.", this.#named(country));
    const isMeant = offer.source === this.source && (scene.hasDice || country === this.target);
    [this.source, this.target] = [offer.source, country];
    this.#prepareAssault(false);
    if (how.by === "mouse" && isMeant) return this.#strike();
  }

  /** @param {number} country */
  #pickForMove(country) {
    const offer = this.scene.offers.move?.find(({ source }) => source === this.source);
    if (offer && this.targets.includes(country)) {
      const armies = this.march?.armies ?? offer.most;
      this.march = { source: offer.source, target: country, least: 1, most: offer.most, arrived: 0, armies };
    } else if (this.sources.includes(country)) [this.source, this.march] = [country, null];
    else if (this.scene.owns(country)) return this.#whyNot(country);
    else if (offer && this.scene.isFriendly(country))
      return _("These armies cannot reach {country}.", this.#named(country));
    else return _("Choose one of your own countries.");
  }

  /** @param {number} country */
  #named(country) {
    return { country: this.scene.countryName(country) };
  }

  /** @param {number} country */
  #whyNot(country) {
    const args = this.#named(country);
    if (this.scene.view.armies[country] === 1) return _("{country} has one army, and that must stay.", args);
    return this.isMoving
      ? _("{country} has no neighbour of yours.", args)
      : _("{country} has no enemy neighbour.", args);
  }
}

/** @param {Scene} scene */
export const isPlacing = ({ offers }) => Boolean(offers.place || offers.next_player || offers.must_trade);
