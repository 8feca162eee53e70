// K25: the cards of the seat that is shown, fanned at the map's edge, and opened for a trade.

import { openDialog } from "../../../ui/dialogs.js";
import { el, svg } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { _, ngettext, pgettext, sentences } from "../../../ui/words.js";
import { boxAround, roughPathOf } from "../map/geometry.js";
import { emblem, figure } from "../owners.js";
import { action } from "./parts.js";
import { patch } from "./patch.js";

/** @import {Card} from "../../../net/wire.js" */
/** @import {Commands} from "../model/commands.js" */
/** @import {Cover} from "../model/cover.js" */

const SET = 3;
const UNREAD = { "aria-hidden": "true" };
const FIGURES = /** @type {const} */ (["infantry", "cavalry", "cannon"]);

export class Hand {
  element = el("div", { class: "cq-hand" });
  /** In the order of picking, which decides where the bonus goes. @type {number[]} */
  #picked = [];
  #offered = "";
  #body = el("div", { class: "cq-open-hand" });
  /** @type {HTMLDialogElement | undefined} */
  #dialog;

  /** @param {Commands} commands @param {Cover} cover */
  constructor(commands, cover) {
    this.commands = commands;
    this.cover = cover;
  }

  get #offer() {
    return this.commands.scene.offers.trade?.find(({ cards }) => cards.every((id) => this.#picked.includes(id)));
  }

  /** K34. */
  get #matesHands() {
    const { mates, view } = this.commands.scene;
    return mates.map((seat) => ({ seat, hand: view.players[seat].hand ?? [] })).filter(({ hand }) => hand.length);
  }

