// Asking to join the waiting table of a server that is hosted from a window, and answering that.
/** @import { Update } from "../net/connection.js" */
/** @import { Table } from "../net/table.js" */
/** @import { HostedTable } from "../net/wire.js" */
/** @import { GameCard } from "../games/game.js" */
/** @import { Visit } from "./visit.js" */
import { showRefusal } from "../net/table.js";
import { redrawer, twoLines } from "../ui/controls.js";
import { toast } from "../ui/dialogs.js";
import { announce, button, el, fill } from "../ui/dom.js";
import { _, ngettext, render } from "../ui/words.js";
import { labels } from "./phrases.js";

/**
 * @param {Visit} visit
 * @param {Map<string, GameCard>} cards
 */
export function hostedTables(visit, cards) {
  /** @type {HostedTable[]} */
  let hosted = [];
  /** @type {string | undefined} */
  let asked;
  const list = el("ul", { class: "rows" });
  const element = el("section", { hidden: true }, el("h2", { class: "capitals" }, _("Waiting for guests")), list);
  const redraw = redrawer(
    list,
    () => [hosted, asked],
    () => hosted.map(row),
  );

  /** @param {HostedTable} [table] Without one, the wish is withdrawn. */
  async function ask(table) {
    asked = table?.key;
    redraw();
    if (table) announce(_("Waiting for {host} to let you in…", { host: table.host }));
    if (!(await visit.connection.request("ask_to_join", { key: asked }).catch(showRefusal))) asked = undefined;
    redraw();
  }

  /** @param {HostedTable} table */
  function row(table) {
    const { key, host, game, open_seats } = table;
    const isAsked = key === asked;
    return el(
      "li",
      { class: "row" },
      twoLines(
        labels(cards.get(game)?.title(), ngettext("{count} seat free", "{count} seats free", open_seats)),
        isAsked ? _("Waiting for {host} to let you in…", { host }) : _("{host}’s table", { host }),
      ),
      isAsked
        ? button(_("Withdraw"), () => ask(), { class: "small", "data-key": key })
        : button(_("Ask to join"), () => ask(table), { class: "small main", "data-key": key }),
    );
  }

  /** @param {Update} update */
  function receive(update) {
    if (update.type === "lobby") {
      hosted = (update.hosted ?? []).filter((each) => cards.has(each.game));
      element.hidden = !hosted.length;
    } else if (update.type === "join_answer") {
      asked = undefined;
      if (update.table) return visit.go(update.table);
      toast(render(update), "refusal");
    } else if (update.type === "welcome" && asked) {
      // A wish ends with its connection.
      ask(hosted.find((each) => each.key === asked));
    }
    redraw();
  }
  return { element, receive };
}

/**
 * For a creator whose browser is on the computer that hosts.
 * @param {Table} table
 */
export function joinQuestions(table) {
  const element = el("ul", { class: "rows join-questions", hidden: true });
  table.listen((update) => {
    if (update.type !== "join_asked") return;
    const rows = update.people.map(({ player, name }) => {
      const answer = (/** @type {boolean} */ agree) => () => table.ask("let_in", { player, agree });
      announce(_("{name} asks to join", { name }));
      return el(
        "li",
        { class: "row" },
        twoLines(_("{name} asks to join", { name }), _("They are on your network.")),
        button(_("Decline"), answer(false), { class: "small" }),
        button(_("Let them in"), answer(true), { class: "small main" }),
      );
    });
    fill(element, rows).hidden = !rows.length;
  });
  return element;
}
