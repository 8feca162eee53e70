// The board of a puzzle of Cubes, and where the puzzles' general parts stand around it.
/** @import { Attempt } from "../../screens/puzzles/attempt.js" */
/** @import { PuzzleBoard, PuzzleParts } from "../../screens/puzzles/puzzles.js" */
import { button, el, fill, loadStyle, setAttributes } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { playSound } from "../../ui/sound.js";
import { _, loadMoreWords } from "../../ui/words.js";
import { box, WIDE } from "./layout.js";
import { loadStyles, PlayArea } from "./play_area.js";
import { Position } from "./scene.js";

const CHANGING_MS = 400;
const YELLOW_MS = 1200;
const EMPTY = new Position({ seat: 0, moves: [], turn: 0, piles: {}, offers: {} }, 0);

/**
 * @param {PuzzleParts} parts
 * @returns {Promise<PuzzleBoard>}
 */
export async function create(parts) {
  await Promise.all([loadStyles(), loadMoreWords("cubes")]);
  await loadStyle(new URL("puzzle.css", import.meta.url));
  return new CubesPuzzle(parts);
}

class CubesPuzzle {
  element = el("div");
  /** The pile that a finger has chosen, for Drop to play. */
  chosen = /** @type {string | null} */ (null);
  hinted = /** @type {string | null} */ (null);
  #attempt = /** @type {Attempt | null} */ (null);
  #position = EMPTY;
  /** It runs while Red's new cube is yellow. */
  #yellowTimer = 0;
  #closing = new AbortController();
  #dropLabel = el("span");
  #drop = button([icon("drop"), this.#dropLabel], () => this.drop(this.chosen), { class: "main cubes-drop" });
  #area = new PlayArea(this);
  #parts;

  /** @param {PuzzleParts} parts */
  constructor(parts) {
    this.#parts = parts;
    WIDE.addEventListener("change", () => this.#arrange(), { signal: this.#closing.signal });
    this.#arrange();
  }

  /** @param {Attempt} attempt */
  show(attempt) {
    const [before, { view }] = [this.#position, attempt];
    this.#attempt = attempt;
    if (view && view !== before.view) {
      this.#position = new Position(view, view.seat);
      this.chosen = null;
      const hasDropped = view.moves.slice(0, -1).join() === before.view.moves.join();
      const fade = () => ((this.#yellowTimer = 0), this.#draw());
      clearTimeout(this.#yellowTimer);
      this.#yellowTimer = hasDropped && view.turn === view.seat ? setTimeout(fade, YELLOW_MS) : 0;
      if (hasDropped) {
        this.#area.board.letFall(this.#position.last);
        playSound("drop");
      }
    }
    this.hinted = attempt.verdict?.hint?.pile ?? null;
    this.chosen ??= this.hinted;
    this.#draw();
  }

  /**
   * A mouse plays at once, and a finger only chooses. What is not on offer is sent, for the server to say why not.
   * @param {string} pile
   * @param {boolean} isMouse
   * @param {number} [level] From 0.
   */
  press(pile, isMouse, level) {
    if (!this.#attempt?.takesMoves) return;
    const landing = this.#position.landing(pile);
    if (isMouse || !landing || (level ?? landing.level) !== landing.level) return this.drop(pile, level);
    this.chosen = pile;
    this.#draw();
  }

  /**
   * @param {string | null} pile
   * @param {number} [level]
   */
  drop(pile, level) {
    if (pile) this.#attempt?.play({ type: "drop", pile, level: level == null ? null : level + 1 });
  }

  close() {
    clearTimeout(this.#yellowTimer);
    this.#closing.abort();
    this.#area.close();
  }

  #arrange() {
    const [parts, { board, planes, turnLeft, turnRight }] = [this.#parts, this.#area];
    const actions = box("actions", parts.help, this.#drop, parts.onward);
    const turning = box("turning", turnLeft, parts.steps, el("p", {}, _("Drag to turn the board")), turnRight);
    parts.list.closest("dialog")?.close();
    planes.enlarge(null);
    this.element.className = `cubes is-puzzle ${WIDE.matches ? "is-wide" : "is-phone"}`;
    fill(
      this.element,
      box("bar", parts.back, parts.heading, parts.restart, !WIDE.matches && parts.openList),
      WIDE.matches
        ? [
            box("side", parts.list),
            box("stage", board.element, turning, box("verdict", parts.verdict, actions)),
            box("sheet", planes.element),
          ]
        : [box("stage", parts.verdict, board.element, turning), box("sheet", planes.element, actions)],
    );
    this.#draw();
  }

  #draw() {
    const [position, attempt, { chosen }] = [this.#position, this.#attempt, this];
    const isLocked = !attempt?.takesMoves;
    const isReplaced = !this.#parts.onward.hidden;
    if (isReplaced && !this.#drop.hidden) {
      // Another button now takes the place of Drop. The second half of a double tap must not press it.
      this.element.classList.add("is-changing");
      setTimeout(() => this.element.classList.remove("is-changing"), CHANGING_MS);
    }
    this.element.classList.toggle("is-locked", Boolean(attempt?.isWaiting));
    this.#area.show(position, position.cubes(this.#yellowTimer > 0), isLocked);
    setAttributes(this.#drop, {
      hidden: isReplaced || (WIDE.matches && !chosen),
      "aria-disabled": isLocked || !chosen,
    });
    this.#dropLabel.textContent = chosen ? _("Drop on {pile}", { pile: chosen }) : _("Drop");
  }
}
