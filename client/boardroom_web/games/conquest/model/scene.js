// The latest snapshot with its map, and the names and looks that the parts of the screen ask for.

import { flagStyle } from "../../../ui/flags.js";
import { _, pgettext } from "../../../ui/words.js";
import { CLOSED, CLOSED_LOOK, FOG, NEUTRAL, NEUTRAL_LOOK, UNCLAIMED, UNSEEN } from "../owners.js";

/** @import {ConquestEvent, ConquestView, GameMap, Snapshot} from "../../../net/wire.js" */
/** @import {Look} from "../owners.js" */

export class Scene {
  /**
   * @param {Snapshot} snapshot
   * @param {GameMap} map
   * @param {string} player
   * @param {number | null} [shownSeat] While none of this device's seats is awaited, it stays with this one.
   */
  constructor(snapshot, map, player, shownSeat = null) {
    const isAwaited = snapshot.seat === null || snapshot.waiting_on.includes(snapshot.seat);
    const shown = (!isAwaited && snapshot.views.find(({ seat }) => seat === shownSeat)) || snapshot;
    this.snapshot = snapshot;
    this.map = map;
    this.seats = snapshot.seats;
    this.seat = shown.seat;
    this.view = /** @type {ConquestView} */ (shown.view);
    this.events = /** @type {ConquestEvent[]} */ (shown.events);
    this.rules = this.view.rules ?? {};
    this.offers = this.view.offers;
    this.ownViews = (snapshot.seat === null ? [] : [snapshot, ...snapshot.views]).map(
      (each) => /** @type {ConquestView} */ (each.view),
    );
    this.heldSeats = [...this.seats.keys()].filter((seat) => this.seats[seat].player === player);
    this.sharesScreen = this.heldSeats.length > 1;
    this.isPlayedFor = this.seat !== null && Boolean(this.seats[this.seat].stand_in);
    this.isUp = this.seat !== null && snapshot.waiting_on.includes(this.seat) && !this.isPlayedFor;
    this.hasCards = (this.rules.cards ?? "none") !== "none";
    this.hasDice = this.rules.luck !== "none";
    this.movesAgain = this.rules.fortify === "unlimited";
    this.mates = this.view.mates ?? [];
    this.teams = this.view.teams ?? [];
    this.hand = this.seat === null ? [] : (this.view.players[this.seat].hand ?? []);
  }

  /** In the order of play. */
  get seatOrder() {
    return this.seats.map((unused, place) => (Math.max(0, this.view.first) + place) % this.seats.length);
  }

  /** @param {number | null} seat */
  teamOf(seat) {
    return this.teams.find((team) => seat !== null && team.seats.includes(seat));
  }

  /** The viewer's own seat, or a mate's. @param {number} owner */
  isOnSide(owner) {
    return owner === this.seat || this.mates.includes(owner);
  }

  /** Several people at one device go by their names. @param {number} seat */
  isYou(seat) {
    return !this.sharesScreen && this.heldSeats[0] === seat && !this.view.players[seat].resigned;
  }

  /** As a label, never within a sentence. @param {number} seat */
  nameOf(seat) {
    return this.isYou(seat) ? pgettext("in place of a name", "You") : this.seats[seat].name;
  }

  /** @param {number} country */
  countryName(country) {
    return this.map.countries[country]?.name ?? _("In the fog");
  }

  /** @param {number} country */
  owns(country) {
    return this.view.owners[country] === this.seat;
  }

  /** One's own, or a mate's. @param {number} country */
  isFriendly(country) {
    return this.isOnSide(this.view.owners[country]);
  }

  /** @param {number} country */
  isClosed(country) {
    return this.view.owners[country] === CLOSED;
  }

  /** Whether the viewer sees armies in it: a player's, or neutral ones. @param {number} country */
  isHeld(country) {
    return this.view.owners[country] >= 0 || this.view.owners[country] === NEUTRAL;
  }

  /** @param {(country: number) => unknown} test */
  countriesWhere(test) {
    return [...this.map.countries.keys()].filter((country) => test(country));
  }

  /** @param {number} country */
  isInFog(country) {
    return this.view.owners[country] === UNSEEN && !this.offers.claim?.includes(country);
  }

  /** The seat that named it as its capital, or -1. @param {number} country */
  capitalSeat(country) {
    return this.view.players.findIndex((player) => player.capital === country);
  }

  /** @param {number} seat @returns {Look} */
  lookOfSeat(seat) {
    if (seat >= 0) return flagStyle(this.seats[seat].flag);
    return seat === NEUTRAL ? NEUTRAL_LOOK : seat === CLOSED ? CLOSED_LOOK : UNCLAIMED;
  }

  /** @param {number} country */
  lookOf(country) {
    return this.isInFog(country) ? FOG : this.lookOfSeat(this.view.owners[country]);
  }

  /** @param {number} country */
  enemiesOf(country) {
    return this.map.countries[country].neighbours.filter((each) => this.isHeld(each) && !this.isFriendly(each));
  }

  /** Every country that the move from there may end in. @param {number | null} source */
  destinations(source) {
    const move = this.offers.move?.find((offer) => offer.source === source);
    if (move?.zone == null) return move?.targets ?? [];
    const zones = this.offers.zones ?? [];
    const reached = new Set([move.zone]);
    for (const zone of reached) zones[zone].onward?.forEach((next) => reached.add(next));
    const ends = [...reached].flatMap((zone) => [...zones[zone].countries, ...(zones[zone].exits ?? [])]);
    return [...new Set(ends)].filter((country) => country !== source);
  }
}
