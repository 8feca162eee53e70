// A game of Cubes: makes the parts of its screen, and keeps them in step with the play.
/** @import { Table } from "../../net/table.js" */
/** @import { Snapshot } from "../../net/wire.js" */
/** @import { IconName } from "../../ui/icons.js" */
/** @import { Frame, GameScreen, MenuItem } from "../game.js" */
/** @import { Parts } from "./layout.js" */
import { goToPuzzles } from "../../screens/screen.js";
import { openDialog, toast } from "../../ui/dialogs.js";
import { button, el, fill, prefersStillness, setAttributes } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { _, render } from "../../ui/words.js";
import { phoneLayout, WIDE, wideLayout } from "./layout.js";
import { moveRows, players, status, strengthChoice, takeBackWish } from "./panels.js";
import { Play } from "./play.js";
import { loadStyles, PlayArea } from "./play_area.js";

const CHANGING_MS = 600;

/**
 * @param {Table} table
 * @param {Frame} frame
 * @returns {Promise<GameScreen>}
 */
export async function create(table, frame) {
  await loadStyles();
  return new CubesScreen(table, frame);
}

class CubesScreen {
  element = el("div", { class: "cubes" });
  #flash = el("div", { class: "cubes-flash" });
  #closing = new AbortController();
  #play;
  #area;
  #parts;

