// What has happened in the game, in the server's words.
/** @import { Table } from "../../net/table.js" */
/** @import { LogLine } from "../../net/wire.js" */
import { showRefusal } from "../../net/table.js";
import { button, el, fill } from "../../ui/dom.js";
import { emblem } from "../../ui/flags.js";
import { _, render } from "../../ui/words.js";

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
    { class: "log", role: "group", "aria-label": _("Log"), tabindex: 0 },
    el("div", {}, earlier, lines),
  );
  let first = 0;
  let last = -1;
  /** @type {{seq: number, log?: LogLine[]}[] | null} The snapshots that have come while the history is on its way. */
  let held = null;

  /** @param {{seq: number, log?: LogLine[]}} record */
  const rows = ({ seq, log = [] }) =>
    log.map((line) => {
      const seat = table.snapshot.seats[line.seat ?? -1];
      return el(
        "p",
        { class: seat ? "log-line" : "capitals", "data-seq": seq },
        seat && emblem(seat.flag),
        el("span", {}, render(line)),
      );
    });

  /** @param {number} [before] Without it, the list begins anew with the latest records. */
  async function fetchBefore(before) {
    earlier.hidden = true;
    const page = await table.history(before).catch(showRefusal);
    const records = page?.records ?? [];
    first = records[0]?.seq ?? first;
    earlier.hidden = page ? !page.more : !before;
    if (before) lines.prepend(...records.flatMap(rows));
    else fill(lines, records.flatMap(rows));
    return records.at(-1)?.seq ?? -1;
  }

  /** @param {{seq: number, log?: LogLine[]}} record */
  async function take(record) {
    if (held) return void held.push(record);
    if (record.seq === last) return;
    if (record.seq === last + 1) {
      last = record.seq;
      lines.append(...rows(record));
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

  take(table.snapshot);
  return { element, close: table.listen((update) => update.type === "snapshot" && take(update)) };
}
