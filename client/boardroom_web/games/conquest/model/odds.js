// K32: the odds of a battle, and their words.

import { Refusal } from "../../../net/socket.js";
import { locale, ngettext } from "../../../ui/words.js";

/** @import {Table} from "../../../net/table.js" */
/** @import {Scene} from "./scene.js" */
/** @typedef {{odds: number, left?: number}} Odds `left` are the attackers expected to be left if it falls. */

/** What is not certain is never rounded to certainty. @param {number} odds */
export function percent(odds, isCertain = false) {
  const { format } = new Intl.NumberFormat(locale(), { style: "percent" });
  if (isCertain) return format(odds);
  if (odds > 0.99) return `>${format(0.99)}`;
  return odds < 0.01 ? `<${format(0.01)}` : format(odds);
}

/** @param {number} count */
export const leftInWords = (count) => ngettext("about {count} army left", "about {count} armies left", count);

/** Asks the server for the odds that no offer has, once each. */
export class Forecasts {
  /** @type {Map<string, Odds | undefined>} */
  #known = new Map();

  /** @param {Table} table @param {() => void} onAnswer */
  constructor(table, onAnswer) {
    this.table = table;
    this.onAnswer = onAnswer;
  }

  /**
   * Undefined until the server has answered.
   * @param {Scene} scene @param {number} attackers @param {number} target
   * @returns {Odds | undefined}
   */
  of({ offers, view, rules, hasDice }, attackers, target) {
    const defenders = view.armies[target];
    if (!hasDice || attackers < 1) return { odds: Number(attackers > defenders), left: attackers - defenders };
    const offer = offers.attack?.find((each) => each.target === target && view.armies[each.source] === attackers + 1);
    const key = `${attackers} ${defenders}`;
    if (!offer && !this.#known.has(key)) this.#ask(key, { attackers, defenders, battle: rules.battle });
    return offer ?? this.#known.get(key);
  }

  /** @param {string} key @param {Record<string, unknown>} battle */
  async #ask(key, battle) {
    this.#known.set(key, undefined);
    try {
      const { odds } = await this.table.connection.request("get_odds", { game: "conquest", battle });
      this.#known.set(key, /** @type {Odds} */ (odds));
      this.onAnswer();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#known.delete(key);
    }
  }
}
