// What has happened in the game, in the server's words.
/** @import { Table } from "../../net/table.js" */
/** @import { LogLine, Snapshot } from "../../net/wire.js" */
import { showRefusal } from "../../net/table.js";
import { button, el, fill } from "../../ui/dom.js";
import { emblem } from "../../ui/flags.js";
import { _, render } from "../../ui/words.js";
import { readerOf, wordsFor } from "./reader.js";

const MOST_LINES = 1500;

/**
 * A list that keeps up with the table until `close`.
 * @param {Table} table
 */
export function logView(table) {
  const lines = el("div");
  const earlier = button(
    _("Earlier"),
    () => fetchBefore(Number(lines.firstElementChild?.getAttribute("data-seq")) || first),
    { class: "small", hidden: true },
  );
  const element = el(
    "div",
    { class: "log", role: "group", "aria-label": _("Log"), tabindex: 0, onkeydown: takeKey },
    el("div", {}, earlier, lines),
  );
  const reader = readerOf(table);
  let first = 0;
  let last = -1;
  /** @type {{seq: number, log?: LogLine[]}[] | null} The snapshots that have come while the history is on its way. */
  let held = null;

  /** The arrows go from line to line, and Enter clicks one. @param {KeyboardEvent} event */
  function takeKey(event) {
    const line = event.target instanceof HTMLElement && event.target.parentNode === lines ? event.target : null;
    if (event.key === "Enter") return line?.click();
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const beside = event.key === "ArrowUp" ? line?.previousElementSibling : line?.nextElementSibling;
    /** @type {HTMLElement | null | undefined} */ (line ? beside : lines.lastElementChild)?.focus();
  }

  /** @type {WeakMap<Element, NonNullable<LogLine["run"]>>} */
  const runs = new WeakMap();

  /**
   * Lines in a row with the same topic merge into one, whose amount is their sum.
   * @param {ParentNode} list
   * @param {{seq: number, log?: LogLine[]}} record
   */
  function append(list, { seq, log = [] }) {
    for (const line of log) {
      const previous = list.lastElementChild;
      const earlierRun = previous && runs.get(previous);
      let { key, args, run } = line;
      let since = String(seq);
      if (run && previous && earlierRun?.topic === run.topic) {
        run = { ...run, amount: run.amount + earlierRun.amount };
        key = run.keys[Math.sign(run.amount) + 1];
        args = { ...args, count: Math.abs(run.amount) };
        since = previous.getAttribute("data-seq") ?? since;
        previous.remove();
      }
      if (!key) continue;
      const seat = table.snapshot.seats[line.seat ?? -1];
      const who = seat && [emblem(seat.flag), el("span", { class: "unseen" }, seat.name)];
      const words = el("span", { class: line.is_loss && "loss" }, render({ key, args }));
      const row = el(
        "p",
        { class: seat ? "log-line" : "capitals", "data-seq": since, "data-place": line.place, tabindex: -1 },
        who,
        words,
      );
      if (run) runs.set(row, run);
      list.append(row);
    }
  }

  /**
   * @param {number} [before] Without it, the list begins anew with the latest records.
   * @returns {Promise<number>}
   */
  async function fetchBefore(before) {
    earlier.hidden = true;
    const { seat } = reader;
    const page = await table.history(before, seat ?? undefined).catch(showRefusal);
    if (seat !== reader.seat) return before ? -1 : fetchBefore();
    const records = page?.records ?? [];
    first = records[0]?.seq ?? first;
    earlier.hidden = page ? !page.more : !before;
    const rows = new DocumentFragment();
    for (const record of records) append(rows, record);
    if (before) lines.prepend(rows);
    else fill(lines, rows);
    return records.at(-1)?.seq ?? -1;
  }

  /** @param {{seq: number, log?: LogLine[]}} record */
  async function take(record) {
    if (held) return void held.push(record);
    if (record.seq === last) return;
    if (record.seq === last + 1) {
      last = record.seq;
      append(lines, record);
      for (; lines.childElementCount > MOST_LINES && !element.scrollTop; earlier.hidden = false) {
        lines
          .querySelectorAll(`[data-seq="${lines.children[0].getAttribute("data-seq")}"]`)
          .forEach((row) => row.remove());
      }
      return;
    }
    // Some were skipped, or this is the first.
    const meanwhile = (held = /** @type {(typeof record)[]} */ ([]));
    last = Math.max(record.seq, await fetchBefore());
    held = null;
    meanwhile.filter((each) => each.seq > last).forEach(take);
  }

  const show = (/** @type {Snapshot} */ snapshot) => take({ seq: snapshot.seq, log: wordsFor(table, snapshot).log });
  let shownFor = reader.seat;
  function followReader() {
    element.style.visibility = reader.isCovered ? "hidden" : "";
    if (shownFor === reader.seat) return;
    shownFor = reader.seat;
    last = -1;
    if (held) held.length = 0;
    fill(lines);
    show(table.snapshot);
  }
  reader.changes.addEventListener("change", followReader);
  followReader();
  show(table.snapshot);
  const stop = table.listen((update) => update.type === "snapshot" && show(update));
  return { element, close: () => (stop(), reader.changes.removeEventListener("change", followReader)) };
}
