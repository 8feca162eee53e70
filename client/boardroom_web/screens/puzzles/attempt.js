// A try at one puzzle: the moves that the server has accepted, and the position that shows.
/** @import { Connection } from "../../net/connection.js" */
/** @import { PuzzleAnswer, PuzzleVerdict } from "../../net/wire.js" */
import { Refusal } from "../../net/socket.js";
import { showRefusal } from "../../net/table.js";
import { playSound } from "../../ui/sound.js";

const STEP_MS = 700;

export class Attempt {
  /** @type {PuzzleAnswer | undefined} */
  answer;
  /** @type {PuzzleVerdict | undefined} */
  verdict;
  /** Why it did not open. */
  failure = "";
  isWaiting = false;
  hasIdea = false;
  /** @type {object[]} */
  #moves = [];
  /** The verdicts to go back to: at the start, and before the move that is being tried. */
  #first = /** @type {PuzzleVerdict | undefined} */ (undefined);
  #before = /** @type {PuzzleVerdict | undefined} */ (undefined);
  /** @type {unknown[]} */
  #views = [];
  #shown = 0;
  #timer = 0;
  #connection;
  #onChange;

  /**
   * @param {Connection} connection
   * @param {string} game
   * @param {string} id
   * @param {() => void} onChange
   */
  constructor(connection, game, id, onChange) {
    this.#connection = connection;
    this.#onChange = onChange;
    this.game = game;
    this.id = id;
  }

  /** @returns {any} */
  get view() {
    return this.#views[this.#shown];
  }

  get goesOn() {
    return this.verdict?.outcome === "open" || this.verdict?.outcome === "right";
  }

  get takesMoves() {
    return this.goesOn && !this.isWaiting && !this.#timer;
  }

  get hasBegun() {
    return this.#moves.length > 0 || (this.verdict != null && !this.goesOn);
  }

  open() {
    return this.#ask([]);
  }

  /** @param {object} intent */
  play(intent) {
    if (this.takesMoves) this.#ask([...this.#moves, intent]);
  }

  /** First the idea, and then the move. */
  askHint() {
    if (this.takesMoves) this.#ask(this.#moves, this.hasIdea ? "move" : "idea");
  }

  askSolution() {
    if (!this.isWaiting) this.#ask(this.#moves, "solution");
  }

  /** From before the wrong move. */
  retry() {
    if (this.#before && !this.isWaiting) this.#show(this.#before, [this.#before.view]);
  }

  restart() {
    if (this.isWaiting) return;
    [this.#moves, this.#before, this.hasIdea] = [[], this.#first, false];
    this.retry();
  }

  /**
   * Through a refutation or the solution.
   * @param {number} steps
   */
  canStep(steps) {
    return ["wrong", "shown"].includes(this.verdict?.outcome ?? "") && this.#shown + steps in this.#views;
  }

  /** @param {number} steps */
  step(steps) {
    if (this.canStep(steps)) this.#goTo(this.#shown + steps, false);
  }

  close() {
    clearTimeout(this.#timer);
    this.#onChange = () => {};
  }

  /**
   * @param {number} shown
   * @param {boolean} playsOn
   */
  #goTo(shown, playsOn) {
    clearTimeout(this.#timer);
    this.#shown = shown;
    this.#timer = playsOn && shown + 1 in this.#views ? setTimeout(() => this.#goTo(shown + 1, true), STEP_MS) : 0;
    this.#onChange();
  }

  /**
   * @param {PuzzleVerdict} verdict
   * @param {unknown[]} views The first is the one that they start from.
   */
  #show(verdict, views) {
    [this.verdict, this.#views] = [verdict, views];
    this.#goTo(Math.min(1, views.length - 1), true);
  }

  /**
   * @param {object[]} moves
   * @param {"idea" | "move" | "solution"} [help]
   */
  async #ask(moves, help) {
    this.isWaiting = true;
    this.#onChange();
    const asked = this.#connection.request("play_puzzle", { game: this.game, puzzle: this.id, moves, help });
    const ok = await asked.catch((error) => {
      if (this.verdict || !(error instanceof Refusal)) return showRefusal(error);
      this.failure = error.message;
      return null;
    });
    this.isWaiting = false;
    if (!ok?.puzzle) return this.#onChange();
    const { verdict } = (this.answer = ok.puzzle);
    const views = verdict.steps ? [this.#before?.view, ...verdict.steps] : [verdict.view];
    this.verdict = verdict;
    this.#first ??= verdict;
    if (this.goesOn) [this.#moves, this.#before, this.hasIdea] = [moves, verdict, help != null];
    if (verdict.outcome === "solved") playSound("win");
    if (verdict.outcome === "wrong") playSound("refusal");
    this.#show(verdict, views);
  }
}
