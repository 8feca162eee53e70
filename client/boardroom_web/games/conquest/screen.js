// Puts the parts of the Conquest screen in their places, and keeps them in step with the snapshot.

import { openDialog, toast } from "../../ui/dialogs.js";
import { announce, el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { playSound } from "../../ui/sound.js";
import { _ } from "../../ui/words.js";
import { checkDice } from "./end/dice_check.js";
import { results } from "./end/results.js";
import { currentLayout } from "./layout.js";
import { Board } from "./map/board.js";
import { boxAt, middleOf } from "./map/geometry.js";
import { marksFor } from "./map/marks.js";
import { Commands } from "./model/commands.js";
import { Cover } from "./model/cover.js";
import { Orders } from "./model/orders.js";
import { Scene } from "./model/scene.js";
import { DicePanel } from "./panels/dice.js";
import { Hand } from "./panels/hand.js";
import { countriesOf, coverParts, hintCard, proposalCard } from "./panels/notices.js";
import { action } from "./panels/parts.js";
import { patch } from "./panels/patch.js";
import { goalLine, playerChips, playerList, roundAndMap } from "./panels/players.js";
import { Sheet } from "./panels/sheet.js";
import { statusOf } from "./panels/waiting.js";

/** @import {Table} from "../../net/table.js" */
/** @import {ConquestIntent, GameMap, Snapshot} from "../../net/wire.js" */
/** @import {Frame} from "../game.js" */
/** @import {DiceRecord} from "./end/dice_record.js" */

const RESULTS_AFTER_DICE_MS = 1400;

export class Screen {
  dice = new DicePanel();
  #sheet = new Sheet();
  #roster = el("div", { class: "cq-roster" });
  #details = el("div", { class: "cq-details" });
  #extras = el("div", { class: "cq-extras" });
  #questions = el("div");
  #coverSheet = el("div", { class: "cq-cover" });
  /** @type {ConquestIntent | null} */
  #hint = null;
  #isAskingHint = false;
  /** @type {HTMLElement | undefined} */
  #results;
  /** @type {HTMLElement | undefined} */
  #endActions;
  #seq = -1;
  #timers = { results: 0, countdown: 0 };
  #closing = new AbortController();

  /** @param {Table} table @param {Frame} frame @param {GameMap} map @param {{record: DiceRecord, stop: () => void}} chance */
  constructor(table, frame, map, chance) {
    this.table = table;
    this.frame = frame;
    this.chance = chance;
    const scene = (this.scene = new Scene(table.snapshot, map, table.player));
    this.commands = new Commands(table, frame, scene, this.redraw);
    this.orders = new Orders(scene, (intent) => this.commands.act(intent));
    this.cover = new Cover(scene, this.redraw);
    this.hand = new Hand(this.commands, this.cover);
    this.board = new Board(scene, marksFor(scene, this.orders, [], []), (country, how) => this.#pick(country, how));
    this.log = el("div", { class: "cq-log" }, frame.log());
    const tools = el(
      "div",
      { class: "cq-tools" },
      frame.chatButton,
      frame.menuButton(() => this.commands.menuItems()),
    );
    const notices = el("div", { class: "cq-notices" }, frame.banners, this.#questions);
    const corner = el("div", { class: "cq-corner" }, frame.clock, this.#extras);
    this.element = el(
      "div",
      { class: "conquest", onclick: this.redraw, style: { "--seats": String(scene.seats.length) } },
      el(
        "h1",
        { class: "cq-title" },
        el("img", { src: new URL("../../logo.svg", import.meta.url).href, alt: "" }),
        _("Conquest"),
      ),
      [this.#roster, tools, this.board.element, this.#coverSheet, this.#sheet.element, this.hand.element],
      [el("div", { class: "cq-floats" }, this.dice.element, corner, notices), this.log],
    );
    const fixed = [
      this.#roster,
      tools,
      this.hand.element,
      frame.clock,
      this.#extras,
      this.board.overview.element,
      this.board.tools,
    ];
    this.board.floating = [...fixed, this.dice.element];
    this.board.onRest = (tokens) => {
      // With room for their names and figures.
      const chosen = this.board.marks.chosen.map((country) => boxAt(middleOf(tokens[country]), 110, 90));
      this.dice.dodge(tokens, [...chosen, ...chosen, ...fixed.map((each) => each.getBoundingClientRect())]);
    };
    const { signal } = this.#closing;
    addEventListener("resize", this.redraw, { signal });
    addEventListener("keydown", (event) => this.#takeKey(event), { signal });
  }

  /** @param {Snapshot} snapshot */
  show(snapshot) {
    const before = this.scene;
    const scene = new Scene(snapshot, before.map, this.table.player, before.seat);
    this.scene = this.commands.scene = scene;
    this.orders.follow(scene);
    this.cover.follow(scene);
    if (this.#seq < 0) this.commands.restoreTicks();
    if (snapshot.seq !== this.#seq) this.#showEvents(before);
    this.#seq = snapshot.seq;
    this.redraw();
  }

  close() {
    this.#closing.abort();
    Object.values(this.#timers).forEach(clearTimeout);
    this.chance.stop();
    this.hand.close();
    this.board.viewport.close();
  }

  redraw = () => {
    if (this.#closing.signal.aborted) return;
    const { scene, cover, element } = this;
    const layout = (element.dataset.layout = currentLayout());
    element.style.setProperty("--own", scene.lookOfSeat(scene.seat ?? -1).colour);
    element.classList.toggle("is-covered", cover.hidesMap);
    element.classList.toggle("is-sending", this.commands.unanswered.length > 0);
    element.dataset.seq = String(scene.snapshot.seq);
    this.#sheet.show(this);
    this.hand.show();
    this.#showPlayers(layout === "desktop");
    patch(this.#extras, this.#extraButtons());
    const hint = cover.hidesMap ? null : this.#hint;
    patch(this.#questions, [proposalCard(this), hint && hintCard(this, hint, () => (this.#hint = null))]);
    patch(this.#coverSheet, cover.hidesMap ? coverParts(this) : []);
    this.#coverSheet.hidden = !cover.hidesMap;
    if (!cover.hidesMap)
      this.board.show(scene, marksFor(scene, this.orders, this.dice.battle, countriesOf(hint)), layout);
    clearTimeout(this.#timers.countdown);
    if (scene.snapshot.seconds_left != null) this.#timers.countdown = setTimeout(this.redraw, 500);
  };

  openResults = () => {
    const { scene, frame } = this;
    if (!scene.view.result) return;
    this.#results ??= results(scene, scene.view.result, checkDice(this.table, scene, this.chance.record), () =>
      frame.save(),
    );
    frame.openEnd(this.#results);
  };

  endActions = () => (this.#endActions ??= this.frame.endActions());

  /** @param {Scene} before */
  #showEvents(before) {
    const { scene, cover } = this;
    const types = new Set(scene.events.map((event) => event.type));
    const rolls = scene.events.filter((event) => event.type === "rolled");
    const hasChangedHands = scene.seat !== before.seat;
    const isBattleOver =
      before.view.turn !== scene.view.turn || scene.view.phase === "place" || types.has("defence_asked");
    if (rolls.length || isBattleOver || (hasChangedHands && scene.rules.fog)) this.dice.show(scene, rolls);
    if (types.size || !scene.isUp) this.#hint = null;
    const isOwn = rolls.some((roll) => roll.seat === scene.seat || roll.defender === scene.seat);
    if (isOwn && !cover.hidesMap) announce(this.dice.words);
    if (isOwn) playSound(types.has("conquered") ? "conquest" : "dice");
    else if (before.isUp && (types.has("placed") || types.has("claimed"))) playSound("place");
    if (
      hasChangedHands &&
      scene.seat !== null &&
      scene.isUp &&
      scene.sharesScreen &&
      !scene.view.battle &&
      !cover.hidesMap
    ) {
      toast(_("Over to {name}", { name: scene.seats[scene.seat].name }));
    }
    if (scene.view.result && (this.#seq < 0 || !before.view.result)) {
      this.board.viewport.steerTo(this.board.viewport.camera.fitted());
      this.#timers.results = setTimeout(this.openResults, rolls.length ? RESULTS_AFTER_DICE_MS : 0);
    }
  }

  /** @param {boolean} hasRail */
  #showPlayers(hasRail) {
    const { scene, cover } = this;
    const details = () => {
      const goal = goalLine(scene, cover.hidesSecrets);
      return [
        el("p", { class: "cq-round" }, roundAndMap(scene)),
        playerList(scene, cover.hidesMap),
        goal.length > 0 && el("p", { class: "cq-goal" }, goal),
      ];
    };
    const attributes = { class: "cq-players", "data-count": scene.seats.length };
    patch(
      this.#roster,
      hasRail
        ? details()
        : [
            action(
              "players",
              [el("span", { class: "unseen" }, _("Players")), ...playerChips(scene, cover.hidesMap)],
              this.#openPlayers,
              attributes,
            ),
          ],
    );
    patch(this.#details, hasRail ? [] : details());
  }

  #openPlayers = () => openDialog(_("Players"), this.#details);

  #extraButtons() {
    const { scene, cover } = this;
    const goal = scene.view.result ? [] : goalLine(scene, cover.hidesSecrets);
    const name = scene.seats[scene.seat ?? 0].name;
    const asking = { class: "square", "aria-label": _("Hint"), disabled: this.#isAskingHint, shortcut: "H" };
    return [
      goal.length > 0 && action("goal", goal, this.#openPlayers, { class: "cq-goal" }),
      cover.isNeeded &&
        (cover.hidesSecrets
          ? action("lift", [icon("eye"), _("Show {name}’s secrets", { name })], () => cover.lift(), {
              class: "small",
              disabled: !cover.canLift,
            })
          : action("lower", [icon("lock"), _("Hide")], () => cover.lower(), { class: "small" })),
      scene.snapshot.offers?.hint && scene.isUp && action("hint", icon("bulb"), () => this.#askHint(), asking),
    ];
  }

  async #askHint() {
    this.#isAskingHint = true;
    this.#hint = await this.frame.hint(this.scene.seat ?? undefined).finally(() => (this.#isAskingHint = false));
    this.redraw();
  }

  /** @param {number | null} country @param {import("./map/board.js").Modifiers} how */
  #pick(country, how) {
    const { scene, orders } = this;
    const panel = this.#sheet.element.dataset.panel ?? "";
    this.#hint = null;
    if (["waiting", "vote", "defend", "end"].includes(panel)) {
      // With nothing to choose, a tap says what lies there: its name may not be on the map.
      if (country !== null) toast(this.board.tokens.buttons[country].ariaLabel ?? statusOf(scene).title);
      return;
    }
    const advice = orders.pick(country, how);
    if (advice) toast(advice, "refusal");
    else if (!scene.offers.occupy) this.dice.show(scene, []);
    this.redraw();
    const heading = this.#sheet.element.querySelector(".cq-heading");
    if (!advice && scene.offers.end_turn && heading) {
      announce(
        [...heading.children]
          .slice(-3)
          .map((part) => (part.matches(".cq-steps") ? "" : part.textContent))
          .join(" · "),
      );
    }
  }

  /** A button says its own key, in `aria-keyshortcuts`. @param {KeyboardEvent} event */
  #takeKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.defaultPrevented) return;
    if (event.target instanceof Element && event.target.matches("textarea, input:not([type=range])")) return;
    if (event.key === "Escape") {
      this.orders.cancel();
      this.redraw();
    }
    const found = this.element.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toUpperCase())}"]`);
    if (found instanceof HTMLElement) found.click();
  }
}
