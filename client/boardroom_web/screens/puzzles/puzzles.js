// A game's puzzles: the list, the open one's verdict and its buttons. The game's puzzle.js adds its board.
/** @import { Connection, Update } from "../../net/connection.js" */
/** @import { PuzzleList } from "../../net/wire.js" */
/** @import { IconName } from "../../ui/icons.js" */
import { showRefusal } from "../../net/table.js";
import { redrawer, twoLines } from "../../ui/controls.js";
import { iconButton, openDialog, toast } from "../../ui/dialogs.js";
import { button, el, loadStyle, setAttributes } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { _, loadMoreWords, ngettext, render, sentences } from "../../ui/words.js";
import { labels } from "../phrases.js";
import { arriveAgain, goToLobby } from "../screen.js";
import { Attempt } from "./attempt.js";
import { isSolved, puzzleList } from "./list.js";

/**
 * What a game's puzzle.js places in its layout. They keep themselves up to date.
 * @typedef {Record<"back" | "heading" | "restart" | "openList" | "list" | "verdict" | "steps" | "help" | "onward",
 *   HTMLElement>} PuzzleParts `onward` is hidden while the player is to move, which leaves room for the game's own button.
 * @typedef {{element: HTMLElement, show: (attempt: Attempt) => void, close: () => void}} PuzzleBoard
 */

/** @type {Record<string, IconName | undefined>} */
const SIGNS = { right: "check", wrong: "close", solved: "trophy", shown: "eye" };
let isShowing = false;

// The puzzles have the lobby's address, so going back or forward between the two changes no hash.
addEventListener("popstate", () => !location.hash && (isShowing || history.state?.puzzles) && arriveAgain());

/**
 * @param {Connection} connection
 * @param {string} game
 */
export async function puzzleScreen(connection, game) {
  const [{ create }, { puzzles }] = await Promise.all([
    import(`../../games/${game}/puzzle.js`),
    connection.request("list_puzzles", { game, search: history.state?.table != null }),
    loadMoreWords("puzzle"),
    loadStyle(new URL("puzzles.css", import.meta.url)),
  ]);
  const screen = new PuzzleScreen(connection, game, /** @type {PuzzleList} */ (puzzles));
  return screen.begin(await create(screen.parts));
}

class PuzzleScreen {
  /** @type {PuzzleBoard | undefined} */
  #board;
  #connection;
  #list;
  #attempt;
  #redrawers;

