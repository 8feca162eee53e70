// The requests behind the buttons and the menu.

import { recall, remember } from "../../../net/storage.js";
import { confirm } from "../../../ui/dialogs.js";
import { _, sentences } from "../../../ui/words.js";
import { percent } from "./odds.js";

/** @import {Table} from "../../../net/table.js" */
/** @import {ConquestIntent} from "../../../net/wire.js" */
/** @import {Frame, MenuItem} from "../../game.js" */
/** @import {Scene} from "./scene.js" */
/** @typedef {"always_go_on" | "always_most"} Tick */

/** @type {Tick[]} */
const TICKS = ["always_go_on", "always_most"];
const AT_ANY_TIME = ["prefer", "resign", "end_now"];

export class Commands {
  /** The intents that have not been answered yet. @type {string[]} */
  unanswered = [];
  /** The turn in which the player has been told of an easy card. */
  #warnedIn = "";

  /** @param {Table} table @param {Frame} frame @param {Scene} scene @param {() => void} onChange */
  constructor(table, frame, scene, onChange) {
    this.table = table;
    this.frame = frame;
    this.scene = scene;
    this.onChange = onChange;
  }

  /** @param {ConquestIntent} intent */
  async act(intent, seat = this.scene.seat) {
    const key = JSON.stringify([intent, seat]);
    // On a slow link, an impatient second tap would roll again or earn a refusal.
    if (intent.type !== "place" && this.unanswered.includes(key)) return null;
    // An early vote must outlast the placers that follow; a late one must not count in the next vote.
    const isTimeless =
      AT_ANY_TIME.includes(intent.type) || (intent.type === "vote" && this.scene.view.phase === "place");
    this.unanswered.push(key);
    this.onChange();
    try {
      return await this.table.ask("act", { intent, seat, prompt: isTimeless ? null : this.scene.snapshot.prompt });
    } finally {
      this.unanswered.splice(this.unanswered.indexOf(key), 1);
      this.onChange();
    }
  }

  /** Like `act`, but it asks once in a turn before the attacks end without an easy card. @param {ConquestIntent} intent */
  async actOrAsk(intent) {
    const { scene } = this;
    const [easy, turn] = [scene.offers.easy_card, `${scene.view.round} ${scene.seat}`];
    if (!easy || turn === this.#warnedIn || !["end_turn", "move"].includes(intent.type)) return this.act(intent);
    this.#warnedIn = turn;
    const text = _("A conquest earns a card, and {source} takes {target} with a chance of {odds}.", {
      source: scene.countryName(easy.source),
      target: scene.countryName(easy.target),
      odds: percent(easy.odds, !scene.hasDice),
    });
    const isSure = await confirm(
      _("Go without a card?"),
      text,
      intent.type === "move" ? _("Move anyway") : _("End turn"),
    );
    return isSure && this.scene.snapshot.prompt === scene.snapshot.prompt ? this.act(intent) : null;
  }

  /** One tap speaks for all at this device who are asked. */
  goOn() {
    const voters = this.scene.ownViews.filter((view) => view.offers.vote?.includes("go_on")).map((view) => view.seat);
    const awaited = voters.filter((seat) => seat !== null && this.scene.snapshot.waiting_on.includes(seat));
    for (const seat of awaited.length ? awaited : voters) this.act({ type: "vote", choice: "go_on" }, seat);
  }

  /**
   * K19. A tick is remembered for the next game, unless it is only one of several people's here.
   * @param {Tick} tick @param {boolean} isOn @param {number | null} [onlySeat]
   */
  setTick(tick, isOn, onlySeat) {
    const seats = this.scene.ownViews.filter((view) => view.offers.prefer).map((view) => view.seat);
    for (const seat of onlySeat === undefined ? seats : [onlySeat]) this.act({ type: "prefer", [tick]: isOn }, seat);
    if (onlySeat === undefined || seats.length === 1) remember(`conquest.${tick}`, isOn);
  }

  restoreTicks() {
    for (const view of this.scene.ownViews.filter(({ offers }) => offers.prefer)) {
      for (const tick of TICKS) {
        if (recall(`conquest.${tick}`) && !view[tick]) this.act({ type: "prefer", [tick]: true }, view.seat);
      }
    }
  }

  /** @param {boolean} agree */
  answerProposal(agree) {
    const views = this.scene.ownViews.filter((view) => view.offers.end_now?.includes(agree));
    for (const { seat } of agree ? views : views.slice(0, 1)) this.act({ type: "end_now", agree }, seat);
  }

  /** @returns {MenuItem[]} */
  menuItems() {
    return [...this.#tickItems(), ...this.#endingItems()];
  }

  /** @returns {MenuItem[]} */
  #tickItems() {
    const views = this.scene.ownViews.filter((view) => view.offers.prefer);
    const labels = {
      always_go_on: [_("Always go on"), _("Ask me whether to go on")],
      always_most: [_("Always defend with the most"), _("Ask me how to defend")],
    };
    const ticks = TICKS.filter(
      (tick) => views.length && (tick === "always_most" ? this.scene.hasDice : this.scene.rules.reinforce !== "turn"),
    );
    return ticks.map((tick) => {
      const isOn = views.every((view) => view[tick]);
      const icon = tick === "always_most" ? "shield" : "check";
      return { label: labels[tick][Number(isOn)], icon, action: () => this.setTick(tick, !isOn) };
    });
  }

  #endingItems() {
    const { scene } = this;
    /** @type {MenuItem[]} */
    const items = [];
    if (scene.ownViews.some((view) => view.offers.end_now?.includes(true))) {
      items.push({ label: _("End the game now…"), icon: "trophy", action: () => this.#proposeToEnd() });
    }
    for (const { seat, offers } of scene.ownViews) {
      if (!offers.resign || seat === null) continue;
      items.push({
        label: scene.sharesScreen ? _("Resign as {name}…", { name: scene.seats[seat].name }) : _("Resign…"),
        icon: "flag",
        danger: true,
        action: async () => (await this.frame.confirmResign()) && this.act({ type: "resign" }, seat),
      });
    }
    return items;
  }

  async #proposeToEnd() {
    const { seats, view, snapshot, heldSeats } = this.scene;
    const playing = [...seats.keys()].filter((seat) => view.players[seat].lost_in == null);
    const people = playing.filter((seat) => seats[seat].control !== "bot");
    const text = [_("When all the people still playing agree, the game ends: most countries wins, then most armies.")];
    if (snapshot.offers?.can_lose) text.push(_("If you are behind, you can lose rating points."));
    if (snapshot.offers?.can_gain && people.length < playing.length) {
      text.push(_("The bots have no say in this, so being ahead of a bot gains you no points."));
    }
    let [title, yes] = view.proposal
      ? [_("Agree to end the game?"), _("Agree")]
      : [_("Propose to end the game?"), _("Propose it")];
    if ((view.proposal?.waiting_for ?? people).every((seat) => heldSeats.includes(seat))) {
      [title, yes] = [_("End the game now?"), _("End it")];
    }
    if (await confirm(title, sentences(...text), yes)) this.answerProposal(true);
  }
}
