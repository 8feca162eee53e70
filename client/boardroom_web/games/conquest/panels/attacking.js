// The sheet during one's own turn: choosing where to attack or move, and the attack with its odds.

import { openDialog } from "../../../ui/dialogs.js";
import { button, el } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { _, ngettext, pgettext } from "../../../ui/words.js";
import { isTouchScreen } from "../layout.js";
import { leftInWords, percent } from "../model/odds.js";
import { emblem } from "../owners.js";
import { armiesWell } from "./armies_well.js";
import { action, die, heading, row, twoLines } from "./parts.js";
import { redistribute, statusOf } from "./waiting.js";

/** @import {AttackOffer} from "../../../net/wire.js" */
/** @import {Context} from "./sheet.js" */

const BLITZ_LIMITS = [1, 2, 3, 5, 10, 20];

/** @param {Context} context */
export function turnPanel(context) {
  const { scene, orders, commands } = context;
  const { offers } = scene;
  const { isMoving, source } = orders;
  const country = source === null ? "" : scene.countryName(source);
  let [title, detail] = [_("Your turn to attack"), _("Choose one of your countries, then an enemy beside it.")];
  if (source !== null) {
    title = isMoving ? _("Move from {country}", { country }) : _("Attack from {country}", { country });
    detail = _("Now choose a lit country.");
  } else if (isMoving) {
    title = offers.move ? _("Move armies") : _("End your turn");
    detail = statusOf(scene).detail;
    if (offers.move && scene.movesAgain) detail = _("Move as often as you like, then end your turn.");
    else if (offers.move) detail ||= _("Choose the country that sends them. The move ends your turn.");
  }
  const switchStep = () => (orders.isMoving = !orders.isMoving);
  return [
    heading(scene, { step: isMoving ? 2 : 1, title, detail, aside: cardEarned(context) }),
    !isMoving &&
      scene.hasDice &&
      !isTouchScreen() &&
      el("div", { class: "cq-settings" }, diceChoice(context), keepButton(context)),
    row(
      scene.view.phase === "vote" && redistribute(context),
      offers.attack &&
        offers.move &&
        action("step", isMoving ? _("Back to attacking") : _("Move armies"), switchStep, { shortcut: "M" }),
      action("end-turn", _("End turn"), () => commands.actOrAsk({ type: "end_turn" }), {
        class: isMoving ? "main" : "",
        shortcut: "E",
      }),
    ),
  ];
}

/** @param {Context} context */
export const cardEarned = ({ scene }) =>
  scene.view.card_earned && el("span", { class: "cq-earned" }, icon("card"), _("+1 card"));

