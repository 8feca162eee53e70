// K22: whose secrets a shared device shows, and what hides them while it changes hands.

/** @import {Scene} from "./scene.js" */

// One player's double tap must not lift the next one's cover.
const HOLD_MS = 800;

export class Cover {
  #isLifted = false;
  canLift = true;
  #timer = 0;

  /** @param {Scene} scene @param {() => void} onChange */
  constructor(scene, onChange) {
    this.scene = scene;
    this.onChange = onChange;
  }

  /** @param {Scene} scene */
  follow(scene) {
    const before = this.scene;
    this.scene = scene;
    const hasPassedOn = before.view.turn === before.seat && scene.view.turn !== before.seat;
    if (this.isNeeded && (hasPassedOn || scene.seat !== before.seat)) this.lower();
  }

  lower() {
    this.#isLifted = this.canLift = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.canLift = true;
      this.onChange();
    }, HOLD_MS);
  }

  lift() {
    this.#isLifted = this.canLift;
  }

  get isNeeded() {
    const { sharesScreen, seat, hasCards, rules, view } = this.scene;
    return sharesScreen && seat !== null && !view.result && Boolean(hasCards || rules.fog || rules.goal === "missions");
  }

  get hidesSecrets() {
    return this.isNeeded && !this.#isLifted;
  }

  get hidesMap() {
    return this.hidesSecrets && Boolean(this.scene.rules.fog);
  }

  /** A defence or a vote can be given without anybody leaving the room. */
  get letsAnswer() {
    const { isUp, view } = this.scene;
    return isUp && (view.phase === "defend" || view.phase === "vote");
  }
}
