// What the player has chosen or asked for in a game of Cubes, and the intents that come of it.
/** @import { Table } from "../../net/table.js" */
/** @import { Snapshot } from "../../net/wire.js" */
/** @import { Frame } from "../game.js" */
import { recall, remember } from "../../net/storage.js";
import { announce } from "../../ui/dom.js";
import { playSound } from "../../ui/sound.js";
import { _ } from "../../ui/words.js";
import { Scene } from "./scene.js";

const YELLOW_MS = 2000;
const SHORT_YELLOW_MS = 500;
const SHORT_YELLOW = "cubes.short_yellow";

export class Play {
  /** The pile that a finger has chosen, for Drop to play. */
  chosen = /** @type {string | null} */ (null);
  hinted = /** @type {string | null} */ (null);
  /** Whether the other's new cube is still yellow. */
  isYellow = false;
  isAskingHint = false;
  #isSending = false;
  #timer = 0;
  #table;
  #frame;
  #screen;

  /**
   * @param {Table} table
   * @param {Frame} frame
   * @param {{draw: () => void, flash: () => void}} screen
   */
  constructor(table, frame, screen) {
    this.#table = table;
    this.#frame = frame;
    this.#screen = screen;
    this.scene = new Scene(table.snapshot);
  }

  /** C15. It also keeps a double click from being two moves. */
  get isLocked() {
    const { scene } = this;
    const isThinking = scene.snapshot.waiting_on.some((seat) => scene.isComputer(seat));
    return this.#isSending || (scene.strength != null && (this.isYellow || isThinking));
  }

  get hasShortYellow() {
    return Boolean(recall(SHORT_YELLOW));
  }

  set hasShortYellow(isShort) {
    remember(SHORT_YELLOW, isShort);
  }

  /**
   * @param {Snapshot} snapshot
   * @returns {boolean} Whether a cube has been dropped since the last one.
   */
  receive(snapshot) {
    const [before, scene] = [this.scene, new Scene(snapshot)];
    const [earlier, moves] = [before, scene].map(({ view }) => view.moves.join(" "));
    this.scene = scene;
    if (scene.view.result) this.chosen = this.hinted = null;
    if (moves === earlier) return false;
    // Snapshots may be skipped, so the moves tell what is new, and not the events.
    const hasDropped = !earlier.startsWith(moves);
    this.chosen = this.hinted = null;
    this.isYellow = hasDropped && !snapshot.you.includes(1 - scene.view.turn);
    clearTimeout(this.#timer);
    if (this.isYellow) {
      const fade = () => {
        this.isYellow = false;
        this.#screen.draw();
      };
      this.#timer = setTimeout(fade, this.hasShortYellow ? SHORT_YELLOW_MS : YELLOW_MS);
    }
    if (hasDropped) playSound("drop");
    return hasDropped;
  }

  /**
   * A mouse plays at once, and a finger only chooses. What is not on offer is sent, for the server to say why not.
   * @param {string} pile
   * @param {boolean} isMouse
   * @param {number} [level] From 0.
   */
  press(pile, isMouse, level) {
    const landing = this.scene.landing(pile);
    if (isMouse || !landing || (level ?? landing.level) !== landing.level) return this.drop(pile, level);
    this.chosen = pile;
    this.#screen.draw();
  }

  /**
   * @param {string | null} pile
   * @param {number} [level]
   */
  drop(pile, level) {
    if (pile) this.#move({ type: "drop", pile, level: level == null ? null : level + 1 });
  }

  takeBack() {
    this.#move({ type: "take_back" }, this.scene.takingBack.seat);
  }

  changeSides() {
    this.#move({ type: "change_sides" });
  }

  /** @param {boolean} agree */
  consent(agree) {
    this.#move({ type: "consent", agree });
  }

  /**
   * Without the prompt, since it holds whatever has been played meanwhile.
   * @param {string} level
   */
  setStrength(level) {
    this.#table.ask("act", { intent: { type: "set_strength", level }, seat: this.scene.snapshot.seat });
  }

  async resign() {
    if (await this.#frame.confirmResign()) this.#table.act({ type: "resign" });
  }

  async askHint() {
    if (this.isAskingHint || !this.scene.view.offers.drop) return;
    this.isAskingHint = true;
    this.#screen.draw();
    const hint = (await this.#frame.hint(this.scene.view.turn))?.intent;
    this.isAskingHint = false;
    if (hint?.type === "drop") {
      this.chosen = this.hinted = hint.pile;
      announce(_("Master would play {pile}", { pile: hint.pile }));
    }
    this.#screen.draw();
  }

  close() {
    clearTimeout(this.#timer);
  }

  /**
   * @param {{type: string} & Record<string, unknown>} intent
   * @param {number} [seat]
   */
  async #move(intent, seat) {
    if (!this.scene.plays || this.isLocked) return;
    this.#isSending = true;
    this.#screen.draw();
    const answer = await this.#table.act(intent, seat);
    this.#isSending = false;
    this.#screen.draw();
    if (!answer) this.#screen.flash();
  }
}