  /**
   * @param {Connection} connection
   * @param {string} game
   * @param {PuzzleList} list
   */
  constructor(connection, game, list) {
    this.#connection = connection;
    this.#list = list;
    const missed = list.own.find((puzzle) => puzzle.table === history.state?.table && !isSolved(puzzle));
    const id = (this.#listed(history.state?.puzzle) ?? missed)?.id ?? list.next ?? list.sets[0].puzzles[0].id;
    this.#attempt = new Attempt(connection, game, id, () => this.#draw());
    /** @type {PuzzleParts} */
    const parts = (this.parts = {
      back: iconButton("back", _("Lobby"), goToLobby),
      heading: el("div", { class: "puzzle-heading" }),
      restart: iconButton("undo", _("Start again"), () => this.#attempt.restart()),
      openList: button([], () => this.#openList(), { class: "square puzzle-open-list" }),
      list: el("nav", { class: "puzzle-list", "aria-label": _("All puzzles") }),
      verdict: el("div", { class: "puzzle-verdict", role: "status" }),
      steps: el("div", { class: "puzzle-steps" }),
      help: el("div", { class: "puzzle-help" }),
      onward: el("div", { class: "puzzle-onward" }),
    });
    const said = () => {
      const { id, verdict, failure, hasIdea } = this.#attempt;
      return [id, verdict?.title, verdict?.detail, failure, hasIdea];
    };
    const steppable = () => [-1, 1].map((way) => this.#attempt.canStep(way));
    const listed = () => [this.#list, this.#attempt.id];
    this.#redrawers = [
      redrawer(parts.heading, said, () => this.#heading()),
      redrawer(parts.verdict, said, () => this.#verdict()),
      redrawer(parts.help, said, () => this.#help()),
      redrawer(parts.onward, said, () => this.#onward()),
      redrawer(parts.steps, steppable, () => this.#steps()),
      redrawer(parts.openList, listed, () => this.#listSign()),
      redrawer(parts.list, listed, () => puzzleList(this.#list, this.#attempt.id, (id) => this.#open(id))),
    ];
  }

  /** @param {PuzzleBoard} board */
  begin(board) {
    this.#board = board;
    isShowing = true;
    this.#attempt.open().then(() => (this.#revealCurrent(), this.#search()));
    const receive = (/** @type {Update} */ update) =>
      update.type === "trouble" && update.message && toast(update.message, "refusal");
    const close = () => {
      isShowing = false;
      this.#attempt.close();
      board.close();
    };
    return { element: board.element, receive, close };
  }

  /** One finished game at a time, so that a move never waits long. */
  async #search() {
    while (isShowing && this.#list.unsearched) {
      const asked = this.#connection.request("list_puzzles", { game: this.#attempt.game, search: true });
      this.#list = (await asked.catch(showRefusal))?.puzzles ?? { ...this.#list, unsearched: 0 };
      this.#draw();
    }
  }

  /** @param {string | undefined} id */
  #listed(id) {
    return [...this.#list.sets.flatMap((set) => set.puzzles), ...this.#list.own].find((each) => each.id === id);
  }

  /** @param {string} id */
  #open(id) {
    const { game } = this.#attempt;
    this.parts.list.closest("dialog")?.close();
    // So that loading the page again brings this one back.
    history.replaceState({ puzzles: game, puzzle: id }, "");
    this.#attempt.close();
    this.#attempt = new Attempt(this.#connection, game, id, () => this.#draw());
    this.#attempt.open();
    this.#revealCurrent();
  }

  #openList() {
    openDialog(_("Puzzles"), this.parts.list);
    if (!this.#missed) this.#revealCurrent("center");
  }

  /** @param {"center" | "nearest"} [block] */
  #revealCurrent(block = "nearest") {
    this.parts.list.querySelector("[aria-current=true]")?.scrollIntoView({ block });
  }

  get #missed() {
    return this.#list.own.filter((puzzle) => !isSolved(puzzle)).length;
  }

  #draw() {
    const attempt = this.#attempt;
    const listed = this.#listed(attempt.id);
    if (listed && attempt.answer) listed.standing = attempt.answer.puzzle.standing;
    const wasInButtons = [this.parts.help, this.parts.onward].some((part) => part.contains(document.activeElement));
    for (const redraw of this.#redrawers) redraw();
    setAttributes(this.parts.verdict, { "data-outcome": attempt.failure ? "wrong" : attempt.verdict?.outcome });
    setAttributes(this.parts.restart, { "aria-disabled": !attempt.hasBegun });
    this.parts.onward.hidden = !this.parts.onward.firstChild;
    this.#board?.show(attempt);
    if (wasInButtons && document.activeElement === document.body) this.parts.onward.querySelector("button")?.focus();
  }

  #heading() {
    const { id, answer } = this.#attempt;
    const puzzle = answer?.puzzle ?? this.#listed(id);
    const name = puzzle?.origin ? render(puzzle.origin) : _("Puzzle {number}", { number: puzzle?.number });
    return twoLines(name, labels(render(puzzle?.goal ?? {}), render(answer?.level ?? {})));
  }

  #verdict() {
    const { verdict, failure, hasIdea } = this.#attempt;
    const sign = failure
      ? "warning"
      : verdict
        ? (SIGNS[verdict.outcome] ?? (hasIdea ? "bulb" : "target"))
        : "hourglass";
    const title = failure ? _("The puzzle did not open") : verdict ? render(verdict.title) : _("Opening the puzzle…");
    const detail = failure || sentences(...(verdict?.detail ?? []).map(render));
    return [el("h1", {}, icon(sign), title), el("p", {}, detail)];
  }

  #help() {
    const attempt = this.#attempt;
    const { verdict, goesOn, hasIdea } = attempt;
    const hint = { "data-key": "hint", "aria-disabled": verdict?.hint != null };
    return [
      (goesOn || verdict?.outcome === "wrong") && control("eye", _("Solution"), () => attempt.askSolution()),
      goesOn && control("bulb", hasIdea ? _("The move") : _("Hint"), () => verdict?.hint || attempt.askHint(), hint),
      verdict?.outcome === "shown" && control("undo", _("Try it"), () => attempt.restart()),
    ];
  }

  #onward() {
    const attempt = this.#attempt;
    const main = { class: "main" };
    if (attempt.verdict?.outcome === "wrong") return control("undo", _("Try again"), () => attempt.retry(), main);
    if (attempt.goesOn || !(attempt.verdict || attempt.failure)) return null;
    const next = attempt.answer?.next;
    return control("arrow", _("Next puzzle"), () => (next ? this.#open(next) : this.#openUnsolved()), main);
  }

  /** After the last of one's own come those that ship, and the other way round. */
  #openUnsolved() {
    const { own, sets, next } = this.#list;
    const all = [...own, this.#listed(next ?? undefined), ...sets.flatMap((set) => set.puzzles)];
    const found = all.find((puzzle) => puzzle && !isSolved(puzzle) && puzzle.id !== this.#attempt.id);
    if (found) this.#open(found.id);
    else toast(_("There is no other puzzle left to solve."));
  }

  #steps() {
    const attempt = this.#attempt;
    /** @type {(way: number, label: string) => HTMLElement} */
    const step = (way, label) =>
      setAttributes(
        iconButton("back", label, () => this.#attempt.step(way)),
        { "aria-disabled": !attempt.canStep(way) },
      );
    return attempt.canStep(-1) || attempt.canStep(1) ? [step(-1, _("A move back")), step(1, _("A move on"))] : [];
  }

  #listSign() {
    const missed = this.#missed;
    const news = missed > 0 && ngettext("{count} missed win", "{count} missed wins", missed);
    setAttributes(this.parts.openList, { "aria-label": labels(_("All puzzles"), news) });
    return [icon("menu"), news && el("span", { class: "puzzle-count" }, missed)];
  }
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} action
 * @param {import("../../ui/dom.js").Attributes} [attributes]
 */
function control(name, label, action, attributes = {}) {
  return button([icon(name), el("span", {}, label)], action, { "data-key": label, ...attributes });
}