/** @param {Context} context @param {AttackOffer} attack */
export function attackPanel(context, { source, target }) {
  const { scene, orders } = context;
  const { armies } = scene.view;
  const { keep } = orders.settings;
  const { attackers, odds: known, left = 0, isCertain } = orders.outlook(source, target);
  const odds = known ?? 0.5;
  const [ours, theirs] = [scene.lookOf(source), scene.lookOf(target)];
  const forces = el(
    "span",
    { class: "cq-forces" },
    [emblem(ours), el("b", {}, attackers), " ", el("span", {}, _("against"))],
    [" ", emblem(theirs), el("b", {}, armies[target])],
  );
  const grade = odds >= 0.6 ? "is-good" : odds >= 0.4 ? "is-even" : "is-poor";
  const chance = el(
    "p",
    { class: `cq-odds ${grade}` },
    el("b", {}, known === undefined ? "…" : percent(odds, isCertain)),
    " ",
    el("span", {}, pgettext("after a chance", "to take it")),
  );
  const bar = [ours, theirs].map(({ colour }, side) =>
    el("span", { style: { background: colour, "flex-grow": String(side ? 1 - odds : odds) } }),
  );
  const limit = keep > 1 ? _("down to {armies}", { armies: keep }) : _("until it falls");
  const title = _("Attack {country}", { country: scene.countryName(target) });
  const endAttack = action("step", _("End attack"), () => (orders.isMoving = true), { shortcut: "M" });
  if (orders.assault) {
    const send = ngettext("Send {count} army", "Send {count} armies", attackers);
    const outcome = odds
      ? ngettext(
          "It falls: you lose {lost}, and {count} moves in.",
          "It falls: you lose {lost}, and {count} move in.",
          left,
          { lost: armies[target] },
        )
      : _("It holds: you lose all {lost}. It takes {need} to win.", { lost: attackers, need: armies[target] + 1 });
    return [
      heading(scene, { step: 1, title, detail: el("span", { class: odds ? "good" : "warning" }, outcome) }),
      // Translators: It follows a number of armies.
      armiesWell(context, orders.assault, ngettext("attacks", "attack", orders.assault.armies)),
      row(
        endAttack,
        action("send", send, () => orders.roll(), { class: "main cq-wide", shortcut: "D" }),
      ),
    ];
  }
  const detail = el("span", {}, forces, " ", el("small", { class: "cq-left" }, left > 0 && leftInWords(left)));
  return [
    heading(scene, { step: 1, title, detail, aside: chance }),
    el("div", { class: "cq-odds-bar" }, bar),
    el("div", { class: "cq-settings" }, endAttack, diceChoice(context), keepButton(context)),
    row(
      action(
        "roll",
        twoLines(_("Roll"), ngettext("{count} die, once", "{count} dice, once", orders.dice)),
        () => orders.roll(),
        { shortcut: "R" },
      ),
      action("blitz", twoLines([icon("bolt"), _("Blitz")], limit), () => orders.blitz(), {
        class: "main cq-wide",
        disabled: armies[source] <= keep,
        shortcut: "B",
      }),
    ),
  ];
}

/** @param {Context} context */
function keepButton(context) {
  const label = [_("Keep {count}", { count: context.orders.settings.keep }), icon("down")];
  return action("keep", label, () => openLimits(context), { "aria-haspopup": "dialog", shortcut: "K" });
}

/** With a mouse it has Blitz too, and says what a click on a target does. @param {Context} context @param {() => void} [onChoice] */
function diceChoice({ orders }, onChoice) {
  const hasBlitz = !isTouchScreen();
  const isBlitz = hasBlitz && orders.settings.isBlitz;
  /** @param {number | "blitz"} way */
  const choose = (way) => {
    orders.chooseWay(way);
    onChoice?.();
  };
  const choices = [1, 2, 3].map((dice) =>
    action(`dice-${dice}`, die(dice), () => choose(dice), {
      "aria-label": ngettext("{count} die", "{count} dice", dice),
      "aria-pressed": !isBlitz && dice === (orders.attack ? orders.dice : orders.settings.dice),
      disabled: dice > (orders.attack?.most ?? 3),
      shortcut: String(dice),
    }),
  );
  const blitz = action("way-blitz", [icon("bolt"), !orders.attack && _("Blitz")], () => choose("blitz"), {
    "aria-pressed": isBlitz,
    "aria-label": _("Blitz on a click"),
    shortcut: orders.attack ? undefined : "B",
  });
  const label = hasBlitz ? _("What a click on a target does") : _("Dice for a roll");
  return el("div", { class: "cq-dice-choice", role: "group", "aria-label": label }, choices, hasBlitz && blitz);
}

/** It has the dice too, for which a narrow sheet has no room. @param {Context} context */
function openLimits(context) {
  const { settings } = context.orders;
  const close = () => {
    dialog.close();
    context.redraw();
  };
  const limits = BLITZ_LIMITS.map((keep) =>
    button(
      String(keep),
      () => {
        context.orders.chooseLimit(keep);
        close();
      },
      { "aria-pressed": keep === settings.keep },
    ),
  );
  const dialog = openDialog(
    _("Armies to keep"),
    el("p", { class: "muted" }, _("A blitz stops when your country is down to this many.")),
    el("div", { class: "cq-limits" }, limits),
    el("h3", { class: "capitals" }, _("Dice for a roll")),
    diceChoice(context, close),
  );
}
