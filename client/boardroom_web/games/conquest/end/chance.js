// The draws that a seed gives, by the method of docs/dice.md. It needs `crypto.subtle`.

import { _ } from "../../../ui/words.js";
import { CLOSED, NEUTRAL, NOBODY } from "../owners.js";

/** @import {ConquestEvent} from "../../../net/wire.js" */

const SPAN = 2n ** 64n;
const JOKERS = 2;
const DRAWS_A_MISSION = 2;

/** What happened is not what the seed would have led to. */
export class Unfair extends Error {}

/** @param {BufferSource} bytes */
export const sha256 = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));

/** Gives the next number below a bound. @param {BufferSource} seed @param {readonly string[]} entropy */
export async function chanceOf(seed, entropy) {
  const key = await crypto.subtle.importKey("raw", seed, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const message = new Uint8Array(40);
  message.set(await sha256(new TextEncoder().encode(entropy.join(","))));
  let counter = 0n;
  return async (/** @type {number} */ bound) => {
    for (;;) {
      new DataView(message.buffer).setBigUint64(32, counter++);
      const number = new DataView(await crypto.subtle.sign("HMAC", key, message)).getBigUint64(0);
      if (number < SPAN - (SPAN % BigInt(bound))) return Number(number % BigInt(bound));
    }
  };
}

/** Give it every event in order, with all secrets open. */
export class DrawCheck {
  /** @type {number[]} */
  #traded = [];

  /** @param {(bound: number) => Promise<number>} below @param {number} countries @param {number} seats */
  constructor(below, countries, seats) {
    this.below = below;
    /** @type {number[]} */
    this.owners = Array(countries).fill(NOBODY);
    this.seats = seats;
    this.deck = [...Array(countries + JOKERS).keys()];
    this.withoutMission = new Set(Array(seats).keys());
  }

  /** Throws `Unfair`. @param {ConquestEvent} event */
  async check(event) {
    if (event.type === "countries_closed") {
      // Which of them can be spared is a matter of the rules. Here it only counts that they were shuffled.
      await this.#freeByLot();
    } else if (event.type === "neutrals_drawn") {
      const due = (await this.#freeByLot()).slice(0, event.countries.length).sort((a, b) => a - b);
      if (String(due) !== String(event.countries)) {
        throw new Unfair(_("The neutral countries are not those that the seed gives."));
      }
    } else if (event.type === "dealt" || event.type === "draft_began") {
      const isFirstDue = event.first === (await this.below(this.seats));
      if (!isFirstDue || (event.type === "dealt" && String(event.owners) !== String(await this.#deal(event.first)))) {
        throw new Unfair(_("The deal is not the one that the seed gives."));
      }
    } else if (event.type === "mission_given" && this.withoutMission.has(event.seat)) {
      // Which missions were on offer is a matter of the rules. Here it only counts that two draws went.
      for (let draw = 0; draw < DRAWS_A_MISSION; draw++) await this.below(1);
    } else if (event.type === "card_drawn") {
      if (!this.deck.length || event.card?.id !== this.deck[await this.below(this.deck.length)]) {
        throw new Unfair(_("A card is not the one that the seed gives."));
      }
    } else if (event.type === "rolled") {
      for (const side of [event.attack, event.defence]) {
        const due = [];
        while (due.length < side.length) due.push((await this.below(6)) + 1);
        if (String(due.sort().reverse()) !== String(side))
          throw new Unfair(_("A roll is not the one that the seed gives."));
      }
    }
    this.note(event);
  }

  /** For an event that this seed did not decide. @param {ConquestEvent} event */
  note(event) {
    if (event.type === "countries_closed") {
      for (const country of event.countries) this.owners[country] = CLOSED;
      this.deck = this.deck.filter((id) => !event.countries.includes(id));
    } else if (event.type === "neutrals_drawn") for (const country of event.countries) this.owners[country] = NEUTRAL;
    else if (event.type === "mission_given") this.withoutMission.delete(event.seat);
    else if (event.type === "round_began") this.withoutMission.clear();
    else if (event.type === "card_drawn") this.deck = this.deck.filter((id) => id !== event.card?.id);
    else if (event.type === "traded") this.#traded.push(...event.cards.map((card) => card.id));
    else if (event.type === "reshuffled") {
      if (this.deck.length) throw new Unfair(_("The cards were shuffled before the deck had run out."));
      this.deck = this.#traded.splice(0).sort((a, b) => a - b);
    }
  }

  /** @param {number} first */
  async #deal(first) {
    const [order, owners] = [await this.#freeByLot(), [...this.owners]];
    order.forEach((country, step) => (owners[country] = (first + (step + 1) * (this.seats - 1)) % this.seats));
    return owners;
  }

  async #freeByLot() {
    const order = [...this.owners.keys()].filter((country) => this.owners[country] === NOBODY);
    for (let last = order.length - 1; last > 0; last--) {
      const chosen = await this.below(last + 1);
      [order[last], order[chosen]] = [order[chosen], order[last]];
    }
    return order;
  }
}