  open() {
    this.cover.lift();
    if (this.cover.hidesSecrets || this.#dialog?.open) return;
    this.#dialog = openDialog(_("Your cards"), this.#body);
    this.show();
  }

  close() {
    this.#dialog?.close();
  }

  show() {
    const { hand, offers, view } = this.commands.scene;
    // The best trade is picked whenever the choice changes.
    const offered = JSON.stringify(offers.trade ?? []);
    if (offered !== this.#offered) [this.#offered, this.#picked] = [offered, [...(offers.trade?.[0].cards ?? [])]];
    const isHidden = this.cover.hidesSecrets || !(hand.length || this.#matesHands.length) || Boolean(view.result);
    this.element.hidden = isHidden;
    if (this.cover.hidesSecrets) this.close();
    const fan = (isHidden ? [] : hand).map((card, place) =>
      el(
        "span",
        {
          class: this.#classOf(card),
          "aria-hidden": "true",
          style: { "--place": String(place - (hand.length - 1) / 2) },
        },
        this.#face(card),
      ),
    );
    const label = ngettext("Your {count} card", "Your {count} cards", fan.length);
    const style = { "--count": String(fan.length) };
    patch(this.element, [
      hand.length
        ? action("fan", [el("span", { class: "unseen" }, label), ...fan], () => this.open(), { class: "cq-fan", style })
        : action("mates", [icon("card"), _("Team’s cards")], () => this.open(), { class: "small cq-mates-cards" }),
      !isHidden && this.#offer && this.#tradeButton(),
    ]);
    if (this.#dialog?.open) patch(this.#body, this.#opened());
  }

  /** @param {Card} card */
  #classOf(card) {
    return this.#picked.includes(card.id) ? "cq-card is-picked" : "cq-card";
  }

  #opened() {
    const { scene } = this.commands;
    const cards = scene.hand.map((card) =>
      el(
        "button",
        {
          type: "button",
          class: this.#classOf(card),
          "data-key": `card-${card.id}`,

          "aria-pressed": this.#picked.includes(card.id),
          "aria-disabled": !scene.offers.trade,
          onclick: () => this.#pick(card.id),
        },
        el("span", { class: "unseen" }, this.#nameOf(card)),
        this.#face(card),
      ),
    );
    return [
      el("div", { class: "cq-cards" }, cards),
      el("p", { class: "muted", role: "status" }, this.#advice()),
      scene.offers.trade && el("div", { class: "buttons" }, this.#tradeButton()),
      ...this.#matesHands.map(({ seat, hand }) =>
        el(
          "section",
          { class: "cq-mates-hand" },
          el("h3", {}, emblem(scene.lookOfSeat(seat)), _("{name}’s cards", { name: scene.seats[seat].name })),
          el(
            "div",
            { class: "cq-cards" },
            hand.map((card) =>
              el("span", { class: "cq-card", role: "img", "aria-label": this.#nameOf(card) }, this.#face(card)),
            ),
          ),
        ),
      ),
    ];
  }

  /** @param {Card} card */
  #nameOf({ kind, country }) {
    if (country == null) return _("Joker: stands for any kind");
    const args = { country: this.commands.scene.countryName(country) };
    if (kind === "infantry") return _("Infantry: {country}", args);
    return kind === "cavalry" ? _("Cavalry: {country}", args) : _("Cannon: {country}", args);
  }

  /** @param {number} id */
  #pick(id) {
    if (!this.commands.scene.offers.trade) return;
    const picked = this.#picked;
    this.#picked = picked.includes(id) ? picked.filter((each) => each !== id) : [...picked, id].slice(-SET);
    this.show();
  }

  #tradeButton() {
    const offer = this.#offer;
    const trade = async () => {
      const [first, second, third] = this.#picked;
      if (await this.commands.act({ type: "trade", cards: [first, second, third] })) this.close();
    };
    const label = offer
      ? _("Trade these for +{armies}", { armies: offer.armies })
      : pgettext("button: trade cards", "Trade");
    return action("trade", label, trade, { class: "main", disabled: !offer });
  }

  /** The picked card whose country would get the bonus. */
  get #bonusCard() {
    const { hand, view } = this.commands.scene;
    const id = this.#offer && this.#picked.find((each) => view.card_bonus?.cards.includes(each));
    return hand.find((card) => card.id === id);
  }

  #advice() {
    const { scene } = this.commands;
    const [offer, country, next] = [this.#offer, this.#bonusCard?.country, scene.view.next_trade];
    if (offer && country != null) {
      const args = { armies: offer.armies, bonus: scene.view.card_bonus?.armies, country: scene.countryName(country) };
      return _("This set pays {armies}, and puts {bonus} more on {country}.", args);
    }
    if (offer) return _("This set pays {armies}.", { armies: offer.armies });
    if (scene.offers.trade) return _("Pick three alike, or one of each");
    const pays =
      next?.least === next?.most
        ? _("The next set pays {least}.", next ?? {})
        : _("The next set pays {least} to {most}.", next ?? {});
    return sentences(_("While you place, you can trade three alike, or one of each."), pays);
  }

  /** @param {Card} card */
  #face(card) {
    const { scene } = this.commands;
    const kinds = FIGURES.filter((kind) => card.kind === kind);
    const figures = el(
      "span",
      { class: "cq-card-figures" },
      (kinds.length ? kinds : FIGURES).map((kind) => figure(kind)),
    );
    if (card.country == null)
      return [el("b", UNREAD, _("Joker")), el("span", { class: "cq-joker", ...UNREAD }, "★"), figures];
    const { short_name: name, shape } = scene.map.countries[card.country];
    const { left, top, right, bottom } = boxAround(shape.flat());
    const outline = svg("path", {
      d: roughPathOf(shape, Math.max(right - left, bottom - top) / 30),
      fill: scene.owns(card.country) ? scene.lookOf(card.country).land : "#CDB987",
    });
    return [
      el("b", UNREAD, name),
      svg("svg", { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, "aria-hidden": "true" }, outline),
      figures,
      card === this.#bonusCard && el("i", {}, `+${scene.view.card_bonus?.armies}`),
    ];
  }
}
