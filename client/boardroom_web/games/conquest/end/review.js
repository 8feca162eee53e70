// Master's review on the end screen: each side's chance through the game, and a sentence that sums it up.

import { button, el, fill, loadStyle, svg } from "../../../ui/dom.js";
import { _, loadMoreWords, locale, render, sentences } from "../../../ui/words.js";
import { emblem } from "../owners.js";

/** @import {ChancePoint, Chances, WholeReview} from "../../../net/wire.js" */
/** @import {Scene} from "../model/scene.js" */
/** @import {Table} from "../../../net/table.js" */

await Promise.all([loadStyle(new URL("review.css", import.meta.url)), loadMoreWords("conquest_review")]);

const [WIDTH, HEIGHT] = [300, 100];
const RETRY_MS = 2000;

/**
 * It asks for a piece at a time, and only while the element shows. So closing the end screen stops the server's work.
 * @param {HTMLElement} element @param {Table} table @param {Scene} scene
 */
export function showReview(element, table, scene) {
  /** @type {WholeReview} */
  let game = { progress: 0, points: [], next_step: 0 };
  let [lastStep, isAsking, hasFailed] = [0, false, false];

  async function goOn() {
    if (isAsking) return;
    [isAsking, hasFailed] = [true, false];
    try {
      lastStep ||= ((await table.request("get_replay")).replay?.steps ?? 1) - 1;
      while (element.isConnected && game.next_step != null) {
        game = (await nextPiece(table, lastStep)) ?? game;
        draw();
      }
    } catch (refusal) {
      hasFailed = true;
      const cause = el("p", { role: "status" }, sentences(_("The review has stopped."), Object(refusal).message));
      fill(
        element,
        cause,
        button(_("Go on with the review"), () => (draw(), goOn())),
      );
    }
    isAsking = false;
  }

  function draw() {
    const waiting = [
      el("p", { class: "muted" }, _("Master is going through the game…")),
      el("progress", { value: game.progress, "aria-label": _("Master is going through the game…") }),
    ];
    fill(
      element,
      game.summary ? el("p", { class: "cq-summary", role: "status" }, render(game.summary)) : waiting,
      graph(scene, game.points, lastStep),
      game.sampled && el("p", { class: "muted" }, render(game.sampled)),
    );
  }

  draw();
  // It is told each time that the end screen opens.
  new ResizeObserver(() => element.isConnected && !hasFailed && goOn()).observe(element);
}

/** Nothing, after a while, if Master is not ready yet. @param {Table} table @param {number} step */
async function nextPiece(table, step) {
  try {
    const { game } = /** @type {Required<Chances>} */ ((await table.request("get_review", { step })).review);
    if (game) return game;
  } catch (refusal) {
    if (!["unavailable", "rate_limited"].includes(Object(refusal).code)) throw refusal;
  }
  await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  return null;
}

/** A touch reads the chances at that moment. @param {Scene} scene @param {ChancePoint[]} points @param {number} last */
function graph(scene, points, last) {
  const percent = new Intl.NumberFormat(locale(), { style: "percent" });
  const own = scene.snapshot.you.length === 1 ? scene.snapshot.you[0] : null;
  const seats = [...scene.snapshot.seats.keys()];
  /** @param {ChancePoint} point */
  const x = (point) => (WIDTH * point.step) / last;
  /** @param {number} seat */
  function line(seat) {
    const alive = points.slice(0, points.findLastIndex((point) => point.chances[seat]) + 2);
    return svg("polyline", {
      points: alive.map((point) => `${x(point)},${HEIGHT * (1 - point.chances[seat])}`).join(" "),
      stroke: scene.lookOfSeat(seat).colour,
      class: seat === own && "is-own",
    });
  }
  const cursor = svg("path", { class: "cq-cursor" });
  const caption = el("figcaption", {}, el("b", {}, _("Chance to win")));
  /** @param {ChancePoint} point */
  function read(point) {
    cursor.setAttribute("d", `M${x(point)} 0V${HEIGHT}`);
    const figures = seats.map((seat) =>
      el("span", { title: scene.nameOf(seat) }, emblem(scene.lookOfSeat(seat)), percent.format(point.chances[seat])),
    );
    fill(caption, el("b", {}, _("Chance to win in round {round}", { round: point.round })), figures);
  }
  /** @param {PointerEvent} event */
  function point(event) {
    const box = drawing.getBoundingClientRect();
    const step = ((event.clientX - box.left) / box.width) * last;
    if (points.length) read(points.findLast((each) => each.step <= step) ?? points[0]);
  }
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", onpointerdown: point, onpointermove: point },
    svg("path", { class: "cq-half", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    cursor,
    [...seats].sort((one, other) => Number(one === own) - Number(other === own)).map(line),
  );
  if (points.length) read(points[0]);
  const scale = [1, 0.5, 0].map((chance) => el("span", {}, percent.format(chance)));
  const label = { role: "img", "aria-label": _("The graph of the chances") };
  return el("figure", {}, el("div", label, el("div", {}, scale), drawing), caption);
}
