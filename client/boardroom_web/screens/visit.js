// A player's stay on the server, over one connection: the lobby, and then one table after another.
/** @import { Update } from "../net/connection.js" */
/** @import { Identified, Snapshot } from "../net/wire.js" */
import { loadCard, loadGame } from "../games/game.js";
import { Connection } from "../net/connection.js";
import { addEntropy } from "../net/entropy.js";
import { Refusal } from "../net/socket.js";
import { remember } from "../net/storage.js";
import { Table } from "../net/table.js";
import { toast } from "../ui/dialogs.js";
import { loadStyle } from "../ui/dom.js";
import { _, render } from "../ui/words.js";
import { showFailure } from "./arrival.js";
import { showBusy, showScreen } from "./screen.js";
import { callPlayer } from "./table/attention.js";
import { Chat } from "./table/chat.js";
import { createFrame } from "./table/frame.js";

const styled = loadStyle(new URL("../style/screens.css", import.meta.url));

export class Visit {
  /** @type {"play" | "watch" | "rematch"} */
  wish = "play";
  #stay = new AbortController();
  /** @type {(update: Update) => void} */
  #onUpdate = () => {};

  /**
   * @param {Identified} about
   * @param {AbortSignal} signal Ends the visit.
   * @param {(refusal: Refusal) => void} onEnd
   */
  constructor(about, signal, onEnd) {
    this.about = about;
    this.connection = new Connection(about.server);
    const close = () => (this.#stay.abort(), this.connection.close());
    signal.addEventListener("abort", close);
    /** @param {Update} update */
    const receive = (update) => {
      const isDismissed = update.type === "dismissed" && update.table === this.connection.following?.table;
      if (update.type === "ended") (close(), onEnd(update.refusal));
      else if (isDismissed) (close(), onEnd(new Refusal(update)));
      else this.#onUpdate(update);
    };
    this.connection.onUpdate = receive;
  }

  /**
   * @param {string | undefined} table Without one, the lobby.
   * @param {Visit["wish"]} [wish]
   */
  go(table, wish = "play") {
    this.#stay.abort();
    const { signal } = (this.#stay = new AbortController());
    this.wish = wish;
    if (table && location.hash !== `#${table}`) history.pushState(null, "", `#${table}`);
    const status = showBusy(_("Connecting…"));
    this.#onUpdate = (update) => update.type === "trouble" && update.message && (status.textContent = update.message);
    (table ? this.#join(table, signal) : this.#showLobby(signal)).catch((error) =>
      signal.aborted ? undefined : showFailure(error),
    );
  }

  /** @param {AbortSignal} signal */
  async #showLobby(signal) {
    remember(`at.${this.about.server}`, null);
    const [{ lobbyOrPuzzles }] = await Promise.all([import("./lobby.js"), styled]);
    const lobby = await lobbyOrPuzzles(this);
    if (signal.aborted) return lobby.close?.();
    this.#onUpdate = lobby.receive;
    showScreen(lobby.element, lobby.close);
    this.connection.follow({ type: "watch_lobby" });
  }

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  async #join(id, signal) {
    this.connection.follow({ type: "join", table: id, watch: this.wish === "watch" });
    const before = this.#onUpdate;
    /** @type {Table} */
    const table = await new Promise((resolve) => {
      /** @type {Update[]} */
      const early = [];
      this.#onUpdate = (update) => {
        if (update.type !== "snapshot" || update.table !== id) return (early.push(update), before(update));
        const found = new Table(this.connection, update);
        this.#onUpdate = (next) => found.receive(next);
        found.listen((next) => next.type === "notice" && toast(render(next)));
        early.forEach(this.#onUpdate);
        resolve(found);
      };
    });
    remember(`at.${this.about.server}`, id);
    await this.#sitAt(table, signal);
  }

  /**
   * @param {Table} table
   * @param {AbortSignal} signal
   */
  async #sitAt(table, signal) {
    const { game } = table.snapshot;
    const chat = new Chat(table);
    const loading = loadGame(game);
    loading.catch(() => {});
    const [card] = await Promise.all([loadCard(game), styled]);
    await card.loadWords?.();
    if (signal.aborted) return;
    callPlayer(table, card.title(), signal);
    if (table.snapshot.status === "waiting") {
      this.#getReady(table);
      const { waitingScreen } = await import("./waiting/waiting.js");
      if (signal.aborted) return;
      const waiting = waitingScreen(table, card, chat);
      showScreen(waiting.element, waiting.close);
      await until(table, (now) => now.status !== "waiting");
      showBusy(_("The game begins…"));
    }
    const { frame, close } = createFrame(table, card, chat, this);
    const screen = await (await loading).create(table, frame);
    if (signal.aborted) return (screen.close(), close());
    const stop = table.listen((update) => update.type === "snapshot" && screen.show(update));
    showScreen(screen.element, () => (stop(), close(), screen.close()));
    screen.show(table.snapshot);
  }

  /**
   * Our own random bytes prove something only now that the seed's hash has been seen.
   * @param {Table} table
   */
  async #getReady(table) {
    // Either is refused if the game begins first.
    const ignore = () => {};
    await until(table, (now) => now.you.length > 0);
    await addEntropy(table).catch(ignore);
    if (this.wish === "rematch" && table.isCreator) await table.request("start", { when_ready: true }).catch(ignore);
  }
}

/**
 * @param {Table} table
 * @param {(snapshot: Snapshot) => boolean} holds
 */
function until(table, holds) {
  return new Promise((resolve) => {
    const check = () => holds(table.snapshot) && resolve(stop());
    const stop = table.listen(check);
    check();
  });
}
