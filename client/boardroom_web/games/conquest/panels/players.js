// The players: in short for a phone's bar, and in full for the desktop's rail and for a tap on that bar.

import { el } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { _, ngettext, pgettext, render } from "../../../ui/words.js";
import { CLOSED, NEUTRAL, UNSEEN, emblem, figure } from "../owners.js";

/** @import {TeamView} from "../../../net/wire.js" */
/** @import {Scene} from "../model/scene.js" */

/** @param {number} count */
export const countriesInWords = (count) => ngettext("{count} country", "{count} countries", count);
/** @param {number} count */
export const armiesInWords = (count) => ngettext("{count} army", "{count} armies", count);

/** @param {Scene} scene @param {number} seat @param {boolean} isCovered */
function standingOf(scene, seat, isCovered) {
  const player = scene.view.players[seat];
  const isUp = seat === scene.view.turn && !["vote", "over"].includes(scene.view.phase);
  const isOut = player.lost_in != null && !(player.resigned && player.countries);
  const isAway = scene.seats[seat].control === "absent" || Boolean(scene.seats[seat].stand_in);
  const states = {
    "is-up": isUp,
    "is-out": isOut,
    "is-away": isAway,
    "is-shown": seat === scene.seat,
    "is-rival": scene.teams.length > 0 && scene.seat !== null && !scene.isOnSide(seat),
  };
  const classes = Object.entries(states).flatMap(([name, applies]) => (applies ? [name] : []));
  const attributes = {
    class: ["cq-player", ...classes].join(" "),
    style: { "--owner": scene.lookOfSeat(seat).colour },
  };
  return { player, isUp, isOut, isAway, attributes, isKnown: !isOut && !isCovered && player.countries !== UNSEEN };
}

/** The seats of each team in that order, the viewer's team first. Without teams, all are one group. @param {Scene} scene @param {number[]} order */
function groupsOf(scene, order) {
  const teams = new Set([scene.seat ?? order[0], ...order].map((seat) => scene.teamOf(seat)));
  return [...teams].map((team) => ({ team, seats: order.filter((seat) => scene.teamOf(seat) === team) }));
}

/** @param {Scene} scene @param {TeamView} team */
function teamName(scene, team) {
  if (scene.seat === null || scene.sharesScreen) return _("Team {number}", team);
  if (team.seats.includes(scene.seat)) return _("Your team");
  return scene.teams.length === 2 ? _("Rivals") : _("Team {number}", team);
}

/** @param {Scene} scene @param {TeamView} team @param {boolean} isCovered */
export function teamHeading(scene, team, isCovered) {
  const total = team.is_beaten
    ? pgettext("of a team", "Beaten")
    : !isCovered && team.countries !== UNSEEN && countriesInWords(team.countries);
  const style = team === scene.teamOf(scene.seat) ? "cq-team is-own" : "cq-team";
  return el("p", { class: style }, el("b", {}, teamName(scene, team)), " ", el("span", {}, total));
}

/** K37, K38. @param {Scene} scene */
export function legend({ view: { owners } }) {
  const kinds = [
    owners.includes(NEUTRAL) && el("span", { class: "is-neutral" }, pgettext("country", "Neutral")),
    owners.includes(CLOSED) && el("span", { class: "is-closed" }, pgettext("country", "Closed")),
  ];
  return kinds.some(Boolean) && el("p", { class: "cq-legend" }, kinds);
}

/** @param {Scene} scene @param {boolean} isCovered */
export function playerChips(scene, isCovered) {
  const order = scene.seatOrder;
  const from = Math.max(0, order.indexOf(scene.seat ?? -1));
  const groups = groupsOf(scene, [...order.slice(from), ...order.slice(0, from)]);
  return groups
    .flatMap(({ seats }) => seats)
    .map((seat) => {
      const { player, isKnown, isOut, attributes } = standingOf(scene, seat, isCovered);
      const { team } = groups.find(({ seats }) => seats[0] === seat) ?? {};
      if (team) attributes.class += " begins-team";
      return el(
        "span",
        attributes,
        team && el("span", { class: "unseen" }, teamName(scene, team)),
        emblem(scene.lookOfSeat(seat)),
        el("span", { class: "cq-name" }, scene.nameOf(seat)),
        el("b", {}, isKnown ? player.countries : isOut ? "–" : "?", isKnown && el("small", {}, `+${player.income}`)),
      );
    });
}

/** @param {Scene} scene @param {boolean} isCovered */
export function playerList(scene, isCovered) {
  /** @param {number} seat */
  const rowOf = (seat) => {
    const { player, isKnown, isOut, isUp, isAway, attributes } = standingOf(scene, seat, isCovered);
    const sitter = scene.seats[seat];
    /** @type {(picture: Element, count: number, words: string) => HTMLElement} */
    const total = (picture, count, words) =>
      el("span", { role: "img", "aria-label": words, title: words }, picture, count);
    const cards = player.cards ?? 0;
    const totals = [
      total(icon("flag"), player.countries, countriesInWords(player.countries)),
      total(figure("infantry"), player.armies, armiesInWords(player.armies)),
      scene.hasCards && total(icon("card"), cards, ngettext("{count} card", "{count} cards", cards)),
    ];
    const fate = isOut ? _("Out in round {round}", { round: player.lost_in }) : _("In the fog");
    const badge = isAway
      ? sitter.stand_in
        ? pgettext("badge", "Bot")
        : pgettext("badge", "Away")
      : isUp && sitter.control !== "bot" && pgettext("badge", "Playing");
    const income = _("{armies} more each round", { armies: player.income });
    return el(
      "li",
      attributes,
      emblem(scene.lookOfSeat(seat)),
      el(
        "p",
        { class: "cq-name" },
        el("span", { title: sitter.name }, scene.nameOf(seat)),
        (sitter.control === "bot" || sitter.outside_bot) && icon("chip"),
        badge && el("i", {}, badge),
      ),
      el("p", { class: "cq-totals" }, isKnown ? totals : fate),
      isKnown && el("b", { role: "img", "aria-label": income, title: income }, `+${player.income}`),
    );
  };
  return groupsOf(scene, scene.seatOrder).map(({ team, seats }) =>
    el("div", { class: "cq-player-list" }, team && teamHeading(scene, team, isCovered), el("ul", {}, seats.map(rowOf))),
  );
}

/** @param {Scene} scene */
export function roundAndMap({ view, rules, map }) {
  const args = { round: view.round, limit: rules.round_limit };
  const round = rules.round_limit ? _("Round {round} of {limit}", args) : _("Round {round}", args);
  return `${view.phase === "draft" ? _("The draft") : round} · ${map.name}`;
}

/** K27, K39: the mission, the capitals or the share, with the progress. @param {Scene} scene @param {boolean} hidesSecrets */
export function goalLine({ view: { goal }, rules }, hidesSecrets) {
  if (!goal || (hidesSecrets && (rules.goal === "missions" || rules.fog))) return [];
  const progress = { have: goal.have ?? 0, need: goal.need };
  return [
    icon(rules.goal === "capitals" ? "crown" : "target"),
    el("span", {}, render(goal.text)),
    ...(goal.need
      ? [
          el("b", {}, _("{have} of {need}", progress)),
          el("i", { style: { "--done": String(Math.min(1, progress.have / goal.need)) } }),
        ]
      : []),
  ];
}
