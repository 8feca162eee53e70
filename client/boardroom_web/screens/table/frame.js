// The general parts of a table, which a game places in its layout.
/** @import { Frame, GameCard } from "../../games/game.js" */
/** @import { Table } from "../../net/table.js" */
/** @import { Snapshot } from "../../net/wire.js" */
/** @import { Visit } from "../visit.js" */
/** @import { Chat } from "./chat.js" */
import { showRefusal } from "../../net/table.js";
import { confirm, iconButton, openDialog, toast } from "../../ui/dialogs.js";
import { announce, el } from "../../ui/dom.js";
import { playSound } from "../../ui/sound.js";
import { _, render, sentences } from "../../ui/words.js";
import { labels, stakes } from "../phrases.js";
import { createBanners, createClock } from "./banners.js";
import { endActions, openEnd } from "./end.js";
import { logView } from "./log.js";
import { readerOf, setReader, wordsFor } from "./reader.js";

const TICK_MILLISECONDS = 500;
// After the board, and early enough to open when the connection is lost.
const FETCH_MENU_AFTER_MILLISECONDS = 5000;
const loadMenu = () => import("./menu.js");
/** Their player has just agreed that the rating is no longer at stake. @type {WeakSet<Table>} */
const warned = new WeakSet();

/**
 * @param {Table} table
 * @param {GameCard} card
 * @param {Chat} chat
 * @param {Visit} visit
 */
export function createFrame(table, card, chat, visit) {
  async function rematch() {
    const next = (await table.ask("rematch"))?.table;
    if (!next || visit.connection.following?.table !== table.id) return;
    table.ask("leave");
    visit.go(next, "rematch");
  }
  const clock = createClock(table);
  const banners = createBanners(table, rematch);
  const redraw = () => (clock.redraw(), banners.redraw());
  const ticker = setInterval(redraw, TICK_MILLISECONDS);
  const closers = [() => clearInterval(ticker), table.listen(redraw), tellChanges(table)];
  setTimeout(() => loadMenu().catch(() => {}), FETCH_MENU_AFTER_MILLISECONDS);
  const kept = (/** @type {{element: HTMLElement, close: () => void}} */ part) => (
    closers.push(part.close),
    part.element
  );
  redraw();

  /** @type {Frame} */
  const frame = {
    chatButton: chat.button(),
    menuButton: (items = () => []) =>
      iconButton("menu", _("Menu"), async () => (await loadMenu()).openMenu(table, card, frame, items())),
    clock: clock.element,
    banners: banners.element,
    log: () => kept(logView(table)),
    openLog() {
      const log = logView(table);
      const dialog = openDialog(_("Log"), log.element);
      dialog.classList.add("tall");
      dialog.addEventListener("close", log.close);
    },
    setReader: (seat, isCovered) => setReader(table, seat, isCovered),
    hint: (seat) => askForHint(table, seat),
    confirmResign() {
      const text = sentences(
        _("You give up this game, and cannot come back into it."),
        table.snapshot.offers?.can_lose && _("It counts as a loss for your rating."),
      );
      return confirm(_("Resign?"), text, _("Resign"));
    },
    save: () => save(table, card.title()).catch(showRefusal),
    openEnd: (details) => openEnd(table, rematch, details),
    endActions: () => kept(endActions(table, rematch)),
  };
  return { frame, close: () => closers.forEach((close) => close()) };
}

/**
 * Announces moves, sounds the end, and says when the rating is no longer at stake. Returns what ends that.
 * @param {Table} table
 */
function tellChanges(table) {
  const status = (/** @type {Snapshot} */ snapshot) => render(wordsFor(table, snapshot).status_line ?? {});
  const reader = readerOf(table);
  let said = "";
  const tell = (/** @type {string[]} */ lines = []) => {
    const now = reader.isCovered ? "" : status(table.snapshot);
    for (const news of reader.isCovered ? [] : [...lines, now !== said && now]) if (news) announce(news);
    said = now;
  };
  let before = table.snapshot;
  // A shared device may begin under its cover.
  if (before.you.length < 2) tell();
  reader.changes.addEventListener("change", () => tell());
  return table.listen((now) => {
    if (now.type !== "snapshot" || now.seq === before.seq) return;
    // A line of the log stands beside its seat, and need not name it.
    const lines = () =>
      (wordsFor(table, now).log ?? []).map((line) => labels(now.seats[line.seat ?? -1]?.name, render(line)));
    // Once the game has said whether this snapshot lowers the cover.
    queueMicrotask(() => tell(lines()));
    if (now.status === "finished" && before.status !== "finished") {
      playSound(now.winners?.some((seat) => now.you.includes(seat)) ? "win" : "end");
    } else if (now.unrated && !before.unrated && before.offers?.can_gain && !warned.has(table)) toast(stakes(now));
    before = now;
  });
}

/**
 * @param {Table} table
 * @param {number} [seat]
 */
async function askForHint(table, seat) {
  const warning = sentences(_("With a hint, the game cannot raise your rating."), _("A loss still counts."));
  if (table.snapshot.offers?.can_gain && !(await confirm(_("Take a hint?"), warning, _("Show the hint")))) return null;
  warned.add(table);
  let movedAt = 0;
  const stop = table.listen((update) => update.type === "snapshot" && update.events.length && (movedAt = update.seq));
  const answer = await table.ask("get_hint", { seat: seat ?? table.snapshot.seat });
  stop();
  if (!answer) warned.delete(table);
  return answer && (answer.seq ?? 0) >= movedAt ? { intent: answer.hint, words: render(answer.hint_text ?? {}) } : null;
}

/**
 * @param {Table} table
 * @param {string} game
 */
async function save(table, game) {
  const warning = _(
    "The game is still running, and could then no longer raise your rating. A loss would still count. You need no file to go on later: every move is saved already. If other people play, the file holds only what you have seen.",
  );
  if (table.snapshot.offers?.can_gain && !(await confirm(_("Save it to a file?"), warning, _("Save")))) return;
  toast(_("Saving…"));
  const { digest } = await table.request("export");
  const href = URL.createObjectURL(await table.download(digest ?? "", false));
  el("a", { href, download: `${game} ${new Date().toISOString().slice(0, 10)}.boardroom` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  toast(_("The file is in your downloads. The Boardroom window opens it."));
}
