// The table's chat: its lines, what is unread, and who is muted.
/** @import { Table } from "../../net/table.js" */
/** @import { ChatLine } from "../../net/wire.js" */
import { recall, remember } from "../../net/storage.js";
import { iconButton, openDialog } from "../../ui/dialogs.js";
import { announce, el, fill } from "../../ui/dom.js";
import { emblem } from "../../ui/flags.js";
import { icon } from "../../ui/icons.js";
import { playSound } from "../../ui/sound.js";
import { _, ngettext } from "../../ui/words.js";

const LONGEST_LINE = 300;

/** @param {string} player */
export function isMuted(player) {
  return Boolean(recall(`muted.${player}`));
}

/**
 * @param {Table} table
 * @param {string} player
 */
export function toggleMute(table, player) {
  remember(`muted.${player}`, !isMuted(player));
  table.receive({ type: "chat", table: table.id, lines: [] });
}

export class Chat {
  #table;
  /** @type {HTMLElement[]} */
  #lists = [];
  /** @type {HTMLElement[]} */
  #buttons = [];
  #draft = "";
  #read;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    const kept = recall("chat_read");
    this.#read = kept?.table === table.id ? kept.number : -1;
    table.listen((update) => {
      if (update.type !== "chat") return;
      this.#redraw();
      const [line, ...others] = update.lines;
      if (!line || others.length || line.player === table.player || isMuted(line.player)) return;
      announce(_("{name} says: {text}", { name: line.name, text: line.text }));
      playSound("chat");
    });
  }

  button() {
    const opener = iconButton("chat", _("Chat"), () => {
      const dialog = openDialog(_("Chat"), this.view());
      dialog.classList.add("tall");
      dialog.addEventListener("close", () => (this.#lists = this.#lists.filter((list) => !dialog.contains(list))));
      // On a phone, the keyboard would cover what one came to read.
      if (matchMedia("(hover: hover)").matches) dialog.querySelector("input")?.focus();
      this.#redraw();
    });
    opener.classList.add("chat-button");
    this.#buttons.push(opener);
    this.#redraw();
    return opener;
  }

  view() {
    const list = el("div", { class: "chat-lines", role: "group", "aria-label": _("Chat"), tabindex: 0 });
    const words = _("Say something…");
    const input = el("input", {
      class: "field",
      placeholder: words,
      "aria-label": words,
      maxlength: LONGEST_LINE,
      enterkeyhint: "send",
      autocomplete: "off",
      dir: "auto",
      value: this.#draft,
    });
    input.oninput = () => (this.#draft = input.value);
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      const text = input.value;
      input.value = this.#draft = "";
      input.focus();
      if (text.trim() && !(await this.#table.ask("say", { text }))) input.value = this.#draft ||= text;
    };
    const send = el("button", { class: "button square main", "aria-label": _("Send") }, icon("arrow"));
    this.#lists.push(list);
    requestAnimationFrame(() => this.#redraw());
    return el("div", { class: "chat" }, list, el("form", { onsubmit }, input, send));
  }

  #redraw() {
    const table = this.#table;
    const lines = table.chat.filter((line) => !isMuted(line.player));
    const empty = () => el("p", { class: "note" }, _("Nobody has said anything yet."));
    for (const list of this.#lists)
      fill(list, el("div", {}, lines.length ? lines.map((line) => this.#line(line)) : empty()));
    if (lines.length && this.#lists.some((list) => list.offsetParent)) {
      this.#read = lines[lines.length - 1].number;
      remember("chat_read", { table: table.id, number: this.#read });
    }
    const unread = lines.filter((line) => line.number > this.#read && line.player !== table.player).length;
    const label = unread ? ngettext("Chat, {count} unread line", "Chat, {count} unread lines", unread) : _("Chat");
    for (const opener of this.#buttons) {
      fill(opener, icon("chat"), unread > 0 && el("span", { class: "count" }, unread)).setAttribute(
        "aria-label",
        label,
      );
    }
  }

  /** @param {ChatLine} line */
  #line({ player, name, text }) {
    const seat = this.#table.snapshot.seats.find((each) => each.player === player);
    const words = el("p", {}, el("b", { dir: "auto" }, name), el("span", { dir: "auto" }, text));
    return el(
      "div",
      { class: `chat-line ${player === this.#table.player ? "own" : ""}` },
      seat ? emblem(seat.flag) : icon("eye"),
      words,
    );
  }
}
