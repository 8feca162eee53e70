// Turns picks on the map into intents, and holds what has been chosen but not yet sent. It goes by the offers alone.

import { _ } from "../../../ui/words.js";
import { clamp } from "../map/geometry.js";

/** @import {ConquestIntent} from "../../../net/wire.js" */
/** @import {Modifiers} from "../map/board.js" */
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
  #hasEndedAttack = false;
  /** People at one device each keep their own way to attack. @type {Map<number | null, {dice: number, keep: number}>} */
  #settings = new Map();
  /** Armies that have been sent and not yet answered, so that quick taps do not ask for too many. */
  #placing = 0;

  /** @param {Scene} scene @param {(intent: ConquestIntent) => Promise<unknown>} act */
  constructor(scene, act) {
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
      this.cancel();
      this.#hasEndedAttack = false;
    }
    if (before.snapshot.prompt !== scene.snapshot.prompt || !(offers.occupy || offers.move)) this.march = null;
    if (offers.occupy && view.battle && !this.march) {
      const { least, most } = offers.occupy;
      const armies = clamp(most + 1 - this.settings.keep, least, most);
      const { source, target } = view.battle;
      this.march = { source, target, least, most, arrived: view.armies[target], armies };
    }
    if (offers.end_turn && !this.march) {
      if (this.target !== null && scene.owns(this.target) && this.#attacksFrom(this.target).length) {
        this.source = this.target;
      }
      if (!this.attack) this.target = null;
      if (!this.targets.length) this.source = null;
    }
  }

  get settings() {
    const settings = this.#settings.get(this.scene.seat) ?? { dice: 3, keep: 1 };
    this.#settings.set(this.scene.seat, settings);
    return settings;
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
    this.source = this.target = this.march = null;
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
    if (country === null) return this.cancel();
    if (offers.claim) return how.isBack ? undefined : void this.act({ type: "claim", country });
    if (offers.occupy) return this.step(country === this.march?.target ? 1 : country === this.march?.source ? -1 : 0);
    if (isPlacing(scene) || offers.capital) {
      if (!scene.owns(country)) return _("Choose one of your own countries.");
      if (offers.must_trade) return _("Trade cards first.");
      this.source = country;
      const armies = how.ctrlKey || how.metaKey ? Infinity : how.shiftKey ? WITH_SHIFT : 1;
      return offers.capital ? undefined : void this.place(how.isBack ? -armies : armies);
    }
    if (how.isBack || country === this.source) return this.cancel();
    return this.isMoving ? this.#pickForMove(country) : this.#pickForAttack(country);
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
    if (attack) this.act({ type: "attack", source: attack.source, target: attack.target, armies: this.dice });
  }

  blitz() {
    const { attack } = this;
    if (attack) this.act({ type: "blitz", source: attack.source, target: attack.target, down_to: this.settings.keep });
  }

  /** @param {number} armies more or fewer for the march */
  step(armies) {
    if (this.march) this.march.armies = clamp(this.march.armies + armies, this.march.least, this.march.most);
  }

  finishMarch() {
    if (!this.march) return;
    const { source, target, armies, arrived } = this.march;
    this.act(arrived ? { type: "occupy", armies } : { type: "move", source, target, armies });
  }

  /** @param {number | null} source */
  #attacksFrom(source) {
    return this.scene.offers.attack?.filter((offer) => offer.source === source) ?? [];
  }

  /** An enemy that the chosen country cannot reach is attacked from where the odds are best. @param {number} country */
  #pickForAttack(country) {
    const { scene } = this;
    if (scene.owns(country)) {
      if (!this.sources.includes(country)) return this.#whyNot(country);
      [this.source, this.target] = [country, null];
      return;
    }
    const offers = (scene.offers.attack ?? [])
      .filter(({ target }) => target === country)
      .sort((a, b) => b.odds - a.odds);
    const offer = offers.find(({ source }) => source === this.source) ?? offers.at(0);
    if (!offer) return _("None of your countries can attack {country}.", { country: scene.countryName(country) });
    [this.source, this.target] = [offer.source, country];
  }

  /** @param {number} country */
  #pickForMove(country) {
    const offer = this.scene.offers.move?.find(({ source }) => source === this.source);
    if (offer && this.targets.includes(country)) {
      const armies = this.march?.armies ?? offer.most;
      this.march = { source: offer.source, target: country, least: 1, most: offer.most, arrived: 0, armies };
    } else if (this.sources.includes(country)) [this.source, this.march] = [country, null];
    else return this.scene.owns(country) ? this.#whyNot(country) : _("Choose one of your own countries.");
  }

  /** @param {number} country */
  #whyNot(country) {
    const args = { country: this.scene.countryName(country) };
    if (this.scene.view.armies[country] === 1) return _("{country} has one army, and that must stay.", args);
    return this.isMoving
      ? _("{country} has no neighbour of yours.", args)
      : _("{country} has no enemy neighbour.", args);
  }
}

/** @param {Scene} scene */
export const isPlacing = ({ offers }) => Boolean(offers.place || offers.next_player || offers.must_trade);