  /**
   * @param {Table} table
   * @param {Frame} frame
   */
  constructor(table, frame) {
    const flash = () => prefersStillness() || this.#flash.animate({ opacity: [1, 0] }, 150);
    const play = (this.#play = new Play(table, frame, { draw: () => this.#draw(), flash }));
    this.#area = new PlayArea(play);
    this.#parts = this.#makeParts(frame);
    const { signal } = this.#closing;
    WIDE.addEventListener("change", () => this.#arrange(), { signal });
    this.#arrange();
  }

  /** @param {Snapshot} snapshot */
  show(snapshot) {
    const isNew = snapshot.seq > this.#play.scene.snapshot.seq;
    const before = this.#play.scene.view;
    if (this.#play.receive(snapshot)) this.#area.board.letFall(this.#play.scene.last);
    const { offers, result } = this.#play.scene.view;
    if ((offers.consent && !before.offers.consent) || (result && !before.result)) {
      // On a phone other buttons now take the place of Drop. A tap that was meant for it must not press them.
      this.element.classList.add("is-changing");
      setTimeout(() => this.element.classList.remove("is-changing"), CHANGING_MS);
    }
    const declined = snapshot.log?.find((line) => line.key === "cubes_declines");
    if (isNew && declined) toast(render(declined), "refusal");
    this.#draw();
  }

  close() {
    this.#closing.abort();
    this.#play.close();
    this.#area.close();
  }

  /**
   * @param {Frame} frame
   * @returns {Parts}
   */
  #makeParts(frame) {
    const play = this.#play;
    /** @type {(name: IconName, label: string, action: () => unknown, kind?: string) => HTMLElement} */
    const control = (name, label, action, kind = "") =>
      button([icon(name), el("span", {}, label)], action, { class: kind });
    return {
      players: el("ul", { class: "cubes-players" }),
      status: el("div", { class: "cubes-status" }),
      board: this.#area.board.element,
      planes: this.#area.planes.element,
      banners: frame.banners,
      wish: el("div", { class: "cubes-wish" }),
      clock: el("div", { class: "cubes-clock" }, frame.clock),
      chat: frame.chatButton,
      menu: frame.menuButton(() => this.#menuItems()),
      strength: el("div", { class: "cubes-strength" }),
      moves: el("div", { class: "cubes-move-list", role: "group", "aria-label": _("Moves"), tabindex: 0 }),
      end: el("div", { class: "cubes-end" }, frame.endActions()),
      puzzles: control("target", _("Puzzles"), () => goToPuzzles("cubes", play.scene.snapshot.table), "cubes-puzzles"),
      turnLeft: this.#area.turnLeft,
      turnRight: this.#area.turnRight,
      drop: control("drop", "", () => play.drop(play.chosen), "main cubes-drop"),
      hint: control("bulb", _("Hint"), () => play.askHint(), "cubes-hint"),
      takeBack: control("undo", _("Take back"), () => play.takeBack()),
      changeSides: control("swap", _("Change sides"), () => play.changeSides()),
      resign: control("flag", _("Resign"), () => play.resign()),
    };
  }

  #menuItems() {
    const play = this.#play;
    const { offers } = play.scene.view;
    const chooseStrength = () => {
      const choice = strengthChoice(play.scene, (level) => (dialog.close(), play.setStrength(level)));
      const dialog = openDialog(_("Strength"), choice);
    };
    /** @type {(MenuItem | false | undefined)[]} */
    const items = [
      !WIDE.matches && {
        label: _("Moves"),
        icon: "history",
        action: () => openDialog(_("Moves"), moveRows(play.scene, false)),
      },
      !WIDE.matches && offers.set_strength && { label: _("Strength"), icon: "chip", action: chooseStrength },
      !WIDE.matches &&
        offers.set_strength && { label: _("Change sides"), icon: "swap", action: () => play.changeSides() },
      play.scene.strength != null && {
        label: play.hasShortYellow ? _("Long yellow flash") : _("Short yellow flash"),
        icon: "bolt",
        action: () => (play.hasShortYellow = !play.hasShortYellow),
      },
      offers.resign && { label: _("Resign"), icon: "flag", action: () => play.resign(), danger: true },
    ];
    return items.filter((item) => typeof item === "object");
  }

  #arrange() {
    this.element.className = `cubes ${WIDE.matches ? "is-wide" : "is-phone"}`;
    this.#area.planes.enlarge(null);
    fill(this.element, (WIDE.matches ? wideLayout : phoneLayout)(this.#parts), this.#flash);
    this.#draw();
  }

  #draw() {
    const [play, parts] = [this.#play, this.#parts];
    const { scene, isYellow, isLocked } = play;
    const isTouch = matchMedia("(pointer: coarse)").matches;
    this.element.classList.toggle("is-locked", isLocked);
    this.element.classList.toggle("is-over", Boolean(scene.view.result));
    this.#area.show(scene, scene.cubes(isYellow), isLocked);
    const hinted = play.chosen === play.hinted ? play.hinted : null;
    fill(parts.status, status(scene, { isYellow, hinted, isTouch }));
    fill(parts.players, players(scene));
    fill(parts.moves, moveRows(scene, isYellow)).scrollTop = parts.moves.scrollHeight;
    const strengths = strengthChoice(scene, (level) => play.setStrength(level));
    refill(
      parts.strength,
      scene.view.offers.set_strength ? [el("h2", { class: "capitals" }, _("STRENGTH")), strengths] : [],
    );
    const wasAnswering = parts.wish.contains(document.activeElement);
    refill(
      parts.wish,
      takeBackWish(scene, (agree) => play.consent(agree)),
    );
    if (wasAnswering && !scene.view.offers.consent && !isTouch) this.#area.piles.focus();
    this.#drawButtons();
  }

  #drawButtons() {
    const [{ scene, isLocked, chosen, isAskingHint }, parts] = [this.#play, this.#parts];
    const { offers, result } = scene.view;
    const isRunning = scene.plays && !result;
    const hasHints = Boolean(scene.snapshot.terms?.hints || scene.snapshot.offers?.hint);
    // `disabled` would drop the keyboard's focus whenever the other side moves.
    /** @type {(control: HTMLElement, isShown: unknown, isOn: unknown) => unknown} */
    const set = (control, isShown, isOn) => setAttributes(control, { hidden: !isShown, "aria-disabled": !isOn });
    set(parts.drop, isRunning && (chosen || !WIDE.matches), scene.landing(chosen) && !isLocked);
    set(parts.hint, isRunning && hasHints, scene.snapshot.offers?.hint && !isAskingHint);
    set(parts.takeBack, scene.plays, scene.takingBack.isOffered && !isLocked);
    set(parts.changeSides, offers.set_strength, offers.change_sides && !isLocked);
    set(parts.resign, offers.resign, true);
    parts.end.hidden = parts.puzzles.hidden = !result;
    parts.drop.children[1].textContent = chosen ? _("Drop on {pile}", { pile: chosen }) : _("Drop");
  }
}

/**
 * Leaves children alone that would look the same: a button that is replaced under a finger loses its tap.
 * @param {HTMLElement} element
 * @param {Element[]} children
 */
function refill(element, children) {
  const isSame =
    children.length === element.children.length &&
    children.every((child, at) => child.isEqualNode(element.children[at]));
  if (!isSame) fill(element, children);
}
