// The table's chat: its lines, what is unread, and who is muted.
/** @import { Table } from "../../net/table.js" */
/** @import { ChatLine, PrivateLine } from "../../net/wire.js" */
import { recall, remember } from "../../net/storage.js";
import { redrawer } from "../../ui/controls.js";
import { iconButton, openDialog } from "../../ui/dialogs.js";
import { announce, button, el, fill, loadStyle } from "../../ui/dom.js";
import { emblem } from "../../ui/flags.js";
import { icon } from "../../ui/icons.js";
import { playSound } from "../../ui/sound.js";
import { _, ngettext, pgettext } from "../../ui/words.js";

const LONGEST_LINE = 300;
const EVERYONE = "";
const TEAM = "team";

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
  /** Each view's choice of recipients, and what redraws it. @type {Map<HTMLElement, () => void>} */
  #rows = new Map();
  #draft = "";
  #read;
  /** The time of the last private line that has been read. */
  #readPrivate;
  /** Everyone, the team or a player. Only the reader changes it, so that no line meant for one ever goes to all. */
  #to = { id: EVERYONE, name: "" };

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    loadStyle(new URL("talk.css", import.meta.url))?.catch(() => {});
    const kept = recall("chat_read");
    this.#read = kept?.table === table.id ? kept.number : -1;
    this.#readPrivate = (kept?.table === table.id && kept.time) || 0;
    table.listen((update) => {
      if (update.type === "snapshot") this.#redrawRecipients();
      if (update.type !== "chat" && update.type !== "private_chat") return;
      this.#redraw();
      const [line, ...others] = update.lines;
      if (!line || others.length || line.player === table.player || isMuted(line.player)) return;
      const said = { name: line.name, text: line.text };
      if ("number" in line) announce(_("{name} says: {text}", said));
      else announce(line.to ? _("{name} says to you alone: {text}", said) : _("{name} tells the team: {text}", said));
      playSound("chat");
    });
  }

  button() {
    const opener = iconButton("chat", _("Chat"), () => {
      const dialog = openDialog(_("Chat"), this.view());
      dialog.querySelector(".chat-to [aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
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

  /** @param {HTMLInputElement} input */
  #recipients(input) {
    const row = el("div", { class: "chat-to", role: "group", "aria-label": _("Send to") });
    const choices = () => {
      const { offers = {}, seats } = this.#table.snapshot;
      const all = [
        { id: EVERYONE, name: pgettext("chat to", "Everyone") },
        ...(offers.say_to_team ? [{ id: TEAM, name: pgettext("chat to", "Team") }] : []),
        ...(offers.say_to_player ?? []).map((seat) => ({ id: seats[seat].player ?? "", name: seats[seat].name ?? "" })),
      ];
      return all.some(({ id }) => id === this.#to.id) ? all : [...all, this.#to];
    };
    const choice = (/** @type {{id: string, name: string}} */ to) =>
      button(
        [icon(to.id === EVERYONE ? "globe" : to.id === TEAM ? "people" : "lock"), el("bdi", {}, to.name)],
        () => ((this.#to = to), this.#redrawRecipients()),
        { class: `small ${kindOf(to.id)}`, "aria-pressed": to.id === this.#to.id, "data-key": `to ${to.id}` },
      );
    const redraw = redrawer(
      row,
      () => [choices(), this.#to],
      () => {
        const { id, name } = this.#to;
        const hint = id === TEAM ? _("Only your team reads this…") : _("Only {name} reads this…", { name });
        input.placeholder = input.ariaLabel = id === EVERYONE ? _("Say something…") : hint;
        row.hidden = choices().length < 2;
        return choices().map(choice);
      },
    );
    redraw();
    this.#rows.set(row, redraw);
    return row;
  }

  #redrawRecipients() {
    for (const [row, redraw] of this.#rows) {
      if (row.isConnected) redraw();
      else this.#rows.delete(row);
    }
  }

  /** @param {string} text */
  #send(text) {
    const { id } = this.#to;
    if (id === EVERYONE) return this.#table.ask("say", { text });
    return id === TEAM
      ? this.#table.ask("say_to_team", { text })
      : this.#table.ask("say_to_player", { text, player: id });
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
      if (text.trim() && !(await this.#send(text))) input.value = this.#draft ||= text;
    };
    const send = el("button", { class: "button square main", "aria-label": _("Send") }, icon("arrow"));
    this.#lists.push(list);
    requestAnimationFrame(() => this.#redraw());
    return el("div", { class: "chat" }, list, this.#recipients(input), el("form", { onsubmit }, input, send));
  }

  #redraw() {
    const table = this.#table;
    const place = (/** @type {ChatLine | PrivateLine} */ line) => ("number" in line ? line.number : line.after);
    const lines = [...table.chat, ...table.privateChat.values()]
      .filter((line) => !isMuted(line.player))
      .sort((a, b) => place(a) - place(b));
    const empty = () => el("p", { class: "note" }, _("Nobody has said anything yet."));
    for (const list of this.#lists)
      fill(list, el("div", {}, lines.length ? lines.map((line) => this.#line(line)) : empty()));
    if (lines.length && this.#lists.some((list) => list.offsetParent)) {
      this.#read = table.chat.at(-1)?.number ?? -1;
      this.#readPrivate = Math.max(0, ...[...table.privateChat.values()].map((line) => line.time));
      remember("chat_read", { table: table.id, number: this.#read, time: this.#readPrivate });
    }
    const unread = lines
      .filter((line) => ("number" in line ? line.number > this.#read : line.time > this.#readPrivate))
      .filter((line) => line.player !== table.player).length;
    const label = unread ? ngettext("Chat, {count} unread line", "Chat, {count} unread lines", unread) : _("Chat");
    for (const opener of this.#buttons) {
      fill(opener, icon("chat"), unread > 0 && el("span", { class: "count" }, unread)).setAttribute(
        "aria-label",
        label,
      );
    }
  }

  /** @param {ChatLine | PrivateLine} line */
  #line(line) {
    const { player, name, text } = line;
    const to = "number" in line ? EVERYONE : (line.to ?? TEAM);
    const toOne =
      to === this.#table.player ? _("Private") : "to_name" in line && _("To {name}", { name: line.to_name });
    const tag = to && el("i", {}, to === TEAM ? pgettext("chat to", "Team") : toOne);
    const seat = this.#table.snapshot.seats.find((each) => each.player === player);
    const words = el("p", {}, el("b", {}, el("bdi", {}, name), tag), el("span", { dir: "auto" }, text));
    return el(
      "div",
      { class: `chat-line ${kindOf(to)} ${player === this.#table.player ? "own" : ""}` },
      seat ? emblem(seat.flag) : icon("eye"),
      words,
    );
  }
}

/** @param {string} to */
function kindOf(to) {
  return to === EVERYONE ? "" : to === TEAM ? "to-team" : "to-one";
}
