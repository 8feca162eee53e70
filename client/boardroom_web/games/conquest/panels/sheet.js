// The sheet of actions: shows the panel for what is offered now.

import { el } from "../../../ui/dom.js";
import { _ } from "../../../ui/words.js";
import { isPlacing } from "../model/orders.js";
import { attackPanel, turnPanel } from "./attacking.js";
import { marchPanel } from "./marching.js";
import { patch } from "./patch.js";
import { choosingPanel, placingPanel } from "./placing.js";
import { defencePanel, endPanel, votePanel, waitingPanel } from "./waiting.js";

/**
 * What the panels draw from. Their listeners outlast a snapshot, so they must read `scene` when they are called.
 * @typedef {object} Context
 * @property {import("../model/scene.js").Scene} scene
 * @property {import("../model/orders.js").Orders} orders
 * @property {import("../model/commands.js").Commands} commands
 * @property {import("../model/cover.js").Cover} cover
 * @property {import("../model/highlights.js").Highlights} highlights
 * @property {import("./hand.js").Hand} hand
 * @property {import("./dice.js").DicePanel} dice
 * @property {() => void} redraw
 * @property {() => void} openResults
 * @property {() => HTMLElement} endActions
 */

// A second tap that was meant for the last panel must not press what has taken its place.
const SETTLING_MS = 250;

/** @param {Context} context @returns {[string, (Node | false | undefined)[]]} */
function panelFor(context) {
  const { scene, orders, cover } = context;
  const { offers } = scene;
  if (scene.view.result) return ["end", endPanel(context)];
  if (cover.hidesMap && !cover.letsAnswer) return ["covered", []];
  if (scene.isPlayedFor) return ["waiting", waitingPanel(context)];
  if (offers.defend) return ["defend", defencePanel(context, offers.defend)];
  if (cover.hidesMap) return ["vote", votePanel(context)];
  if (orders.march) return [orders.march.arrived ? "occupy" : "march", marchPanel(context, orders.march)];
  if (orders.attack) return [orders.assault ? "assault" : "attack", attackPanel(context, orders.attack)];
  if (offers.end_turn) return [orders.isMoving ? "move" : "turn", turnPanel(context)];
  if (offers.claim || offers.capital) return [offers.claim ? "draft" : "capital", choosingPanel(context)];
  if (isPlacing(scene)) return [offers.must_trade ? "trade" : "place", placingPanel(context)];
  return offers.vote ? ["vote", votePanel(context)] : ["waiting", waitingPanel(context)];
}

export class Sheet {
  element = el("section", { class: "cq-sheet", tabindex: -1, "aria-label": _("Actions") });
  #timer = 0;

  /** @param {Context} context */
  show(context) {
    const { element } = this;
    const [kind, parts] = panelFor(context);
    const focused = element.contains(document.activeElement) ? document.activeElement : null;
    if (kind !== element.dataset.panel) {
      element.dataset.panel = kind;
      element.replaceChildren();
      element.classList.add("is-settling");
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => element.classList.remove("is-settling"), SETTLING_MS);
    }
    patch(element, parts);
    element.classList.toggle("is-asking", context.scene.isUp);
    element.hidden = !parts.length;
    if (focused && (!focused.isConnected || focused.matches(":disabled"))) element.focus({ preventScroll: true });
  }
}
