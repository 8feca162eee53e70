// What is told beside the board: the players, the status, the wish to take back, the strengths and the moves.
/** @import { Scene } from "./scene.js" */
import { button, el, svg } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { _, listed, pgettext, render, sentences } from "../../ui/words.js";
import { pileName } from "./solid.js";

/** @param {Scene} scene */
export function players(scene) {
  return [scene.white, 1 - scene.white].map((seat) => {
    const isUp = scene.snapshot.waiting_on.includes(seat) || scene.view.result?.winner === seat;
    return el(
      "li",
      { class: `cubes-player ${isUp ? "is-up" : ""}` },
      emblem(scene, seat),
      el("b", { dir: "auto" }, scene.name(seat)),
      el("span", {}, el("span", { class: "cubes-colour" }, `${scene.colourName(seat)} · `), note(scene, seat)),
    );
  });
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function emblem(scene, seat) {
  const isProgram = scene.isComputer(seat) || scene.snapshot.seats[seat].outside_bot;
  return el("span", { class: "cubes-emblem", "data-colour": scene.colour(seat) }, icon(isProgram ? "chip" : "brain"));
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function note(scene, seat) {
  const [{ result, moves }, sitter] = [scene.view, scene.snapshot.seats[seat]];
  if (result && result.winner == null) return pgettext("side", "drew");
  if (result) return result.winner === seat ? pgettext("side", "won") : pgettext("side", "lost");
  if (sitter.stand_in) return pgettext("side", "a bot plays");
  if (sitter.control === "absent") return pgettext("side", "away");
  if (seat !== scene.view.turn)
    return moves.length ? pgettext("side", "played {pile}", { pile: moves.at(-1) }) : pgettext("side", "moves second");
  if (seat === scene.you) return _("Your move");
  return scene.isComputer(seat) ? pgettext("side", "thinking") : pgettext("side", "to move");
}

/**
 * @param {Scene} scene
 * @param {{isYellow: boolean, hinted: string | null, isTouch: boolean}} now
 */
export function status(scene, { isYellow, hinted, isTouch }) {
  const { view, snapshot, last } = scene;
  const line = snapshot.status_line;
  let [title, detail] = [render(line ?? {}), render(line?.hint ?? {})];
  let sign = /** @type {Element} */ (icon(view.offers.drop ? "magnifier" : "hourglass"));
  if (view.result) {
    const names = listed((snapshot.hinted ?? []).map((seat) => snapshot.seats[seat].name ?? ""));
    if (names) detail = sentences(detail, _("{names} had hints.", { names }));
    sign = view.result.winner == null ? icon("swap") : emblem(scene, view.result.winner);
  } else if (hinted) {
    [title, detail, sign] = [_("Master would play {pile}", { pile: hinted }), "", icon("bulb")];
  } else if (isYellow && last) {
    const played = { name: scene.name(1 - view.turn), pile: pileName(last) };
    title = scene.strength ? _("The computer played {pile}", played) : _("{name} played {pile}", played);
    [detail, sign] = [_("level {level}", { level: last.level + 1 }), icon("hourglass")];
  } else if (view.offers.drop && !snapshot.seats[view.turn].stand_in) {
    detail = isTouch ? _("Tap a pile, then Drop") : _("Click a pile or a lit field");
    if (isTouch && scene.you != null) [title, detail] = [detail, _("Four in a row wins, in any direction.")];
  }
  return [sign, el("h1", {}, title), detail && el("p", {}, detail)];
}

/**
 * C9.
 * @param {Scene} scene
 * @param {(agree: boolean) => unknown} answer
 */
export function takeBackWish(scene, answer) {
  const { take_back_asked_by: asker, offers, turn } = scene.view;
  if (asker == null) return [];
  const name = scene.name(asker);
  const title = asker === scene.you ? _("You would like to take back") : _("{name} would like to take back", { name });
  if (!offers.consent)
    return [el("b", {}, title), el("p", {}, _("Waiting for {name}", { name: scene.name(1 - asker) }))];
  return [
    el("b", {}, title),
    el(
      "p",
      {},
      turn === asker ? _("Their last cube would go, and your answer to it.") : _("Their last cube would go."),
    ),
    el(
      "div",
      { class: "buttons" },
      button(_("Decline"), () => answer(false)),
      button(_("Allow"), () => answer(true), { class: "main" }),
    ),
  ];
}

/**
 * C7.
 * @param {Scene} scene
 * @param {(level: string) => unknown} choose
 */
export function strengthChoice(scene, choose) {
  const choices = (scene.view.offers.set_strength ?? []).map((level, rank) => {
    const bars = [0, 1, 2].map((bar) =>
      svg("path", { d: `M${5 + 7 * bar} 19v-${4 + 5 * bar}`, "stroke-width": 4, opacity: bar <= rank ? 1 : 0.3 }),
    );
    const isChosen = level === scene.strength;
    const gauge = svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, bars);
    return button(
      [gauge, render({ key: `level_${level}`, message: level }), isChosen && icon("check")],
      () => choose(level),
      {
        "aria-pressed": isChosen,
      },
    );
  });
  return el("div", { class: "cubes-strengths", role: "group", "aria-label": _("Strength") }, choices);
}

/**
 * @param {Scene} scene
 * @param {boolean} isYellow
 */
export function moveRows(scene, isYellow) {
  const { moves } = scene.view;
  const cells = moves.map((pile, number) => {
    const seat = number % 2;
    const colour = isYellow && number === moves.length - 1 ? "yellow" : scene.colour(seat);
    const cube = { class: "cubes-field", "data-colour": colour, "data-dot": seat !== scene.white };
    return el("span", {}, el("span", { ...cube, role: "img", "aria-label": scene.colourName(seat) }), pile);
  });
  const rows = cells.flatMap((cell, number) =>
    number % 2 ? [] : el("li", {}, el("small", {}, number / 2 + 1), cell, cells[number + 1]),
  );
  return rows.length
    ? el("ol", { class: "cubes-moves" }, rows)
    : el("p", { class: "muted" }, _("No move has been made yet."));
}
