// The sheet during one's own turn: choosing where to attack or move, and the attack with its odds.

import { openDialog } from "../../../ui/dialogs.js";
import { button, el } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { _, ngettext, pgettext } from "../../../ui/words.js";
import { percent } from "../model/odds.js";
import { emblem } from "../owners.js";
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
    detail = statusOf(scene).detail || _("Choose the country that sends them. The move ends your turn.");
  }
  const switchStep = () => (orders.isMoving = !orders.isMoving);
  return [
    heading(scene, { step: isMoving ? 2 : 1, title, detail, aside: cardEarned(context) }),
    row(
      scene.view.phase === "vote" && redistribute(context),
      offers.attack &&
        offers.move &&
        action("step", isMoving ? _("Attack again") : _("Move armies"), switchStep, { shortcut: "M" }),
      action("end-turn", _("End turn"), () => commands.act({ type: "end_turn" }), {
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
export function attackPanel(context, { source, target, odds }) {
  const { scene, orders } = context;
  const { armies } = scene.view;
  const { keep } = orders.settings;
  const [ours, theirs] = [scene.lookOf(source), scene.lookOf(target)];
  const forces = el(
    "span",
    { class: "cq-forces" },
    [emblem(ours), el("b", {}, armies[source] - 1), " ", el("span", {}, _("against"))],
    [" ", emblem(theirs), el("b", {}, armies[target])],
  );
  const grade = odds >= 0.6 ? "is-good" : odds >= 0.4 ? "is-even" : "is-poor";
  const chance = el(
    "p",
    { class: `cq-odds ${grade}` },
    el("b", {}, percent(odds)),
    " ",
    el("span", {}, pgettext("after a chance", "to take it")),
  );
  const bar = [ours, theirs].map(({ colour }, side) =>
    el("span", { style: { background: colour, "flex-grow": String(side ? 1 - odds : odds) } }),
  );
  const limit = keep > 1 ? _("down to {armies}", { armies: keep }) : _("until it falls");
  const keeping = [_("Keep {count}", { count: keep }), icon("down")];
  const title = _("Attack {country}", { country: scene.countryName(target) });
  return [
    heading(scene, { step: 1, title, detail: forces, aside: chance }),
    el("div", { class: "cq-odds-bar" }, bar),
    el(
      "div",
      { class: "cq-settings" },
      action("step", _("End attack"), () => (orders.isMoving = true), { shortcut: "M" }),
      diceChoice(context),
      action("keep", keeping, () => openLimits(context), { "aria-haspopup": "dialog", shortcut: "K" }),
    ),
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

/** @param {Context} context @param {() => void} [onChoice] */
function diceChoice({ orders }, onChoice) {
  const choices = [1, 2, 3].map((dice) =>
    action(
      `dice-${dice}`,
      die(dice),
      () => {
        orders.settings.dice = dice;
        onChoice?.();
      },
      {
        "aria-label": ngettext("{count} die", "{count} dice", dice),
        "aria-pressed": dice === orders.dice,
        disabled: dice > (orders.attack?.most ?? 0),
        shortcut: String(dice),
      },
    ),
  );
  return el("div", { class: "cq-dice-choice", role: "group", "aria-label": _("Dice for a roll") }, choices);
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
        settings.keep = keep;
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
