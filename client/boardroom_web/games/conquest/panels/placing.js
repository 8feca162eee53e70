// The sheet while countries are claimed, a capital is named or armies are placed.

import { el } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { _, ngettext, pgettext, sentences } from "../../../ui/words.js";
import { isTouchScreen } from "../layout.js";
import { figure } from "../owners.js";
import { action, heading, repeater, row } from "./parts.js";
import { statusOf } from "./waiting.js";

/** @import {Context} from "./sheet.js" */

const MOST_FIGURES = 6;

/** @param {Context} context @param {string} label */
function forMe({ scene, commands }, label) {
  const rest = () => commands.act({ type: "place_for_me", rest: true });
  return [
    action("for-me", label, () => commands.act({ type: "place_for_me" }), { shortcut: "P" }),
    scene.offers.place_rest && action("rest", _("Do the rest for me"), rest),
  ];
}

/** @param {Context} context */
export function choosingPanel(context) {
  const { scene, orders, commands } = context;
  const name = () => orders.source !== null && commands.act({ type: "name_capital", country: orders.source });
  const label =
    orders.source === null
      ? _("Choose a country")
      : _("Choose {country}", { country: scene.map.countries[orders.source].short_name });
  const status = statusOf(scene);
  const zoom = scene.offers.claim && matchMedia("(pointer: coarse)").matches && _("Pinch to zoom in.");
  return [
    heading(scene, zoom ? { ...status, detail: sentences(status.detail, zoom) } : status),
    row(
      ...forMe(context, _("Choose for me")),
      scene.offers.capital &&
        action("capital", [icon("crown"), label], name, { class: "main", disabled: orders.source === null }),
    ),
  ];
}

/** @param {Context} context */
export function placingPanel(context) {
  const { scene, commands, hand, cover } = context;
  const { offers, view } = scene;
  const trade = offers.trade?.[0];
  const tradeLabel = cover.hidesSecrets ? _("Show my cards") : _("Trade for {armies}", { armies: `+${trade?.armies}` });
  /** @type {(style: string) => HTMLElement} */
  const tradeButton = (style) =>
    action("cards", [icon("card"), tradeLabel], () => hand.open(), { class: style, shortcut: "C" });
  if (offers.must_trade) {
    return [
      heading(scene, { step: 0, ...statusOf(scene) }),
      row(forMe(context, _("Place for me"))[0], tradeButton("main")),
    ];
  }
  const left = offers.place?.most ?? 0;
  const placed = (offers.take_back ?? []).reduce((sum, offer) => sum + offer.most, 0);
  const title = placed
    ? ngettext("Place {count} more army", "Place {count} more armies", left)
    : ngettext("Place {count} army", "Place {count} armies", left);
  const figures = Array.from({ length: Math.min(MOST_FIGURES, left + placed) }, () => figure("infantry"));
  figures.slice(0, Math.max(0, figures.length - left)).forEach((each) => (each.className = "is-placed"));
  const status = statusOf(scene);
  const undo = [icon("undo"), el("span", {}, _("Undo"))];
  return [
    heading(scene, {
      step: 0,
      title: left ? title : view.redistributions ? _("Place your armies again") : _("All your armies are down"),
      detail: status.detail,
      aside: left > 0 && el("span", { class: "cq-ranks" }, figures),
    }),
    stepper(context),
    trade && !cover.hidesSecrets && el("div", { class: "cq-trade" }, tradeButton("")),
    row(
      action("undo", undo, () => commands.act({ type: "undo" }), {
        disabled: !placed,
        shortcut: "U",
        class: "cq-undo",
        "aria-label": _("Undo"),
      }),
      ...(left ? forMe(context, _("Place for me")) : []),
      !(left && offers.place_rest) &&
        action("done", _("Done"), () => commands.act({ type: "next_player" }), {
          class: offers.next_player ? "main cq-wide" : "cq-later",
          disabled: !offers.next_player,
          shortcut: "D",
        }),
    ),
  ];
}

/** @param {Context} context */
function stepper({ scene, orders }) {
  const { source } = orders;
  if (source === null) {
    const words = !scene.offers.place
      ? _("Choose a country to take armies back from it.")
      : isTouchScreen()
        ? scene.mates.length
          ? _("Tap one of your team’s countries to add an army.")
          : _("Tap one of your countries to add an army.")
        : _("Click a country. Shift places five, and Ctrl all.");
    return el("p", { class: "cq-well cq-advice" }, words);
  }
  const [now, added, isFull] = [scene.view.armies[source], orders.addedTo(source), !scene.offers.place];
  const change = [added > 0 && `${now - added} → `, el("b", {}, now)];
  return el(
    "div",
    { class: "cq-stepper cq-well" },
    repeater("minus", _("One fewer"), () => orders.place(-1), { disabled: !added }),
    el("p", {}, el("small", {}, scene.countryName(source)), el("span", {}, change)),
    repeater("plus", _("One more"), () => orders.place(1), { disabled: isFull, class: isFull ? "" : "main" }),
    action("all", pgettext("all armies", "All"), () => orders.place(Infinity), { disabled: isFull, shortcut: "A" }),
  );
}
