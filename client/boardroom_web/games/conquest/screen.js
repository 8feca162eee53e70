// Puts the parts of the Conquest screen in their places, and keeps them in step with the snapshot.

import { toast } from "../../ui/dialogs.js";
import { announce, el, fill } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { playSound } from "../../ui/sound.js";
import { _ } from "../../ui/words.js";
import { listenForHighlights } from "./highlighting.js";
import { MOST_FLOATING_PLAYERS, currentLayout } from "./layout.js";
import { Board } from "./map/board.js";
import { marksFor } from "./map/marks.js";
import { mapSettings } from "./map/settings.js";
import { Commands } from "./model/commands.js";
import { Cover } from "./model/cover.js";
import { Highlights } from "./model/highlights.js";
import { Forecasts } from "./model/odds.js";
import { Orders } from "./model/orders.js";
import { Scene } from "./model/scene.js";
import { DicePanel } from "./panels/dice.js";
import { Floating } from "./panels/floating.js";
import { Hand } from "./panels/hand.js";
import { countriesOf, coverParts, hintCard, lossesCard, proposalCard } from "./panels/notices.js";
import { action, highlighter } from "./panels/parts.js";
import { patch } from "./panels/patch.js";
import { goalLine } from "./panels/players.js";
import { Roster } from "./panels/roster.js";
import { Sheet } from "./panels/sheet.js";
import { statusOf } from "./panels/waiting.js";
import { listenForShortcuts } from "./shortcuts.js";

/** @import {Table} from "../../net/table.js" */
/** @import {GameMap, Snapshot} from "../../net/wire.js" */
/** @import {Frame} from "../game.js" */
/** @import {DiceRecord} from "./end/dice_record.js" */

const RESULTS_AFTER_DICE_MS = 1400;
const FLOATING_PLAYERS_WIDTH = 130;

