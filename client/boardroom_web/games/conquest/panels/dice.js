// K20: the last roll, paired, with its losses. A blitz runs through its rolls with a running total.

import { el, fill, prefersStillness } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { _, ngettext } from "../../../ui/words.js";
import { overlap } from "../map/geometry.js";
import { die } from "./parts.js";

/** @import {Rolled} from "../../../net/wire.js" */
/** @import {Box} from "../map/geometry.js" */
/** @import {Scene} from "../model/scene.js" */

const STEP_MS = 140;
const MOST_STEPS = 8;
const CORNERS = ["bottom-right", "bottom-left", "top-right", "top-left"];

/** @type {(rolls: Rolled[], byAttacker: boolean) => number} */
const lostIn = (rolls, byAttacker) => rolls.flatMap((roll) => roll.wins).filter((won) => won !== byAttacker).length;

export class DicePanel {
  element = el("div", { class: "cq-dice", role: "img", hidden: true });
  /** @type {Rolled[]} */
  rolls = [];
  /** What the viewer's last attack cost both sides, as a sentence. */
  losses = "";
  /** The last roll, for screen readers. */
  words = "";
  #timer = 0;

  /** Its source and target. */
  get battle() {
    return this.rolls.length ? [this.rolls[0].source, this.rolls[0].target] : [];
  }

  /** No rolls hide it. @param {Scene} scene @param {Rolled[]} rolls */
  show(scene, rolls) {
    clearTimeout(this.#timer);
    this.rolls = rolls;
    this.element.hidden = !rolls.length;
    this.losses = "";
    const last = rolls.at(-1);
    if (!last) return;
    const [lost, killed] = [lostIn(rolls, true), lostIn(rolls, false)];
    if (last.seat === scene.seat) {
      this.losses = _("You lost {lost}, {name} lost {killed}.", {
        lost,
        killed,
        name: scene.seats[last.defender].name,
      });
    }
    const args = { attack: last.attack, defence: last.defence, lost, killed };
    this.words = _("{attack} against {defence}. The attacker lost {lost}, the defender {killed}.", args);
    this.element.ariaLabel = this.words;
    const stride = prefersStillness() ? rolls.length : Math.ceil(rolls.length / MOST_STEPS);
    /** @param {number} count */
    const step = (count) => {
      this.#draw(scene, rolls.slice(0, count));
      if (count < rolls.length) this.#timer = setTimeout(step, STEP_MS, count + stride);
    };
    step(stride);
  }

  /**
   * Goes to the corner where it hides least.
   * @param {readonly Box[]} tokens on the screen
   * @param {readonly Box[]} vital what it should not hide at all
   */
  dodge(tokens, vital) {
    const { element } = this;
    if (element.hidden) return;
    const costs = CORNERS.map((corner) => {
      element.dataset.corner = corner;
      const box = element.getBoundingClientRect();
      return (
        tokens.filter((each) => overlap(each, box)).length + 20 * vital.filter((each) => overlap(each, box)).length
      );
    });
    element.dataset.corner = CORNERS[costs.indexOf(Math.min(...costs))];
  }

  /** @param {Scene} scene @param {Rolled[]} shown */
  #draw(scene, shown) {
    const roll = shown[shown.length - 1];
    const sides = [true, false].map((isAttacker) => {
      const { colour } = scene.lookOfSeat(isAttacker ? roll.seat : roll.defender);
      const dice = (isAttacker ? roll.attack : roll.defence).map((value, pair) => {
        const fate = pair >= roll.wins.length ? "is-spare" : roll.wins[pair] === isAttacker ? "has-won" : "has-lost";
        return el("span", { class: fate }, die(value, colour), fate === "has-lost" && icon("close"));
      });
      const lost = lostIn(shown, isAttacker);
      return el("div", {}, dice, el("b", {}, lost > 0 && `−${lost}`));
    });
    const title =
      shown.length > 1 ? ngettext("Last of {count} roll", "Last of {count} rolls", shown.length) : _("Last roll");
    fill(this.element, el("p", { class: "capitals" }, title), sides);
  }
}
