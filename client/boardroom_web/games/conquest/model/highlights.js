// What the map shows on request: what the goal needs, a line of the log, and the losses since one's last turn.

import { isPlacing } from "./orders.js";

/** @import {Orders} from "./orders.js" */
/** @import {Scene} from "./scene.js" */
/** @typedef {"goal" | "losses" | number} Subject A number is a country. */

export class Highlights {
  /** For as long as the mouse or the focus is on it. @type {Subject | null} */
  pointed = null;
  /** Until the next pick on the map. @type {Subject | null} */
  pinned = null;
  /** The round and seat of each turn whose losses have been put away. @type {Set<string>} */
  #dismissed = new Set();

  /** @param {Subject} subject */
  toggle(subject) {
    this.pinned = this.pinned === subject ? null : subject;
  }

  /** @param {Scene} scene */
  dismissLosses({ view, seat }) {
    this.#dismissed.add(`${view.round} ${seat}`);
    if (this.pinned === "losses") this.pinned = null;
    if (this.pointed === "losses") this.pointed = null;
  }

  /** They show from the opening of a turn until its first attack or move is chosen. @param {Scene} scene @param {Orders} orders */
  losses(scene, orders) {
    const { view, offers, seat } = scene;
    if (orders.target !== null || orders.march || orders.isMoving) this.dismissLosses(scene);
    const isOpen = (isPlacing(scene) || offers.end_turn) && !this.#dismissed.has(`${view.round} ${seat}`);
    return isOpen ? (view.losses ?? []) : [];
  }

  /** @param {Scene} scene @param {boolean} hidesSecrets @returns {number[]} */
  countries(scene, hidesSecrets) {
    const subject = this.pointed ?? this.pinned;
    if (subject === "goal") return hidesSecrets ? [] : (scene.view.needed?.[scene.seat ?? -1] ?? []);
    if (subject === "losses") return (scene.view.losses ?? []).flatMap((loss) => loss.countries);
    return subject !== null && subject in scene.map.countries ? [subject] : [];
  }
}
