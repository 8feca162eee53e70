// K20: the last roll, paired, with its losses. A blitz runs through its rolls with a running total.

import { el, fill, prefersStillness } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { _, ngettext } from "../../../ui/words.js";
import { emblem } from "../owners.js";
import { die } from "./parts.js";

/** @import {Clashed, Rolled} from "../../../net/wire.js" */
/** @import {Scene} from "../model/scene.js" */

const STEP_MS = 140;
const MOST_STEPS = 8;

/** @type {(rolls: Rolled[], byAttacker: boolean) => number} */
const lostIn = (rolls, byAttacker) => rolls.flatMap((roll) => roll.wins).filter((won) => won !== byAttacker).length;

export class DicePanel {
  element = el("div", { class: "cq-dice", role: "img", hidden: true });
  /** @type {Rolled | Clashed | undefined} */
  #last;
  /** What the viewer's last attack cost both sides, as a sentence. */
  losses = "";
  /** The last roll, for screen readers. */
  words = "";
  #timer = 0;

  /** Its source and target. */
  get battle() {
    return this.#last ? [this.#last.source, this.#last.target] : [];
  }

  /** No rolls hide it. @param {Scene} scene @param {(Rolled | Clashed)[]} fights */
  show(scene, fights) {
    clearTimeout(this.#timer);
    const last = (this.#last = fights.at(-1));
    this.element.hidden = !last;
    this.losses = "";
    if (!last) return;
    const rolls = fights.filter((each) => each.type === "rolled");
    const [lost, killed] =
      last.type === "clashed" ? [last.attacker_lost, last.defender_lost] : [lostIn(rolls, true), lostIn(rolls, false)];
    if (last.seat === scene.seat) {
      const name = scene.seats[last.defender]?.name;
      this.losses = name
        ? _("You lost {lost}, {name} lost {killed}.", { lost, killed, name })
        : _("You lost {lost}, the neutrals lost {killed}.", { lost, killed });
    }
    this.element.ariaLabel = this.words =
      last.type === "clashed"
        ? _("The attacker lost {lost}, the defender {killed}.", { lost, killed })
        : _("{attack} against {defence}. The attacker lost {lost}, the defender {killed}.", { ...last, lost, killed });
    if (last.type === "clashed") return this.#drawClash(scene, last);
    const stride = prefersStillness() ? rolls.length : Math.ceil(rolls.length / MOST_STEPS);
    /** @param {number} count */
    const step = (count) => {
      this.#draw(scene, rolls.slice(0, count));
      if (count < rolls.length) this.#timer = setTimeout(step, STEP_MS, count + stride);
    };
    step(stride);
  }

  /** K42. @param {Scene} scene @param {Clashed} clash */
  #drawClash(scene, { seat, defender, attacker_lost, defender_lost }) {
    const sides = [
      [seat, attacker_lost],
      [defender, defender_lost],
    ].map(([owner, lost]) => el("div", {}, emblem(scene.lookOfSeat(owner)), el("b", {}, lost ? `−${lost}` : "0")));
    fill(this.element, el("p", { class: "capitals" }, _("Last battle")), sides);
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