export class Screen {
  dice = new DicePanel();
  highlights = new Highlights();
  #floating;
  #tools = el("div", { class: "cq-tools" });
  #toasts = el("div", { class: "toasts" });
  #hintButton = el("div", { class: "cq-hint" });
  /** @type {import("./map/pointing.js").Pointing | undefined} */
  #pointing;
  #sheet = new Sheet();
  #roster = new Roster();
  #extras = el("div", { class: "cq-extras" });
  #questions = el("div");
  #coverSheet = el("div", { class: "cq-cover" });
  /** @type {import("./panels/notices.js").Hint | null} */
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
    this.orders = new Orders(scene, (intent) => this.commands.actOrAsk(intent), new Forecasts(table, this.redraw));
    this.cover = new Cover(scene, this.redraw);
    this.hand = new Hand(this.commands, this.cover);
    this.board = new Board(scene, marksFor(scene, this.orders), (country, how) => this.#pick(country, how));
    this.#floating = new Floating(this.board, this.dice.element, this.#sheet.element);
    this.log = el("div", { class: "cq-log" }, frame.log());
    const tools = fill(
      this.#tools,
      this.#hintButton,
      frame.chatButton,
      frame.menuButton(() => [...this.commands.menuItems(), ...mapSettings(this.board)]),
    );
    this.#floating.notices.append(frame.banners, this.#questions);
    const corner = el("div", { class: "cq-corner" }, this.#extras, frame.clock);
    this.element = el(
      "div",
      { class: "conquest", onclick: this.redraw, style: { "--seats": String(scene.seats.length) } },
      el(
        "h1",
        { class: "cq-title" },
        el("img", { src: new URL("../../logo.svg", import.meta.url).href, alt: "" }),
        _("Conquest"),
      ),
      [this.#roster.element, tools, this.board.element, this.#coverSheet, this.#sheet.element, this.hand.element],
      [corner, this.#floating.notices, el("div", { class: "cq-floats" }, this.dice.element), this.log],
    );
    const { board, orders } = this;
    const controls = [tools, this.hand.element, this.#sheet.element, board.overview.element, board.tools];
    board.floating = [
      ...controls,
      this.#roster.element,
      frame.clock,
      this.#extras,
      this.dice.element,
      this.#floating.notices,
    ];
    this.#floating.yielding = [this.hand.element, board.overview.element];
    board.grab = (country) => {
      const isTaken = orders.grab(country);
      this.redraw();
      return isTaken;
    };
    board.onPoint = (country) => {
      const before = orders.aim;
      orders.pointed = country;
      if (before?.target !== orders.aim?.target) this.redraw();
    };
    const { signal } = this.#closing;
    addEventListener("resize", this.redraw, { signal });
    listenForShortcuts(this, signal);
    import("./map/pointing.js").then(({ Pointing }) => {
      if (signal.aborted) return;
      const { button, notices } = (this.#pointing = new Pointing(table, board, signal));
      this.#floating.notices.append(notices);
      board.keepClearOf(button);
      this.#floating.yielding.push(button);
      this.redraw();
    });
    listenForHighlights(this, signal);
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
    this.#floating.close();
    Object.values(this.#timers).forEach(clearTimeout);
    this.chance.stop();
    this.hand.close();
    this.board.viewport.close();
  }

  redraw = () => {
    if (this.#closing.signal.aborted) return;
    const { scene, cover, element, highlights } = this;
    const layout = (element.dataset.layout = currentLayout());
    const isCrowded = element.classList.toggle("is-crowded", scene.seats.length > MOST_FLOATING_PLAYERS);
    this.board.viewport.camera.coveredLeft = layout === "landscape" && !isCrowded ? FLOATING_PLAYERS_WIDTH : 0;
    element.style.setProperty("--own", scene.lookOfSeat(scene.seat ?? -1).colour);
    element.classList.toggle("is-covered", cover.hidesMap);
    this.frame.setReader(cover.isNeeded && scene.rules.fog ? scene.seat : null, cover.hidesMap);
    element.classList.toggle("is-sending", this.commands.unanswered.length > 0);
    element.dataset.seq = String(scene.snapshot.seq);
    this.#sheet.show(this);
    this.hand.show();
    this.#roster.show(this, layout === "desktop");
    patch(this.#extras, this.#extraButtons());
    patch(this.#hintButton, [this.#hintAction()]);
    const hint = cover.hidesMap ? null : this.#hint;
    const losses = cover.hidesMap || scene.isPlayedFor ? [] : highlights.losses(scene, this.orders);
    patch(this.#questions, [
      proposalCard(this),
      hint ? hintCard(this, hint, () => (this.#hint = null)) : lossesCard(this, losses),
    ]);
    // On a phone, a passing message lies over the sheet's heading: in the row of notices it would shift the map.
    const home = layout === "desktop" ? this.#floating.notices : element;
    if (this.#toasts.parentNode !== home) home.append(this.#toasts);
    const [pointer, hasRoom] = [this.#pointing?.button, layout === "desktop" || (layout === "landscape" && !isCrowded)];
    const pointersHome = hasRoom ? this.#tools : element;
    if (pointer && pointer.parentNode !== pointersHome) pointersHome.append(pointer);
    patch(this.#coverSheet, cover.hidesMap ? coverParts(this) : []);
    this.#coverSheet.hidden = !cover.hidesMap;
    const extras = {
      lastBattle: this.dice.battle,
      hinted: countriesOf(hint?.intent),
      lost: losses.flatMap((loss) => loss.countries),
      highlighted: highlights.countries(scene, cover.hidesSecrets),
      isPinned: highlights.pinned !== null && (highlights.pointed ?? highlights.pinned) === highlights.pinned,
    };
    if (!cover.hidesMap) this.board.show(scene, marksFor(scene, this.orders, extras), layout);
    clearTimeout(this.#timers.countdown);
    if (scene.snapshot.seconds_left != null) this.#timers.countdown = setTimeout(this.redraw, 500);
  };

  openResults = async () => {
    const { results } = await import("./end/results.js");
    const { scene, frame } = this;
    if (!scene.view.result || this.#closing.signal.aborted || this.#results?.isConnected) return;
    this.#results ??= results(this.table, scene, scene.view.result, this.chance.record, () => frame.save());
    frame.openEnd(this.#results);
  };

  endActions = () => (this.#endActions ??= this.frame.endActions());

  /** @param {Scene} before */
  #showEvents(before) {
    const { scene, cover } = this;
    const types = new Set(scene.events.map((event) => event.type));
    const rolls = scene.events.filter((event) => event.type === "rolled" || event.type === "clashed");
    const hasChangedHands = scene.seat !== before.seat;
    const isBattleOver =
      before.view.turn !== scene.view.turn || scene.view.phase === "place" || types.has("defence_asked");
    if (rolls.length || isBattleOver || (hasChangedHands && scene.rules.fog)) this.dice.show(scene, rolls);
    if (types.size || !scene.isUp) this.#hint = null;
    if (hasChangedHands || scene.isUp !== before.isUp) this.highlights.pinned = null;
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

  #extraButtons() {
    const { scene, cover } = this;
    const goal = scene.view.result ? [] : goalLine(scene, cover.hidesSecrets);
    const name = scene.seats[scene.seat ?? 0].name;
    return [
      goal.length > 0 && highlighter(this, "goal", goal, "cq-goal"),
      cover.isNeeded &&
        (cover.hidesSecrets
          ? action("lift", [icon("eye"), _("Show {name}’s secrets", { name })], () => cover.lift(), {
              class: "small",
              disabled: !cover.canLift,
            })
          : action("lower", [icon("lock"), _("Hide")], () => cover.lower(), { class: "small" })),
    ];
  }

  /** It keeps its place between one's turns, so that nothing shifts. */
  #hintAction() {
    const { snapshot, isUp, seat, view } = this.scene;
    const disabled = this.#isAskingHint || !isUp || !snapshot.offers?.hint;
    const attributes = { class: "square", "aria-label": _("Hint"), disabled, shortcut: "H" };
    const isAllowed = snapshot.offers?.hint || (snapshot.terms?.hints && seat !== null && !view.result);
    return isAllowed && action("hint", icon("bulb"), () => this.#askHint(), attributes);
  }

  async #askHint() {
    this.#isAskingHint = true;
    this.#hint = await this.frame.hint(this.scene.seat ?? undefined).finally(() => (this.#isAskingHint = false));
    this.redraw();
  }

  /** @param {number | null} country @param {import("./map/board.js").Modifiers} how */
  #pick(country, how) {
    if (this.#pointing?.take(country)) return;
    const { scene, orders } = this;
    const panel = this.#sheet.element.dataset.panel ?? "";
    this.#hint = this.highlights.pinned = null;
    if (["waiting", "vote", "defend", "end"].includes(panel)) {
      // With nothing to choose, a tap says what lies there: its name may not be on the map.
      if (country !== null) toast(this.board.tokens.buttons[country].ariaLabel ?? statusOf(scene).title);
      return this.redraw();
    }
    const advice = orders.pick(country, how);
    if (advice) toast(advice, "refusal");
    else if (!scene.offers.occupy && !this.commands.unanswered.length) this.dice.show(scene, []);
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
}
