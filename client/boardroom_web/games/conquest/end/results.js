// Conquest's part of the end screen: the standings, and what the check of the dice has found.

import { button, el, fill } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { _, render } from "../../../ui/words.js";
import { emblem } from "../owners.js";
import { armiesInWords, countriesInWords, teamHeading } from "../panels/players.js";
import { checkDice } from "./dice_check.js";

/** @import {Result} from "../../../net/wire.js" */
/** @import {Scene} from "../model/scene.js" */
/** @import {Table} from "../../../net/table.js" */
/** @import {DiceRecord} from "./dice_record.js" */

/** @param {Table} table @param {Scene} scene @param {Result} result @param {DiceRecord} record @param {() => void} save */
export function results(table, scene, result, record, save) {
  const rows = result.ranking.map((seat, rank) => {
    const { lost_in: round, resigned, countries, armies } = scene.view.players[seat];
    const mission = scene.view.mission_texts?.[seat];
    const hasWon = result.winners.includes(seat);
    const lost = resigned ? _("Resigned in round {round}", { round }) : _("Out in round {round}", { round });
    return el(
      "li",
      { class: hasWon && "has-won" },
      el("b", {}, hasWon ? icon("trophy") : result.places[rank]),
      emblem(scene.lookOfSeat(seat)),
      el("strong", {}, scene.nameOf(seat)),
      el("span", {}, round == null ? `${countriesInWords(countries)} · ${armiesInWords(armies)}` : lost),
      mission && el("small", {}, _("Mission: {mission}", { mission })),
    );
  });
  const teams = [...new Set(result.ranking.map((seat) => scene.teamOf(seat)))];
  const lists = teams.flatMap((team) => [
    team && teamHeading(scene, team, false),
    el(
      "ol",
      {},
      rows.filter((unused, rank) => scene.teamOf(result.ranking[rank]) === team),
    ),
  ]);
  const dice = el(
    "div",
    { class: "cq-verdict", role: "status" },
    icon("hourglass"),
    el("p", {}, _("Checking the dice…")),
  );
  const review = el("section", { class: "cq-review" });
  import("./review.js").then(
    ({ showReview }) => showReview(review, table, scene),
    () => review.append(el("p", { class: "muted" }, _("The review could not be loaded. Reload the page to see it."))),
  );
  checkDice(table, scene, record).then(({ grade, words }) => {
    dice.dataset.grade = grade;
    const isPassed = grade === "fair" || grade === "partly";
    const offersFile = !isPassed && scene.snapshot.offers?.export;
    fill(
      dice,
      icon(isPassed ? "shield" : "warning"),
      el("p", {}, words),
      offersFile && button([icon("save"), _("Save to a file")], save),
    );
  });
  return el(
    "div",
    { class: "cq-results" },
    scene.view.reason_text && el("p", { class: "muted" }, render(scene.view.reason_text)),
    el("div", { class: "cq-standings" }, lists),
    review,
    dice,
  );
}
